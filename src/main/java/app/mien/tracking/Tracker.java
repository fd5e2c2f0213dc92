package app.mien.tracking;

import app.mien.media.Frame;
import app.mien.recognition.Recogniser;
import app.mien.vision.Box;
import app.mien.vision.FaceCrop;
import app.mien.vision.FaceDetectionPipeline;
import app.mien.vision.FaceLandmarks;
import app.mien.vision.FaceMesh;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps each face with its track, and runs each model only when a frame needs it. */
public final class Tracker {
  /** Two tracks whose boxes overlap this much show one face. */
  private static final double MAX_TRACK_OVERLAP = 0.6;

  // The detector's scores that start a stranger's track.
  private static final double MIN_DETECTION_SCORE = 0.5;
  private static final double MIN_OVERLAPPING_DETECTION_SCORE = 0.65;

  /** A searched region is shrunk no further than to this width of the smallest face, in pixels. */
  private static final double MIN_SHRUNK_FACE_SIZE = 32;

  private final FaceDetectionPipeline detector;
  private final DetectionScheduler scheduler = new DetectionScheduler();
  private final List<Track> tracks = new ArrayList<>();
  private int lastId;
  private @Nullable FrameDifferencer previous;
  private boolean photoCheckEnabled;
  private boolean displayed = true;

  private record FrameContext(Frame frame, FrameDifferencer motion, Recogniser recogniser) {
    double seconds() {
      return frame.seconds();
    }

    FaceObservation observe(FaceLandmarks face, FaceCrop crop) {
      return FaceObservation.of(crop, face, seconds(), recogniser);
    }
  }

  public Tracker(FaceDetectionPipeline detector) {
    this.detector = detector;
  }

  public void setPhotoCheckEnabled(boolean enabled) {
    photoCheckEnabled = enabled;
  }

  /** Whether boxes and poses are shown to a user. If not, they are updated less often. */
  public void setDisplayed(boolean displayed) {
    this.displayed = displayed;
  }

  /** Whether the face has moved non-rigidly under its current name, or the check is off. */
  public boolean isVerified(Track track) {
    track.rigidityCheck.bindToName(track.getProvisionalName());
    return !photoCheckEnabled || track.rigidityCheck.isVerified();
  }

  /** The time of the latest frame that had motion or a track. */
  public double getLastActivitySeconds() {
    return scheduler.getActivitySeconds();
  }

  /** Those in view and those lost recently, oldest first. */
  public List<Track> getTracks() {
    return List.copyOf(tracks);
  }

  public void remove(Track track) {
    tracks.remove(track);
  }

  /** The next frame is unrelated to the last. */
  public void reset() {
    previous = null;
    scheduler.reset();
  }

  public void advance(Frame frame, Recogniser recogniser) {
    var context = new FrameContext(frame, new FrameDifferencer(frame), recogniser);
    FrameDifferencer before = previous == null ? context.motion : previous;
    boolean globalCut =
        context.motion.measureChangeWithin(context.motion.getBounds(), before)
            > DetectionScheduler.CUT_FRACTION;
    var lostRegions = new ArrayList<Box>();
    for (Track track : getVisibleTracks()) {
      boolean cut = globalCut || track.isCut(context.motion, before);
      boolean jumped = cut || track.hasJumped(context.motion, before);
      if (jumped
          || needsRigiditySample(track, context)
          || track.needsFit(context.motion, context.seconds(), displayed)) {
        updateTrack(track, cut, jumped, context);
        if (!track.isInView()) {
          lostRegions.add(track.getUpperBodyBox());
        }
      } else {
        track.markSeen(context.seconds());
      }
    }
    double minFaceSize = detector.computeMinFaceSize(frame.width(), frame.height());
    scheduler
        .selectRegions(
            context.motion, context.seconds(), getVisibleTracks(), lostRegions, minFaceSize)
        .forEach(bounds -> detectFaces(bounds, minFaceSize, context));
    previous = context.motion;
  }

  private void detectFaces(Box bounds, double minFaceSize, FrameContext context) {
    Frame frame = context.frame;
    List<FaceLandmarks> found;
    try (FrameRegion region =
        FrameRegion.copy(frame, bounds, (int) (minFaceSize / MIN_SHRUNK_FACE_SIZE))) {
      List<FaceLandmarks> known =
          getVisibleTracks().stream().map(Track::getFace).map(region::toLocal).toList();
      found =
          FaceDetectionPipeline.findNew(region.image(), minFaceSize / region.shrinkFactor(), known)
              .stream()
              .map(region::toFrame)
              .toList();
    }
    for (FaceLandmarks candidate : found) {
      // The region was shrunk, and may have cut the face off.
      FaceMesh.fit(frame.getImage(), candidate.region())
          .filter(face -> !overlapsTrackBefore(face, Integer.MAX_VALUE))
          .ifPresent(face ->
              assignToTrack(
                  face, context.observe(face, FaceCrop.of(frame.getImage(), face)), context));
    }
  }

