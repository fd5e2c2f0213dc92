package app.mien.tracking;

import app.mien.identity.FeatureSpace;
import app.mien.identity.SimilarityThresholds;
import app.mien.recognition.Recogniser;
import app.mien.vision.Box;
import app.mien.vision.FaceCrop;
import app.mien.vision.FaceLandmarks;
import java.util.List;
import java.util.Optional;

/** One person's face from frame to frame: its position, and whether it is still theirs. */
public final class Track {
  // Seconds between fits of the mesh, by how much of the face's box has changed since the last.
  private static final double FAST_FIT_INTERVAL_SECONDS = 0.06;
  private static final double SLOW_FIT_INTERVAL_SECONDS = 0.16;
  private static final double STATIC_FIT_INTERVAL_SECONDS = 0.5;
  private static final double FAST_MOTION_FRACTION = 0.3;
  private static final double SLOW_MOTION_FRACTION = 0.05;

  /** The intervals are this many times as long for a settled track whose box is not displayed. */
  private static final double HIDDEN_FIT_INTERVAL_FACTOR = 3;

  /** A face whose box has changed this much is about to leave it, so it is always fitted. */
  private static final double ESCAPE_FRACTION = 0.55;

  // Seconds between observations.
  private static final double INITIAL_EMBEDDING_INTERVAL_SECONDS = 0.09;
  private static final double UNCERTAIN_EMBEDDING_INTERVAL_SECONDS = 0.3;
  private static final double STABLE_EMBEDDING_INTERVAL_SECONDS = 1;

  /** A settled track is embedded this often even if its appearance is unchanged. */
  private static final double MAX_EMBEDDING_INTERVAL_SECONDS = 10;

  /** The largest fraction of a face's box that may change between two observations. */
  private static final double MAX_CHANGE_BETWEEN_OBSERVATIONS = 0.6;

  /** Only a cut changes this fraction of the head and shoulders from one frame to the next. */
  private static final double CUT_FRACTION = 0.4;

  /** The fraction of a face's box that changes between two frames when faces are swapped. */
  private static final double JUMP_FRACTION = 0.4;

  /** Seconds for which a continuously tracked face may fail to match its track. */
  private static final double MISMATCH_TIMEOUT_SECONDS = 0.6;

  private final SimilarityThresholds thresholds;
  public final int id;
  public final ObservationBuffer observations;
  public final TrackIdentityFilter identityFilter;

  final RigidityCheck rigidityCheck = new RigidityCheck();
  private final AppearanceCache appearances = new AppearanceCache();
  private FaceLandmarks face;
  private FrameDifferencer frameAtFit;
  private FrameDifferencer frameAtObservation;
  private double fitSeconds;
  private double observationSeconds;
  private double lastSeenSeconds;
  private double mismatchSeconds = Double.NaN;
  private boolean inView = true;
  private boolean lostAtCut;

  Track(
      int id,
      FeatureSpace space,
      FaceLandmarks face,
      FaceObservation observation,
      FrameDifferencer now) {
    thresholds = space.thresholds();
    this.id = id;
    this.face = face;
    observations = new ObservationBuffer(space, observation);
    appearances.add(observation.crop());
    identityFilter = new TrackIdentityFilter(observations, observation.seconds());
    frameAtFit = now;
    frameAtObservation = now;
    fitSeconds = observation.seconds();
    observationSeconds = observation.seconds();
    lastSeenSeconds = observation.seconds();
  }

  public FaceLandmarks getFace() {
    return face;
  }

  public boolean isInView() {
    return inView;
  }

  /** Whether a cut, and not a hand or a turn of the head, took the face out of view. */
  public boolean wasLostAtCut() {
    return lostAtCut;
  }

  public double getLastSeenSeconds() {
    return lastSeenSeconds;
  }

  /** The head and shoulders. */
  public Box getUpperBodyBox() {
    Box box = face.box();
    return new Box(
        box.x() - box.width() / 2, box.y() - box.height() / 4, 2 * box.width(), 2 * box.height());
  }

  /** Where this person's hair, arms and body move. */
  List<Box> getBodyBoxes() {
    Box box = face.box();
    return List.of(
        FrameRegion.expand(box, 0.6),
        new Box(
            box.x() - 2 * box.width(), box.y() + box.height(), 5 * box.width(), 7 * box.height()));
  }

  boolean isCut(FrameDifferencer now, FrameDifferencer previous) {
    return now.measureChangeWithin(getUpperBodyBox(), previous) > CUT_FRACTION;
  }

  /** Whether the face changed so suddenly that its identity must be checked again. */
  boolean hasJumped(FrameDifferencer now, FrameDifferencer previous) {
    return now.measureChangeWithin(face.box(), previous) > JUMP_FRACTION;
  }

  /** Whether the identity is decided with confidence, and no observation contradicts it. */
  private boolean isSettled(double seconds) {
    return Double.isNaN(mismatchSeconds)
        && !identityFilter.isCollecting(seconds)
        && !identityFilter.isUncertain();
  }

