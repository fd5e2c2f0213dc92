package app.mien.media.camera;

import app.mien.error.MienException;
import app.mien.media.BgrImage;
import app.mien.media.Frame;
import app.mien.media.FrameSource;
import app.mien.media.VideoInput.Camera;
import app.mien.media.camera.CameraDriver.Capture;
import app.mien.media.camera.CameraDriver.CaptureException;
import app.mien.media.video.CancellationToken;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The frames of one started camera, with timeouts. Only the thread that opened it may use it. */
final class CameraReader implements FrameSource {
  private static final Duration FIRST_FRAME_TIMEOUT = Duration.ofSeconds(8);
  private static final Duration FRAME_TIMEOUT = Duration.ofSeconds(5);

  private final Camera camera;
  private final Capture capture;
  private final CancellationToken cancellation;
  private final LongSupplier nanoClock;
  private @Nullable Frame firstFrame;

  /** Takes ownership of {@code capture}, and waits for the first frame. */
  CameraReader(
      Camera camera, Capture capture, CancellationToken cancellation, LongSupplier nanoClock)
      throws CaptureException {
    this.camera = camera;
    this.capture = capture;
    this.cancellation = cancellation;
    this.nanoClock = nanoClock;
    try {
      firstFrame = awaitFrame(FIRST_FRAME_TIMEOUT);
    } catch (CaptureException | RuntimeException e) {
      capture.close();
      throw e;
    }
  }

  String describeMode() {
    return capture.describeMode();
  }

  @Override
  public @Nullable Frame next() {
    Frame frame = firstFrame;
    firstFrame = null;
    try {
      return frame != null ? frame : awaitFrame(FRAME_TIMEOUT);
    } catch (CaptureException e) {
      throw new MienException("Lost " + camera.label() + ": " + e.getMessage(), e);
    }
  }

  /** Null if cancelled. */
  private @Nullable Frame awaitFrame(Duration timeout) throws CaptureException {
    long startNanos = nanoClock.getAsLong();
    while (!cancellation.isCancelled()) {
      BgrImage image = capture.poll();
      if (image != null) {
        return Frame.of(image, 0);
      }
      if (nanoClock.getAsLong() - startNanos >= timeout.toNanos()) {
        throw new CaptureException(
            "it sent no usable frame for "
                + timeout.toSeconds()
                + " seconds. Check its privacy shutter, or unplug it and plug it in again.");
      }
    }
    return null;
  }

  @Override
  public void close() {
    if (firstFrame != null) {
      firstFrame.close();
    }
    capture.close();
  }
}