  /** A face with no name never counts as present, so it is not checked. */
  private boolean needsRigiditySample(Track track, FrameContext context) {
    return !isVerified(track)
        && track.getProvisionalName().isPresent()
        && track.rigidityCheck.needsSample(context.seconds());
  }

  private List<Track> getVisibleTracks() {
    return tracks.stream().filter(Track::isInView).toList();
  }

  private void updateTrack(Track track, boolean cut, boolean jumped, FrameContext context) {
    Optional<FaceLandmarks> fitted =
        FaceMesh.fit(context.frame.getImage(), track.getFace().region())
            .filter(face -> !overlapsTrackBefore(face, track.id));
    if (fitted.isEmpty()) {
      track.markLost(cut);
      return;
    }
    FaceLandmarks face = fitted.get();
    boolean needsObservation = jumped || track.needsObservation(context.motion, context.seconds());
    if (!needsObservation && !needsRigiditySample(track, context)) {
      track.moveTo(face, context.motion, context.seconds());
      return;
    }
    FaceCrop crop = FaceCrop.of(context.frame.getImage(), face);
    if (needsObservation && !track.acceptCached(crop, context.motion, context.seconds())) {
      FaceObservation observation = context.observe(face, crop);
      if (cut || !track.accept(observation, context.motion, jumped)) {
        track.markLost(cut);
        // The mesh fits a face at any position, so only the detector may start a track.
        resumeLostTrack(face, observation, context);
        return;
      }
      if (!track.identityFilter.isDecided() && resumeLostTrack(face, observation, context)) {
        tracks.remove(track);
        return;
      }
    }
    track.moveTo(face, context.motion, context.seconds());
    if (needsRigiditySample(track, context)) {
      track.rigidityCheck.addSample(crop, context.seconds());
    }
  }

  private boolean overlapsTrackBefore(FaceLandmarks face, int trackId) {
    return getVisibleTracks().stream()
        .anyMatch(other ->
            other.id < trackId
                && other.getFace().box().computeOverlap(face.box()) > MAX_TRACK_OVERLAP);
  }

  /** Gives a face to the lost track that it belongs to, or else to a new one. */
  private void assignToTrack(
      FaceLandmarks face, FaceObservation observation, FrameContext context) {
    if (!resumeLostTrack(face, observation, context) && isPlausibleFace(face, observation)) {
      var track =
          new Track(
              ++lastId, context.recogniser.spaces().embedding(), face, observation, context.motion);
      tracks.add(track);
      if (needsRigiditySample(track, context)) {
        track.rigidityCheck.addSample(observation.crop(), context.seconds());
      }
    }
  }

  /** A video has many frames, so some give false detections on furniture, and more on hair. */
  private boolean isPlausibleFace(FaceLandmarks face, FaceObservation observation) {
    boolean overlapsPerson =
        getVisibleTracks().stream()
            .anyMatch(track -> track.getUpperBodyBox().contains(face.box().centre()));
    return face.region().score()
            >= (overlapsPerson ? MIN_OVERLAPPING_DETECTION_SCORE : MIN_DETECTION_SCORE)
        || observation.decision().getName().isPresent();
  }

  private boolean resumeLostTrack(
      FaceLandmarks face, FaceObservation observation, FrameContext context) {
    Optional<Track> owner =
        tracks.stream()
            .filter(track -> !track.isInView() && track.reidentifies(observation))
            .max(
                Comparator.comparing((Track track) -> track.identityFilter.getName().isPresent())
                    .thenComparingDouble(track -> track.computeSimilarity(observation)));
    owner.ifPresent(track -> {
      track.moveTo(face, context.motion, context.seconds());
      track.add(observation, context.motion);
    });
    return owner.isPresent();
  }

  /** Continues the lost track {@code into} with the face of {@code newer}, the same person's. */
  public void merge(Track newer, Track into) {
    if (previous != null) {
      into.moveTo(newer.getFace(), previous, newer.getLastSeenSeconds());
      into.add(newer.observations.getLatest(), previous);
      tracks.remove(newer);
    }
  }
}
