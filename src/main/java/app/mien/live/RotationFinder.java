package app.mien.live;

import app.mien.error.DeduplicatingErrorReporter;
import app.mien.media.Frame;
import app.mien.media.VideoInput;
import app.mien.vision.FaceDetectionPipeline;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** Finds how a camera is mounted, from the first faces that it shows, and stores the result. */
final class RotationFinder {
  /** An upright face is named within this time, and then no search is needed. */
  private static final double INITIAL_DELAY_SECONDS = 0.4;

  private static final double CONFIRMATION_DELAY_SECONDS = 0.2;
  private static final double MAX_INTERVAL_SECONDS = 20;

  private final VideoInput input;
  private final FaceDetectionPipeline detector;
  private final DeskSettings settings;
  private final DeduplicatingErrorReporter errorReporter;
  private volatile int degrees;
  private boolean settled;
  private double intervalSeconds = INITIAL_DELAY_SECONDS;
  private double nextSearchSeconds = INITIAL_DELAY_SECONDS;
  private OptionalInt previousResult = OptionalInt.empty();

  RotationFinder(
      Source source,
      FaceDetectionPipeline detector,
      DeskSettings settings,
      Consumer<String> errorListener) {
    input = source.input();
    this.detector = detector;
    this.settings = settings;
    errorReporter = new DeduplicatingErrorReporter(errorListener);
    settled = source.rotation().isPresent();
    degrees = source.rotation().orElseGet(() -> settings.getDetectedRotation(input));
  }

  /** The clockwise rotation to apply to the next frame. */
  int getDegrees() {
    return degrees;
  }

  /** Examines a frame that has been rotated already. A search costs up to four detector passes. */
  void update(Frame frame, FrameResult result, boolean isSceneActive) {
    settled |= result.present().stream().anyMatch(arrival -> arrival.name().isPresent());
    if (settled || !isSceneActive || frame.seconds() < nextSearchSeconds) {
      return;
    }
    OptionalInt correction = detector.findRotation(frame.getImage());
    if (correction.isEmpty()) {
      intervalSeconds = Math.min(2 * intervalSeconds, MAX_INTERVAL_SECONDS);
    } else if (correction.equals(previousResult)) {
      settled = true;
      if (correction.getAsInt() != 0) {
        degrees = (degrees + correction.getAsInt()) % 360;
        errorReporter.run(() -> settings.setDetectedRotation(input, degrees));
      }
    }
    previousResult = correction;
    nextSearchSeconds =
        frame.seconds() + (correction.isEmpty() ? intervalSeconds : CONFIRMATION_DELAY_SECONDS);
  }
}
