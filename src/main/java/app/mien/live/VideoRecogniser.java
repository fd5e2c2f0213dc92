package app.mien.live;

import app.mien.identity.Decision;
import app.mien.identity.Identity;
import app.mien.media.Frame;
import app.mien.recognition.Recogniser;
import app.mien.tracking.FaceObservation;
import app.mien.tracking.Track;
import app.mien.tracking.TrackedFace;
import app.mien.tracking.Tracker;
import app.mien.vision.FaceDetectionPipeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows and names the faces in a video, frame by frame. One thread uses it at a time. */
public final class VideoRecogniser {
  /** Seconds for which a face may be hidden or turned away before its person has left. */
  private static final double TRACK_TIMEOUT_SECONDS = 2;

  /** A track that ends undecided is still reported as Unknown, after this many observations. */
  private static final int MIN_UNDECIDED_OBSERVATIONS = 3;

  private final Supplier<Recogniser> recognisers;
  private final Tracker tracker;
  private final PresenceRegistry presence = new PresenceRegistry();
  private @Nullable Recogniser recogniser;
  private FrameResult last = new FrameResult(0, 0, 0, List.of(), List.of(), List.of());

  /**
   * @param recognisers called at every frame, so it must be quick. A new network applies at once to
   *     everyone in view.
   */
  public VideoRecogniser(Supplier<Recogniser> recognisers, FaceDetectionPipeline detector) {
    this.recognisers = recognisers;
    tracker = new Tracker(detector);
  }

  /** Enables the still-photo check. Without it, every face counts as verified. */
  void setPhotoCheckEnabled(boolean enabled) {
    tracker.setPhotoCheckEnabled(enabled);
  }

  /** Whether boxes and poses are shown to a user, which is the default. */
  void setDisplayed(boolean displayed) {
    tracker.setDisplayed(displayed);
  }

  /** The time of the latest frame that had motion or a track. */
  double getLastActivitySeconds() {
    return tracker.getLastActivitySeconds();
  }

  /** Takes the next frame, which stays the caller's. Frames may be left out. */
  public FrameResult processFrame(Frame frame) {
    Recogniser network = recognisers.get();
    if (!network.equals(recogniser)) {
      recogniser = network;
      tracker.getTracks().forEach(track -> track.reclassify(network));
    }
    double seconds = frame.seconds();
    tracker.advance(frame, network);
    for (Track track : tracker.getTracks()) {
      track.identityFilter.decide(network.classifier(), seconds);
      if (!track.isInView() && seconds - track.getLastSeenSeconds() > TRACK_TIMEOUT_SECONDS) {
        endTrack(track);
      }
    }
    tracker.getTracks().forEach(this::mergeReacquiredTrack);
    var faces = new ArrayList<TrackedFace>();
    for (Track track : tracker.getTracks()) {
      Optional<Identity> identity = resolveIdentity(track);
      identity.ifPresent(decided -> reportArrival(track, decided, seconds));
      if (track.isInView()) {
        // The observations of an undecided track may yet prove to be of different people.
        FaceObservation observation =
            identity.isPresent() ? track.observations.getBest() : track.observations.getLatest();
        faces.add(
            new TrackedFace(
                track.id, track.getFace(), identity, observation, tracker.isVerified(track)));
      }
    }
    return createResult(seconds, frame.width(), frame.height(), faces);
  }

  /** The video has ended or broken off: an empty result, in which everyone leaves. */
  public FrameResult finish() {
    tracker.getTracks().reversed().stream()
        .filter(track -> !presence.contains(track))
        .forEach(this::endTrack);
    tracker.getTracks().forEach(this::endTrack);
    tracker.reset();
    return createResult(last.seconds(), last.width(), last.height(), List.of());
  }

  private FrameResult createResult(double seconds, int width, int height, List<TrackedFace> faces) {
    last =
        new FrameResult(
            seconds,
            width,
            height,
            List.copyOf(faces),
            presence.getPresent(),
            presence.drainEvents());
    return last;
  }

  private void endTrack(Track track) {
    if (!presence.contains(track)
        && track.observations.countClear() >= MIN_UNDECIDED_OBSERVATIONS
        && !track.identityFilter.isUncertain()
        && !mayBeOccludedPerson(track)) {
      presence.registerArrival(
          track,
          Optional.empty(),
          track.getLastSeenSeconds(),
          track.observations.getBest().decision().identity().confidence(),
          tracker.isVerified(track));
    }
    presence.registerDeparture(track);
    tracker.remove(track);
  }

  /** A new track that is given the name of an occluded track continues that track. */
  private void mergeReacquiredTrack(Track track) {
    if (track.isInView()
        && !presence.contains(track)
        && track.identityFilter.getName().isPresent()) {
      getOccludedTracks().stream()
          .filter(other -> other.identityFilter.getName().equals(track.identityFilter.getName()))
          .findFirst()
          .ifPresent(other -> tracker.merge(track, other));
    }
  }

  private List<Track> getOccludedTracks() {
    return tracker.getTracks().stream()
        .filter(track -> !track.isInView() && presence.contains(track))
        .toList();
  }

  private boolean mayBeOccludedPerson(Track track) {
    return tracker.getTracks().stream()
        .anyMatch(other -> presence.contains(other) && mayBeSamePerson(track, other));
  }

  /** A partly occluded face scores as Unknown, at the position where its track was lost. */
  private static boolean mayBeSamePerson(Track track, Track owner) {
    return !owner.wasLostAtCut() && isNear(track, owner) && track.isCompatibleWith(owner);
  }

  private static boolean isNear(Track track, Track other) {
    return other.getUpperBodyBox().contains(track.getFace().box().centre());
  }

  private Optional<Identity> resolveIdentity(Track track) {
    Optional<Identity> own =
        track
            .identityFilter
            .getDecision()
            .map(decision -> resolveConflicts(track, decision).identity());
    boolean deferred =
        !presence.contains(track)
            && own.flatMap(Identity::knownName).isEmpty()
            && getOccludedTracks().stream().anyMatch(other -> mayBeSamePerson(track, other));
    return deferred ? Optional.empty() : own;
  }

  private Decision resolveConflicts(Track track, Decision decision) {
    Decision resolved = decision;
    for (Track other : tracker.getTracks()) {
      resolved =
          resolved.resolveConflict(
              other.identityFilter.getDecision().orElse(resolved), () -> track.isSamePerson(other));
    }
    return resolved;
  }

  private void reportArrival(Track track, Identity identity, double seconds) {
    if (!presence.contains(track)) {
      getOccludedTracks().stream()
          .filter(other -> other.wasLostAtCut() && isNear(track, other))
          .forEach(this::endTrack);
    }
    if (tracker.getTracks().contains(track)) {
      presence.registerArrival(
          track, identity.knownName(), seconds, identity.confidence(), tracker.isVerified(track));
    }
  }
}
