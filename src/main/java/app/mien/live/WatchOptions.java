package app.mien.live;

import app.mien.vision.FaceDetectionPipeline;

/**
 * How a session watches its source.
 *
 * @param waitsForSource whether a camera or stream that is missing at the start is retried. Named
 *     sources always are.
 * @param checksPhotos if false, every face counts as verified, whatever {@link
 *     DeskSettings#isPhotoCheckEnabled} says
 */
public record WatchOptions(
    FaceDetectionPipeline detector, Logging logging, boolean waitsForSource, boolean checksPhotos) {
  public static final WatchOptions DEFAULT =
      new WatchOptions(FaceDetectionPipeline.STANDARD, Logging.OFF, false, true);

  /** Whether visits and outages are written to the attendance log. */
  public enum Logging {
    OFF,
    ON,
    /** While the gallery's own switch is on. */
    AS_CONFIGURED
  }

  public WatchOptions withLogging(Logging logging) {
    return new WatchOptions(detector, logging, waitsForSource, checksPhotos);
  }

  public WatchOptions withWaitingForSource() {
    return new WatchOptions(detector, logging, true, checksPhotos);
  }
}
