package app.mien.media.video;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import app.mien.error.MienException;
import app.mien.media.Frame;
import app.mien.media.FrameSource;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class RtspStreamTest {
  private static final Duration SHORT_TIMEOUT = Duration.ofMillis(500);

  @Test
  void decodesFramesAndSendsTeardownOnClose() throws Exception {
    try (var server = new LoopbackServer(FakeStreams.createRtsp("doorway.ts"))) {
      try (FrameSource source = FrameSource.open(server.createInput("rtsp://HOST/door"));
          Frame frame = source.next()) {
        assertThat(frame.width()).isEqualTo(320);
      }
      await().until(() -> server.requests.getLast().startsWith("TEARDOWN"));
    }
  }

  @ParameterizedTest
  @CsvSource({"doorway.ts, 1", "large.ts, 4"})
  void choosesTheThreadCountFromTheFrameSize(String fixture, int maxThreadCount) throws Exception {
    try (var server = new LoopbackServer(FakeStreams.createRtsp(fixture));
        var reader =
            (VideoReader)
                new StreamConnector(server.createInput("rtsp://HOST/"))
                    .connect(new CancellationToken())) {
      assertThat(reader.getDecoderThreadCount())
          .isEqualTo(Math.min(maxThreadCount, Runtime.getRuntime().availableProcessors()));
    }
  }

  @Test
  void packetsWithoutADecodableFrameTimeOut() throws Exception {
    LoopbackServer.Handler player =
        (_, client) -> {
          for (int count = 0; ; count++) {
            FakeStreams.writeRtp(client, count, 9000L * count, "A\232" + "x".repeat(1000));
          }
        };
    try (var server = new LoopbackServer(FakeStreams.createRtsp(player))) {
      var connector = new StreamConnector(server.createInput("rtsp://HOST/"), SHORT_TIMEOUT);
      assertThatThrownBy(() -> connector.connect(new CancellationToken()))
          .hasMessageContaining("no frame that can be decoded");
    }
  }

  @Test
  void aSilentServerTimesOut() throws Exception {
    try (var server = new LoopbackServer(FakeStreams.createRtsp((_, _) -> {}))) {
      var connector = new StreamConnector(server.createInput("rtsp://HOST/"), SHORT_TIMEOUT);
      assertThatThrownBy(() -> connector.connect(new CancellationToken()))
          .hasMessageContaining("does not answer");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "rtsp, 401 No, MD5, password was refused",
    "http, 401 No, MD5, password was refused",
    "rtsp, 401 No, SHA-256, asks for a SHA-256 digest",
    "http, 401 No, SHA-256, asks for a SHA-256 digest",
    "rtsp, 403 No, MD5, forbidden",
    "http, 403 No, MD5, forbidden"
  })
  void aRefusedLoginEndsEvenAWaitingSourceAfterOneAttempt(
      String scheme, String status, String algorithm, String cause) throws Exception {
    String challenge =
        "WWW-Authenticate: Digest realm=\"a\", nonce=\"1\", algorithm=" + algorithm + "\r\n";
    try (var server = new LoopbackServer(FakeStreams.createRefusal(status, challenge));
        FrameSource source =
            FrameSource.openWaiting(server.createInput(scheme + "://a:secret@HOST/"), _ -> {})) {
      assertThatThrownBy(source::next)
          .isInstanceOf(MienException.class)
          .hasMessageContaining(cause);
      assertThat(server.requests)
          .filteredOn(request -> request.contains("Authorization"))
          .hasSizeLessThan(2);
    }
  }
}
