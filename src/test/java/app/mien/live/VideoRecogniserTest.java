package app.mien.live;

import static app.mien.SyntheticImages.createBlank;
import static app.mien.SyntheticImages.paste;
import static org.assertj.core.api.Assertions.assertThat;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.identity.Identity;
import app.mien.media.BgrImage;
import app.mien.media.MatScope;
import app.mien.recognition.Recogniser;
import app.mien.tracking.TrackedFace;
import app.mien.vision.FaceDetectionPipeline;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

class VideoRecogniserTest {
  private static final String A = "unseen/A/2.png";
  private static final String B = "unseen/B/2.png";
  private static final String STRANGER = "strangers/1.png";

  private static Recogniser emptyRecogniser;
  private static Recogniser trainedRecogniser;

  @BeforeAll
  static void train(@TempDir Path directory) {
    try (Mien empty = Mien.open(directory.resolve("empty"));
        Mien mien = GalleryFixtures.ofSamples(directory.resolve("four"))) {
      emptyRecogniser = empty.recogniser();
      trainedRecogniser = mien.recogniser();
    }
  }

  private static List<FrameResult> watch(SyntheticVideo video) {
    var videoRecogniser =
        new VideoRecogniser(() -> trainedRecogniser, FaceDetectionPipeline.STANDARD);
    videoRecogniser.setDisplayed(false);
    return video.showTo(videoRecogniser);
  }

  private static List<String> formatEvents(List<FrameResult> results) {
    return results.stream()
        .flatMap(frameResult -> frameResult.events().stream())
        .map(event -> event.kind() + " " + event.name().orElse("Unknown"))
        .toList();
  }

  private static List<String> getLabels(FrameResult frameResult) {
    return frameResult.faces().stream()
        .flatMap(f -> f.identity().stream())
        .map(Identity::label)
        .toList();
  }

  @Test
  void aFaceThatCrossesTheRoomKeepsOneTrackAndItsName() {
    List<FrameResult> results =
        watch(new SyntheticVideo().append(2, n -> SyntheticVideo.createEmptyScene(3 * n, A)));

    assertThat(formatEvents(results)).containsExactly("arrived A", "left A");
    assertThat(results.subList(15, 60))
        .allSatisfy(s -> assertThat(getLabels(s)).containsExactly("A"));
    assertThat(results.get(59).faces().getFirst().box().centre().x()).isBetween(255.0, 295.0);
  }

  @Test
  void aNameSurvivesBlurAndACoveredFaceWithoutFlicker() {
    SyntheticVideo video = new SyntheticVideo().of(1, A);
    video.append(
        0.5,
        _ -> {
          BgrImage room = SyntheticVideo.createEmptyScene(0, A);
          Imgproc.GaussianBlur(room.mat(), room.mat(), new Size(), 4);
          return room;
        });
    video
        .of(0.5, A)
        .append(
            0.7,
            _ -> {
              BgrImage room = SyntheticVideo.createEmptyScene(0, A);
              Imgproc.rectangle(room.mat(), new Rect(50, 110, 100, 70), Scalar.all(170), -1);
              return room;
            });
    List<FrameResult> results = watch(video.of(1, A));

    assertThat(formatEvents(results)).containsExactly("arrived A", "left A");
    assertThat(results).flatMap(VideoRecogniserTest::getLabels).containsOnly("A");
  }

  @ParameterizedTest
  @CsvSource({
    "A, unseen/B/2.png, B",
    "B, unseen/C/4.png, C",
    "A, strangers/1.png, Unknown",
    "B, strangers/2.png, Unknown",
    "C, strangers/3.png, Unknown",
    "D, strangers/1.png, Unknown"
  })
  void aNameNeverPassesToWhoeverTakesTheSamePosition(String first, String photo, String second) {
    List<FrameResult> results =
        watch(new SyntheticVideo().of(1.5, "unseen/" + first + "/2.png").of(3, photo));

    assertThat(getLabels(results.get(44))).containsExactly(first);
    assertThat(results.subList(45, 135))
        .flatMap(VideoRecogniserTest::getLabels)
        .containsOnly(second);
    assertThat(formatEvents(results))
        .containsExactlyInAnyOrder(
            "arrived " + first, "left " + first, "arrived " + second, "left " + second);
  }

  @Test
  void aNameEndsSoonAfterOneFaceFadesIntoAStrangers() {
    SyntheticVideo video = new SyntheticVideo().of(1, A);
    video.append(
        1,
        n -> {
          BgrImage room = SyntheticVideo.createEmptyScene(0, A);
          try (BgrImage other = SyntheticVideo.createEmptyScene(0, STRANGER)) {
            double fraction = (n - 30) / 30.0;
            Core.addWeighted(room.mat(), 1 - fraction, other.mat(), fraction, 0, room.mat());
          }
          return room;
        });
    List<FrameResult> results = watch(video.of(4, STRANGER));

    assertThat(results.subList(90, 180))
        .flatMap(VideoRecogniserTest::getLabels)
        .containsOnly("Unknown");
  }

