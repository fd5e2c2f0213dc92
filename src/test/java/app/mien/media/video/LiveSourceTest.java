package app.mien.media.video;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.error.MienException;
import app.mien.media.Frame;
import app.mien.media.FrameSource;
import app.mien.media.ImageFixtures;
import app.mien.media.VideoInput.Camera;
import java.util.ArrayDeque;
import java.util.List;
import org.junit.jupiter.api.Test;

class LiveSourceTest {
  @Test
  void aLinkageErrorAfterTheFirstFrameIsAFailureAndNotTheEndOfTheVideo() {
    var frames = new ArrayDeque<>(List.of(Frame.of(ImageFixtures.createGrey(1), 0)));
    var connection =
        new FrameSource() {
          @Override
          public Frame next() {
            if (frames.isEmpty()) {
              throw new UnsatisfiedLinkError("libmissing");
            }
            return frames.remove();
          }

          @Override
          public void close() {}
        };
    try (FrameSource source =
        LiveSource.start(new Camera(0, ""), _ -> connection, _ -> {}, false)) {
      source.next().close();
      assertThatThrownBy(source::next)
          .isInstanceOf(MienException.class)
          .hasMessageContaining("libmissing");
    }
  }
}
