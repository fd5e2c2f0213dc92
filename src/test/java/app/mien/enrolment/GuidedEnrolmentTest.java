package app.mien.enrolment;

import static app.mien.SyntheticImages.paste;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.enrolment.CaptureState.CaptureProblem;
import app.mien.enrolment.CaptureState.TargetPose;
import app.mien.gallery.EnrolmentSample;
import app.mien.identity.FeatureSpace;
import app.mien.live.SyntheticVideo;
import app.mien.live.VideoRecogniser;
import app.mien.media.BgrImage;
import app.mien.media.Frame;
import app.mien.media.FrameSource;
import app.mien.recognition.Recogniser;
import app.mien.vision.FaceDetectionPipeline;
import app.mien.vision.HeadPose;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

class GuidedEnrolmentTest {
  private static final String A = "enrol/A/3.png";

  @TempDir Path home;

  private final GuidedEnrolment enrolment =
      new GuidedEnrolment(FeatureSpace.createEmbeddingSpace());
  private double seconds;

  private CaptureState feedPose(String photo, double yaw, double pitch) {
    for (int n = 0; n < 10; n++) {
      seconds += 0.04;
      enrolment.processFace(new HeadPose(yaw, pitch, 0), GalleryFixtures.getCrop(photo), seconds);
    }
    return enrolment.getState();
  }

  /** Shows an image for half a second, and closes it. */
  private CaptureState show(BgrImage image) {
    try (image;
        Mien mien = Mien.open(home)) {
      Recogniser nobody = mien.recogniser();
      var videoRecogniser = new VideoRecogniser(() -> nobody, FaceDetectionPipeline.STANDARD);
      for (int n = 0; n < 5; n++) {
        seconds += 0.1;
        try (Frame frame = Frame.of(image.copy(), seconds)) {
          enrolment.offer(frame, videoRecogniser.processFrame(frame));
        }
      }
    }
    return enrolment.getState();
  }

  @Test
  void asksForFivePosesMeasuredFromThePersonsOwnStraightOne() {
    assertThat(feedPose(A, 30, 0).targetPose()).contains(TargetPose.STRAIGHT);
    assertThat(feedPose(A, 0, 15).targetPose()).contains(TargetPose.LEFT);
    assertThat(feedPose(A, 6, 15).targetPose()).contains(TargetPose.LEFT);
    assertThat(feedPose(A, 20, 15).targetPose()).contains(TargetPose.RIGHT);
    assertThat(feedPose(A, -20, 15).targetPose()).contains(TargetPose.UP);
    assertThat(feedPose(A, 0, 28).targetPose()).contains(TargetPose.DOWN);
    assertThat(feedPose(A, 0, 0).isComplete()).isTrue();
    assertThat(enrolment.getSamples()).hasSize(5);
  }

  @Test
  void aHeadThatIsStillTurningIsNotTaken() {
    for (int n = 0; n < 20; n++) {
      enrolment.processFace(
          new HeadPose(n % 2 == 0 ? -4 : 4, 0, 0), GalleryFixtures.getCrop(A), n / 10.0);
    }
    assertThat(enrolment.getSamples()).isEmpty();
  }

  @Test
  void someoneElseCannotFinishAnEnrolment() {
    feedPose(A, 0, 0);

    assertThat(feedPose("enrol/B/1.png", 20, 0).problem()).contains(CaptureProblem.SOMEONE_ELSE);
    assertThat(enrolment.getSamples()).hasSize(1);
  }

  @Test
  void everyPoseButTheFirstCanBeSkipped() {
    assertThat(enrolment.skipPose().targetPose()).contains(TargetPose.STRAIGHT);
    feedPose(A, 0, 0);
    assertThat(enrolment.skipPose().targetPose()).contains(TargetPose.RIGHT);
  }