  @Test
  void aStrangerWhoBrieflyTakesSomeonesPositionIsReported() {
    assertThat(formatEvents(watch(new SyntheticVideo().of(1, A).of(1, STRANGER).of(1, B))))
        .containsSubsequence("arrived A", "arrived Unknown", "arrived B")
        .hasSize(6);
  }

  @Test
  void aCutEndsOneVisitAndBeginsAnother() {
    SyntheticVideo video = new SyntheticVideo().of(1, A);
    video.append(
        1.5,
        _ -> {
          BgrImage hall = SyntheticVideo.createEmptyScene();
          hall.mat().setTo(Scalar.all(200));
          return paste(hall, STRANGER, 40, 40, 120);
        });
    List<FrameResult> results = watch(video);

    assertThat(formatEvents(results))
        .containsExactly("arrived A", "left A", "arrived Unknown", "left Unknown");
    assertThat(results.subList(30, 75))
        .flatMap(VideoRecogniserTest::getLabels)
        .containsOnly("Unknown");
  }

  @Test
  void twoFacesKeepTheirOwnNamesWhenTheySwapPositions() {
    List<FrameResult> results = watch(new SyntheticVideo().of(1, A, B).of(1, B, A));

    assertThat(formatEvents(results))
        .containsExactlyInAnyOrder("arrived A", "arrived B", "left A", "left B");
    for (int n = 15; n < 60; n++) {
      for (TrackedFace face : results.get(n).faces()) {
        String shown = (face.box().x() < 200) == (n < 30) ? "A" : "B";
        assertThat(face.identity().map(Identity::label)).as("frame %d", n).contains(shown);
      }
    }
    assertThat(results.get(59).faces()).hasSize(2);
  }

  @Test
  void aNewcomerIsNamedWithinHalfASecond() {
    List<FrameResult> results = watch(new SyntheticVideo().of(1.1).of(1.1, A).of(1, A, B));

    assertThat(getLabels(results.get(33 + 15))).containsExactly("A");
    assertThat(getLabels(results.get(66 + 15))).containsExactly("A", "B");
  }

  @Test
  void aShortAbsenceIsNoDepartureAndALongOneIs() {
    List<FrameResult> results = watch(new SyntheticVideo().of(1, A).of(1).of(1, A).of(3).of(1, A));

    assertThat(formatEvents(results)).containsExactly("arrived A", "left A", "arrived A", "left A");
    assertThat(results.stream().flatMap(s -> s.events().stream()).toList().get(1).seconds())
        .isBetween(2.9, 3.0);
  }

  @Test
  void aStrangerWhoIsEnrolledWhileInViewArrivesAgain() {
    var frames = new AtomicInteger();
    var videoRecogniser =
        new VideoRecogniser(
            () -> frames.incrementAndGet() < 40 ? emptyRecogniser : trainedRecogniser,
            FaceDetectionPipeline.STANDARD);

    assertThat(formatEvents(new SyntheticVideo().of(2, A).showTo(videoRecogniser)))
        .containsExactly("arrived Unknown", "arrived A", "left A");
  }

  @Test
  void aForgottenPersonLosesTheirNameAtOnce() {
    var frames = new AtomicInteger();
    var videoRecogniser =
        new VideoRecogniser(
            () -> frames.incrementAndGet() < 30 ? trainedRecogniser : emptyRecogniser,
            FaceDetectionPipeline.STANDARD);
    List<FrameResult> results = new SyntheticVideo().of(1.5, A).showTo(videoRecogniser);

    assertThat(getLabels(results.get(28))).containsExactly("A");
    assertThat(getLabels(results.get(29))).containsExactly("Unknown");
  }

  @Test
  void aChangeOfFrameSizeKeepsTheVisit() {
    SyntheticVideo video =
        new SyntheticVideo()
            .of(1, A)
            .append(1, _ -> paste(createBlank(640, 480), A, 400, 200, 180));

    assertThat(formatEvents(watch(video))).containsExactly("arrived A", "left A");
  }

  @Test
  void noiseIsNobody() {
    SyntheticVideo video = new SyntheticVideo();
    video.append(
        1,
        n -> {
          BgrImage room = SyntheticVideo.createEmptyScene();
          try (var scope = new MatScope()) {
            Mat blotches = scope.own(new Mat(24, 40, room.mat().type()));
            Core.setRNGSeed(n + 1);
            Core.randu(blotches, 0, 255);
            Imgproc.resize(blotches, room.mat(), room.mat().size());
          }
          return room;
        });

    assertThat(formatEvents(watch(video))).isEmpty();
  }
}
