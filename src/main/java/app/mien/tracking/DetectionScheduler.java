package app.mien.tracking;

import app.mien.vision.Box;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides when the detector runs, and on which part of the frame. */
final class DetectionScheduler {
  // Seconds between searches of what has changed.
  private static final double URGENT_INTERVAL_SECONDS = 0.12;
  private static final double MOTION_INTERVAL_SECONDS = 0.24;

  /** For changes around a tracked face, which are nearly always that person's own body. */
  private static final double BODY_INTERVAL_SECONDS = 2;

  // Seconds between searches of the whole frame, for a face that the others have missed.
  private static final double MIN_FULL_INTERVAL_SECONDS = 3;
  private static final double MAX_FULL_INTERVAL_SECONDS = 24;

  /** Seconds after a track is lost during which searches are urgent. */
  private static final double REACQUISITION_SECONDS = 0.5;

  /** A fraction of the frame: about half of the smallest face. */
  private static final double MOTION_FRACTION = 0.002;

  /** Only a cut changes this fraction of the frame at once. */
  static final double CUT_FRACTION = 0.25;

  private @Nullable FrameDifferencer frameAtSearch;
  private @Nullable FrameDifferencer frameAtBodySearch;
  private double searchSeconds;
  private double bodySearchSeconds;
  private double fullSearchSeconds;
  private double fullIntervalSeconds = MIN_FULL_INTERVAL_SECONDS;
  private double lossSeconds = Double.NEGATIVE_INFINITY;
  private double activitySeconds;

  /** What the last search found changed. A face there may have been blurred, so it is repeated. */
  private List<Box> unsettledRegions = List.of();

  /** The next frame is searched whole. */
  void reset() {
    frameAtSearch = null;
  }

  /** The time of the latest frame that had motion or a track. */
  double getActivitySeconds() {
    return activitySeconds;
  }

  /**
   * The disjoint regions to search now, which may extend past the frame.
   *
   * @param lostRegions where tracks were lost in this frame
   */
  List<Box> selectRegions(
      FrameDifferencer now,
      double seconds,
      List<Track> visible,
      List<Box> lostRegions,
      double minFaceSize) {
    lossSeconds = lostRegions.isEmpty() ? lossSeconds : seconds;
    if (frameAtSearch == null || frameAtBodySearch == null) {
      activitySeconds = seconds;
      fullIntervalSeconds = MIN_FULL_INTERVAL_SECONDS;
      return searchWholeFrame(now, seconds, List.of(now.getBounds()));
    }
    FrameDifferencer.Change motion =
        now.findChangeOutside(
            visible.stream().flatMap(track -> track.getBodyBoxes().stream()).toList(),
            frameAtSearch);
    var changedRegions = new ArrayList<>(lostRegions);
    if (motion.fraction() > MOTION_FRACTION) {
      changedRegions.addAll(motion.regions());
    }
    activitySeconds = changedRegions.isEmpty() && visible.isEmpty() ? activitySeconds : seconds;
    if (seconds - fullSearchSeconds >= fullIntervalSeconds) {
      fullIntervalSeconds = Math.min(2 * fullIntervalSeconds, MAX_FULL_INTERVAL_SECONDS);
      return searchWholeFrame(now, seconds, changedRegions);
    }
    boolean urgent =
        motion.fraction() > CUT_FRACTION
            || (motion.fraction() > MOTION_FRACTION
                && seconds - lossSeconds < REACQUISITION_SECONDS);
    var regions = new ArrayList<Box>();
    if (!lostRegions.isEmpty()
        || seconds - searchSeconds
            >= (urgent ? URGENT_INTERVAL_SECONDS : MOTION_INTERVAL_SECONDS)) {
      regions.addAll(changedRegions);
      regions.addAll(unsettledRegions);
      if (!regions.isEmpty()) {
        registerSearch(now, seconds, changedRegions);
      }
    }
    if (!visible.isEmpty() && seconds - bodySearchSeconds >= BODY_INTERVAL_SECONDS) {
      FrameDifferencer.Change body =
          now.findChangeOutside(
              visible.stream()
                  .map(track -> FrameRegion.expand(track.getFace().box(), 0.4))
                  .toList(),
              frameAtBodySearch);
      if (body.fraction() > MOTION_FRACTION) {
        regions.addAll(body.regions());
        frameAtBodySearch = now;
        bodySearchSeconds = seconds;
      }
    }
    return mergeOverlapping(
        regions.stream().map(region -> addMargin(region, minFaceSize)).toList());
  }

  /** Only part of a face may have changed, and the detector needs its surroundings. */
  private static Box addMargin(Box box, double minFaceSize) {
    double margin = minFaceSize + Math.min(box.width(), box.height()) / 8;
    return new Box(
        box.x() - margin, box.y() - margin, box.width() + 2 * margin, box.height() + 2 * margin);
  }

  private static List<Box> mergeOverlapping(List<Box> boxes) {
    var disjoint = new ArrayList<Box>();
    for (Box box : boxes) {
      Box merged = box;
      for (int index = 0; index < disjoint.size(); index++) {
        if (disjoint.get(index).intersection(merged).area() > 0) {
          merged = enclose(merged, disjoint.remove(index));
          // The larger box may overlap one that was passed.
          index = -1;
        }
      }
      disjoint.add(merged);
    }
    return disjoint;
  }

  private List<Box> searchWholeFrame(
      FrameDifferencer now, double seconds, List<Box> changedRegions) {
    registerSearch(now, seconds, changedRegions);
    frameAtBodySearch = now;
    bodySearchSeconds = seconds;
    fullSearchSeconds = seconds;
    return List.of(now.getBounds());
  }

  private void registerSearch(FrameDifferencer now, double seconds, List<Box> changedRegions) {
    frameAtSearch = now;
    searchSeconds = seconds;
    unsettledRegions = changedRegions;
  }

  private static Box enclose(Box first, Box second) {
    double left = Math.min(first.x(), second.x());
    double top = Math.min(first.y(), second.y());
    return new Box(
        left,
        top,
        Math.max(first.x() + first.width(), second.x() + second.width()) - left,
        Math.max(first.y() + first.height(), second.y() + second.height()) - top);
  }
}