  @Test
  void saysWhyAFrameIsPoorAndTakesOnlyAGoodOne() {
    BgrImage dark = SyntheticVideo.createEmptyScene(0, A);
    dark.mat().convertTo(dark.mat(), -1, 0.17);
    BgrImage blurred = SyntheticVideo.createEmptyScene(0, A);
    Imgproc.GaussianBlur(blurred.mat(), blurred.mat(), new Size(), 4);

    assertThat(show(SyntheticVideo.createEmptyScene()).problem()).contains(CaptureProblem.NO_FACE);
    assertThat(show(dark).problem()).contains(CaptureProblem.DARK);
    assertThat(show(blurred).problem()).contains(CaptureProblem.BLURRED);
    assertThat(show(paste(SyntheticVideo.createEmptyScene(), A, 100, 60, 48)).problem())
        .contains(CaptureProblem.SMALL);
    assertThat(show(SyntheticVideo.createEmptyScene(0, A, "enrol/B/1.png")).problem())
        .contains(CaptureProblem.SEVERAL_FACES);
    assertThat(enrolment.getSamples()).isEmpty();
    assertThat(show(SyntheticVideo.createEmptyScene(0, A)).samples()).hasSize(1);
  }

  @Test
  void warnsOfAFaceWithAnotherNameAndOfANameWithAnotherFace() {
    try (Mien mien = GalleryFixtures.ofSamples(home)) {
      assertThat(findWarnings(mien, "A", "unseen/A")).isEmpty();
      assertThat(findWarnings(mien, "E", "strangers/1.png")).isEmpty();
      assertThat(findWarnings(mien, "E", "unseen/A"))
          .containsExactly("This face is enrolled already, as A.");
      assertThat(findWarnings(mien, "B", "strangers/1.png"))
          .containsExactly("B is enrolled already, with another face.");
      assertThat(findWarnings(mien, "B", "unseen/A")).hasSize(2);
    }
  }

  private static List<String> findWarnings(Mien mien, String name, String photos) {
    return mien.enrolment().findConflicts(name, GalleryFixtures.loadSamples(photos));
  }

  @Timeout(30)
  @Nested
  class AtTheConsole {
    private final FeatureSpace space = FeatureSpace.createEmbeddingSpace();
    private final AtomicLong clockNanos = new AtomicLong();
    private final GuidedEnrolment enrolment = new GuidedEnrolment(space, clockNanos::get);
    private final List<String> output = new CopyOnWriteArrayList<>();

    /** An unplugged camera: {@code next} blocks until the source is closed. */
    private final FrameSource unplugged =
        new FrameSource() {
          private final CompletableFuture<Frame> closed = new CompletableFuture<>();

          @Override
          public Frame next() {
            return closed.join();
          }

          @Override
          public void close() {
            closed.complete(null);
          }
        };

    private void captureStraightPose() {
      for (double seconds : new double[] {0, 0.5}) {
        enrolment.processFace(
            new HeadPose(0, 0, 0), GalleryFixtures.getCrop("enrol/A/3.png"), seconds);
      }
    }

    /** Each timer tick advances the clock by {@code tickSeconds}. */
    private List<EnrolmentSample> run(int tickSeconds, boolean stopRequested) {
      BooleanSupplier onTick =
          () -> {
            clockNanos.addAndGet(TimeUnit.SECONDS.toNanos(tickSeconds));
            return stopRequested;
          };
      return new ConsoleEnrolment(enrolment, output::add).run(unplugged, null, onTick, () -> false);
    }

    @Test
    void eachRemainingPoseTimesOutWithoutFramesAndTheSampleIsKept() {
      captureStraightPose();
      assertThat(run(6, false)).hasSize(1);
      assertThat(String.join("", output)).containsSubsequence("left", "right", "up", "down");
    }

    @Test
    void aStopRequestKeepsTheSamplesSoFar() {
      captureStraightPose();
      assertThat(run(0, true)).hasSize(1);
    }

    @Test
    void withoutASampleItTimesOutAndNamesTheCause() {
      assertThatThrownBy(() -> run(15, false))
          .hasMessage("No photo could be taken. The camera was lost.");
      assertThat(clockNanos).hasValue(TimeUnit.SECONDS.toNanos(30));
    }
  }
}
