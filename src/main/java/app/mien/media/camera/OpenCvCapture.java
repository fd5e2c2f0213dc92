package app.mien.media.camera;

import app.mien.media.BgrImage;
import app.mien.media.camera.CameraDriver.Capture;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;
import org.opencv.videoio.VideoCapture;
import org.opencv.videoio.Videoio;

/** Captures through OpenCV, whose AVFoundation read times out, unlike FFmpeg's. */
final class OpenCvCapture implements Capture {
  /** Bounds the loop's speed when a read fails at once. */
  private static final Duration RETRY_DELAY = Duration.ofMillis(20);

  private final VideoCapture capture;
  private String mode = "";

  private OpenCvCapture(VideoCapture capture) {
    this.capture = capture;
  }

  /** Takes ownership of {@code capture}. */
  static Optional<Capture> open(VideoCapture capture, int index, int backEnd) {
    if (!capture.open(index, backEnd)) {
      capture.release();
      return Optional.empty();
    }
    // AVFoundation stretches frames to any requested size, so the aspect ratio must be kept.
    double scale = CaptureMode.TARGET_WIDTH / capture.get(Videoio.CAP_PROP_FRAME_WIDTH);
    if (scale < 1) {
      double height = Math.rint(scale * capture.get(Videoio.CAP_PROP_FRAME_HEIGHT));
      capture.set(Videoio.CAP_PROP_FRAME_WIDTH, CaptureMode.TARGET_WIDTH);
      capture.set(Videoio.CAP_PROP_FRAME_HEIGHT, height);
    }
    return Optional.of(new OpenCvCapture(capture));
  }

  @Override
  public @Nullable BgrImage poll() {
    var image = new BgrImage(new Mat());
    if (capture.grab() && capture.retrieve(image.mat()) && !image.mat().empty()) {
      mode = "BGR " + image.width() + "x" + image.height();
      return image;
    }
    image.close();
    LockSupport.parkNanos(RETRY_DELAY.toNanos());
    return null;
  }

  @Override
  public String describeMode() {
    return mode;
  }

  @Override
  public void close() {
    capture.release();
  }
}