  /** Counts {@code crop} as observed, without an embedding, if it looks like an earlier one. */
  boolean acceptCached(FaceCrop crop, FrameDifferencer now, double seconds) {
    if (!isSettled(seconds)
        || seconds - observations.getLatest().seconds() >= MAX_EMBEDDING_INTERVAL_SECONDS
        || !appearances.contains(crop)) {
      return false;
    }
    observationSeconds = seconds;
    frameAtObservation = now;
    return true;
  }

  /** The decided name, or until then the latest observation's. */
  Optional<String> getProvisionalName() {
    return identityFilter.getDecision().orElse(observations.getLatest().decision()).getName();
  }

  boolean needsFit(FrameDifferencer now, double seconds, boolean isDisplayed) {
    double changed = now.measureChangeWithin(face.box(), frameAtFit);
    double interval =
        changed > FAST_MOTION_FRACTION
            ? FAST_FIT_INTERVAL_SECONDS
            : changed > SLOW_MOTION_FRACTION
                ? SLOW_FIT_INTERVAL_SECONDS
                : STATIC_FIT_INTERVAL_SECONDS;
    if (!isDisplayed && isSettled(seconds) && changed < ESCAPE_FRACTION) {
      interval *= HIDDEN_FIT_INTERVAL_FACTOR;
    }
    return seconds - fitSeconds >= interval || needsObservation(now, seconds);
  }

  boolean needsObservation(FrameDifferencer now, double seconds) {
    double interval;
    if (!Double.isNaN(mismatchSeconds) || identityFilter.isCollecting(seconds)) {
      interval = INITIAL_EMBEDDING_INTERVAL_SECONDS;
    } else if (identityFilter.isUncertain()
        || now.measureChangeWithin(face.box(), frameAtObservation)
            > MAX_CHANGE_BETWEEN_OBSERVATIONS) {
      interval = UNCERTAIN_EMBEDDING_INTERVAL_SECONDS;
    } else {
      interval = STABLE_EMBEDDING_INTERVAL_SECONDS;
    }
    return seconds - observationSeconds >= interval;
  }

  void markSeen(double seconds) {
    lastSeenSeconds = seconds;
  }

  void moveTo(FaceLandmarks found, FrameDifferencer now, double seconds) {
    face = found;
    frameAtFit = now;
    fitSeconds = seconds;
    lastSeenSeconds = seconds;
    inView = true;
    lostAtCut = false;
  }

  void markLost(boolean atCut) {
    inView = false;
    lostAtCut |= atCut;
    mismatchSeconds = Double.NaN;
  }

  /** Adds an observation of the tracked face. False if that face is someone else's now. */
  boolean accept(FaceObservation observation, FrameDifferencer now, boolean jumped) {
    double similarity = computeSimilarity(observation);
    boolean matches =
        identityFilter.getName().isPresent()
            ? similarity > thresholds.match()
                || (hasSameLabel(observation) && similarity > thresholds.crossPose())
            : similarity
                > (observation.isClear() && identityFilter.isDecided()
                    ? thresholds.plausible()
                    : thresholds.crossPose());
    if (matches) {
      add(observation, now);
      return true;
    }
    observationSeconds = observation.seconds();
    frameAtObservation = now;
    if (jumped || observation.decision().getName().isPresent() || !identityFilter.isDecided()) {
      return false;
    }
    if (!observation.isClear() && similarity > thresholds.crossPose()) {
      // Turned away or blurred: it is no evidence of identity.
      mismatchSeconds = Double.NaN;
      return true;
    }
    mismatchSeconds = Double.isNaN(mismatchSeconds) ? observation.seconds() : mismatchSeconds;
    return observation.seconds() - mismatchSeconds < MISMATCH_TIMEOUT_SECONDS;
  }

  void add(FaceObservation observation, FrameDifferencer now) {
    observations.add(observation);
    appearances.add(observation.crop());
    identityFilter.invalidate();
    observationSeconds = observation.seconds();
    frameAtObservation = now;
    mismatchSeconds = Double.NaN;
  }

  /** Whether a face that was not tracked from this track's last position is this person's. */
  boolean reidentifies(FaceObservation observation) {
    double similarity = computeSimilarity(observation);
    if (identityFilter.getName().isPresent()) {
      return similarity > thresholds.certain()
          || (hasSameLabel(observation) && similarity > thresholds.match());
    }
    return similarity > (lostAtCut ? thresholds.match() : thresholds.plausible());
  }

  /** Whether this face could be the other's, at poor quality. */
  public boolean isCompatibleWith(Track other) {
    return observations.countClear() == 0 || computeSimilarity(other) > thresholds.crossPose();
  }

  public boolean isSamePerson(Track other) {
    return computeSimilarity(other) > thresholds.match();
  }

  private double computeSimilarity(Track other) {
    return observations.computeCentroid().score(other.observations.computeCentroid());
  }

  double computeSimilarity(FaceObservation observation) {
    return observation.template().score(observations.computeCentroid());
  }

  private boolean hasSameLabel(FaceObservation observation) {
    return observation.decision().getName().equals(identityFilter.getName());
  }

  public void reclassify(Recogniser recogniser) {
    observations.reclassify(recogniser);
    identityFilter.reset();
  }
}
