package app.mien.enrolment;

import app.mien.enrolment.CaptureState.CaptureProblem;
import app.mien.enrolment.CaptureState.TargetPose;
import app.mien.error.MienException;
import app.mien.gallery.EnrolmentSample;
import app.mien.identity.FeatureSpace;
import app.mien.live.VideoRecogniser;
import app.mien.media.Frame;
import app.mien.media.FrameSource;
import app.mien.media.SourceStatus;
import app.mien.media.VideoInput;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** A {@link GuidedEnrolment} with text prompts only, and no preview or Skip button. */
public final class ConsoleEnrolment {
  private static final Duration FIRST_SAMPLE_TIMEOUT = Duration.ofSeconds(30);
  private static final Duration POSE_TIMEOUT = Duration.ofSeconds(6);
  private static final long TICK_MILLIS = 200;

  /** A problem is reported once it has lasted this many ticks. */
  private static final int HINT_DELAY_TICKS = 5;

  private final GuidedEnrolment enrolment;
  private final Consumer<String> output;
  private Optional<TargetPose> prompt = Optional.empty();
  private Optional<CaptureProblem> hint = Optional.empty();
  private Optional<CaptureProblem> reportedHint = Optional.empty();
  private int hintTickCount;

  ConsoleEnrolment(GuidedEnrolment enrolment, Consumer<String> output) {
    this.enrolment = enrolment;
    this.output = output;
  }

  /**
   * Prompts for each pose, skips any that times out, and returns one or more samples. It stores
   * nothing. If the camera is lost or {@code stopRequested} turns true, it returns those so far.
   */
  public static List<EnrolmentSample> capture(
      FeatureSpace space,
      VideoInput input,
      VideoRecogniser videoRecogniser,
      Consumer<String> output,
      BooleanSupplier stopRequested) {
    var connected = new AtomicBoolean();
    Consumer<SourceStatus> statusListener =
        status -> {
          connected.set(status.connected());
          output.accept(status.message());
        };
    try (FrameSource source = FrameSource.open(input, statusListener)) {
      return new ConsoleEnrolment(new GuidedEnrolment(space), output)
          .run(source, videoRecogniser, stopRequested, connected::get);
    }
  }

  List<EnrolmentSample> run(
      FrameSource source,
      VideoRecogniser videoRecogniser,
      BooleanSupplier stopRequested,
      BooleanSupplier connected) {
    updatePrompts();
    // The timeouts run on their own thread, because next() blocks while the camera is absent.
    try (ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor()) {
      var _ =
          timer.scheduleWithFixedDelay(
              () -> {
                if (stopRequested.getAsBoolean() || !updatePrompts()) {
                  source.close();
                }
              },
              TICK_MILLIS,
              TICK_MILLIS,
              TimeUnit.MILLISECONDS);
      for (Frame next; (next = source.next()) != null; ) {
        try (Frame frame = next) {
          enrolment.offer(frame, videoRecogniser.processFrame(frame));
        }
      }
    }
    if (enrolment.getSamples().isEmpty()) {
      String cause =
          enrolment
              .getState()
              .problem()
              .map(CaptureProblem::text)
              .orElse("Face the camera, and hold still.");
      throw new MienException(
          "No photo could be taken. "
              + (connected.getAsBoolean() ? cause : "The camera was lost."));
    }
    return enrolment.getSamples();
  }

  /** Prints a new prompt or hint. False when the enrolment is complete or has timed out. */
  private boolean updatePrompts() {
    CaptureState state = enrolment.skipOverduePose(POSE_TIMEOUT);
    if (!state.targetPose().equals(prompt)) {
      prompt = state.targetPose();
      reportedHint = Optional.empty();
      prompt.map(TargetPose::text).ifPresent(output);
    }
    hintTickCount = state.problem().equals(hint) ? hintTickCount + 1 : 0;
    hint = state.problem();
    if (hint.isPresent()
        && !hint.equals(reportedHint)
        && hintTickCount >= HINT_DELAY_TICKS
        && !state.isComplete()) {
      reportedHint = hint;
      output.accept("  " + hint.get().text());
    }
    return !state.isComplete() && enrolment.getPromptAge().compareTo(FIRST_SAMPLE_TIMEOUT) < 0;
  }
}
