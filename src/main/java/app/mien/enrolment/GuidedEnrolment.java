package app.mien.enrolment;

import app.mien.enrolment.CaptureState.CaptureProblem;
import app.mien.enrolment.CaptureState.CapturedSample;
import app.mien.enrolment.CaptureState.TargetPose;
import app.mien.gallery.EnrolmentSample;
import app.mien.identity.FeatureSpace;
import app.mien.identity.ReferenceFaces;
import app.mien.live.FrameResult;
import app.mien.media.Frame;
import app.mien.recognition.SampleFactory;
import app.mien.tracking.TrackedFace;
import app.mien.vision.FaceCrop;
import app.mien.vision.FaceLandmarks;
import app.mien.vision.FaceMesh;
import app.mien.vision.FaceQuality;
import app.mien.vision.HeadPose;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes one person's face from a camera in five poses. It stores nothing: give {@link #getSamples}
 * to {@link EnrolmentConflicts} and then to {@code GalleryEditor.confirm}, at any time after the
 * first shot. Threads may share it.
 */
public final class GuidedEnrolment {
  // Degrees from the person's own straight pose.
  private static final double MIN_YAW_OFFSET = 12;
  private static final double MIN_PITCH_OFFSET = 8;
  private static final double MAX_POSE_OFFSET = 40;

  // Degrees from the camera's axis that pass for straight. Few cameras are at eye level.
  private static final double MAX_FRONTAL_YAW = 10;
  private static final double MAX_FRONTAL_PITCH = 22;

  /** Seconds in which those limits double, for a camera that stands to one side. */
  private static final double TOLERANCE_DOUBLING_SECONDS = 6;

  /** A pose is held when it stays within this many degrees for {@link #HOLD_SECONDS} seconds. */
  private static final double MAX_POSE_DRIFT = 4;

  private static final double HOLD_SECONDS = 0.25;

  /** A face narrower than this share of the largest is in the background. */
  private static final double MIN_FOREGROUND_WIDTH_RATIO = 0.5;

  private final Set<TargetPose> pendingPoses = EnumSet.allOf(TargetPose.class);
  private final List<CapturedSample> captures = new ArrayList<>();
  private final List<EnrolmentSample> faces = new ArrayList<>();
  private Optional<CaptureProblem> hint = Optional.empty();
  private @Nullable HeadPose frontalPose;
  private @Nullable HeadPose heldPose;
  private double heldSince;
  private double firstSeen = Double.NaN;

  private final FeatureSpace space;
  private final LongSupplier nanoClock;
  private long promptNanos;

  public GuidedEnrolment(FeatureSpace space) {
    this(space, System::nanoTime);
  }

  GuidedEnrolment(FeatureSpace space, LongSupplier nanoClock) {
    this.space = space;
    this.nanoClock = nanoClock;
    promptNanos = nanoClock.getAsLong();
  }

  /** Processes a frame and its recognition result. */
  public synchronized CaptureState offer(Frame frame, FrameResult frameResult) {
    if (!pendingPoses.isEmpty()) {
      List<FaceLandmarks> foreground = findForegroundFaces(frameResult);
      Optional<FaceLandmarks> face =
          foreground.size() == 1
              ? FaceMesh.fit(frame.getImage(), foreground.getFirst().region())
              : Optional.empty();
      if (face.isPresent()) {
        processFace(face.get().pose(), FaceCrop.of(frame.getImage(), face.get()), frame.seconds());
      } else {
        rejectFrame(foreground.size() > 1 ? CaptureProblem.SEVERAL_FACES : CaptureProblem.NO_FACE);
      }
    }
    return getState();
  }

  private static List<FaceLandmarks> findForegroundFaces(FrameResult frameResult) {
    double widest = frameResult.faces().stream().mapToDouble(f -> f.box().width()).max().orElse(0);
    return frameResult.faces().stream()
        .map(TrackedFace::face)
        .filter(face -> face.box().width() >= MIN_FOREGROUND_WIDTH_RATIO * widest)
        .toList();
  }

