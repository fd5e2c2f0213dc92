package app.mien.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.error.MienException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VideoInputTest {
  @ParameterizedTest
  @CsvSource({
    "rtsp://a:secret@door.example:554/live/101, rtsp://door.example:554",
    "' RTSP://a:se@cr:et@door.example ', rtsp://door.example",
    "http://door.example/video.cgi?user=a&pwd=secret, http://door.example",
    "rtsp://door.example/user=a&password=secret&channel=1, rtsp://door.example",
    "'\"rtsp://a:secret@door.example/live\"', rtsp://door.example",
    "'''http://a:secret@door.example/a@b''', http://door.example",
    "rtsp://door/live@secret, rtsp://door",
    "rtsps://[::1]:7441/secret0123456789?enableSrtp, rtsps://[::1]:7441"
  })
  void aStreamIsShownWithoutItsSecrets(String url, String label) {
    VideoInput stream = VideoInput.parse(url);
    assertThat(stream.label()).isEqualTo(label);
    assertThat(stream).hasToString(label);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rtsp://a:sec/ret@door.example/",
        "rtsp://a:12#secret@door.example/",
        "rtsp:/a:secret@door.example/",
        "admin:secret@door.example/live",
        "'admin:secret@door.example'",
        "door.example/video?pwd=secret",
        "192.0.2.1:554/door",
        "rtsp://a:p@ss/word@door.example/",
        "rtsp://door.example:99999/",
        "rtmp://a:secret@door.example/",
        "http://door.example/a\r\nSecret: 1"
      })
  void aMalformedAddressIsRefusedWithoutBeingQuoted(String url) {
    assertThatThrownBy(() -> VideoInput.parse(url))
        .isInstanceOf(MienException.class)
        .hasMessageContaining("%2F")
        .hasMessageNotContaining("door");
  }

  @Test
  void anAddressWithoutASchemeIsNotTakenForACamerasName() {
    assertThatThrownBy(() -> VideoInput.camera("admin:secret@door.example/live"))
        .hasMessageContaining("rtsp://USER")
        .hasMessageNotContaining("secret");
  }

  @Test
  void anythingElseIsAFile() {
    assertThat(VideoInput.parse("http/a b.mp4"))
        .isEqualTo(new VideoInput.VideoFile(Path.of("http/a b.mp4")));
  }
}