  synchronized void processFace(HeadPose pose, FaceCrop crop, double seconds) {
    Optional<FaceQuality.Defect> defect = FaceQuality.of(crop).findDefect();
    if (defect.isPresent()) {
      rejectFrame(
          switch (defect.get()) {
            case SMALL -> CaptureProblem.SMALL;
            case DARK, NOISY -> CaptureProblem.DARK;
            case BLURRED -> CaptureProblem.BLURRED;
          });
      return;
    }
    firstSeen = Double.isNaN(firstSeen) ? seconds : firstSeen;
    Optional<TargetPose> matchedPose =
        matchTargetPose(pose, seconds).filter(pendingPoses::contains);
    // A different person is detected only at a capture, so that hint lasts until the next one.
    hint = hint.filter(last -> last == CaptureProblem.SOMEONE_ELSE && matchedPose.isPresent());
    if (heldPose == null
        || Math.hypot(pose.yaw() - heldPose.yaw(), pose.pitch() - heldPose.pitch())
            > MAX_POSE_DRIFT) {
      heldPose = pose;
      heldSince = seconds;
    } else if (matchedPose.isPresent() && seconds - heldSince >= HOLD_SECONDS) {
      capture(matchedPose.get(), pose, crop);
    }
  }

  private Optional<TargetPose> matchTargetPose(HeadPose pose, double seconds) {
    if (frontalPose == null) {
      double toleranceFactor = Math.min(2, 1 + (seconds - firstSeen) / TOLERANCE_DOUBLING_SECONDS);
      return Math.abs(pose.yaw()) < toleranceFactor * MAX_FRONTAL_YAW
              && Math.abs(pose.pitch()) < toleranceFactor * MAX_FRONTAL_PITCH
          ? Optional.of(TargetPose.STRAIGHT)
          : Optional.empty();
    }
    double yaw = pose.yaw() - frontalPose.yaw();
    double pitch = pose.pitch() - frontalPose.pitch();
    double yawRatio = Math.abs(yaw) / MIN_YAW_OFFSET;
    double pitchRatio = Math.abs(pitch) / MIN_PITCH_OFFSET;
    if (Math.max(yawRatio, pitchRatio) < 1 || Math.hypot(yaw, pitch) > MAX_POSE_OFFSET) {
      return Optional.empty();
    }
    if (yawRatio > pitchRatio) {
      return Optional.of(yaw > 0 ? TargetPose.LEFT : TargetPose.RIGHT);
    }
    return Optional.of(pitch > 0 ? TargetPose.UP : TargetPose.DOWN);
  }

  private void capture(TargetPose prompt, HeadPose pose, FaceCrop crop) {
    EnrolmentSample face = new SampleFactory(space.extractor()).create(crop);
    var captured =
        new ReferenceFaces(
            space, faces.stream().map(sample -> space.createTemplate(sample.embedding())).toList());
    if (!faces.isEmpty()
        && captured.score(space.createTemplate(face.embedding())) < space.thresholds().match()) {
      rejectFrame(CaptureProblem.SOMEONE_ELSE);
      return;
    }
    frontalPose = prompt == TargetPose.STRAIGHT ? pose : frontalPose;
    hint = Optional.empty();
    removePose(prompt);
    captures.add(new CapturedSample(prompt, crop));
    faces.add(face);
  }

  private void rejectFrame(CaptureProblem problem) {
    hint = Optional.of(problem);
    heldPose = null;
  }

  /** Skips the current pose, unless it is the first, from which the others are measured. */
  public synchronized CaptureState skipPose() {
    getState().targetPose().filter(pose -> pose != TargetPose.STRAIGHT).ifPresent(this::removePose);
    return getState();
  }

  /** As {@link #skipPose}, if the pose has timed out. Call it on a timer, since frames may stop. */
  public synchronized CaptureState skipOverduePose(Duration timeout) {
    return getPromptAge().compareTo(timeout) >= 0 ? skipPose() : getState();
  }

  /** The elapsed time since the current pose was first asked for. */
  synchronized Duration getPromptAge() {
    return Duration.ofNanos(nanoClock.getAsLong() - promptNanos);
  }

  private void removePose(TargetPose pose) {
    if (getState().targetPose().equals(Optional.of(pose))) {
      promptNanos = nanoClock.getAsLong();
    }
    pendingPoses.remove(pose);
  }

  public synchronized CaptureState getState() {
    return new CaptureState(
        pendingPoses.stream().min(Comparator.naturalOrder()), hint, List.copyOf(captures));
  }

  /** The samples so far, ready to be stored. */
  public synchronized List<EnrolmentSample> getSamples() {
    return List.copyOf(faces);
  }
}
