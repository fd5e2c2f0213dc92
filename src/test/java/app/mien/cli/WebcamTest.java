package app.mien.cli;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.media.BgrImage;
import app.mien.media.Frame;
import app.mien.media.FrameSource;
import app.mien.media.MediaFileScanner;
import app.mien.media.Mp4Writer;
import app.mien.media.VideoInput.VideoFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What the docs promise of live naming, on clips of four signers at one webcam. */
@Tag("data")
class WebcamTest {
  private static final Path DATA = Path.of(System.getProperty("mien.data", ""), "webcam");
  private static final List<String> SIGNERS = List.of("a", "b", "c", "d");

  /** Signers take turns, so that each cut changes the person. */
  private static final List<String> CLIPS =
      List.of(
          "a/again",
          "b/bird",
          "c/book",
          "d/eat",
          "a/brother",
          "d/night",
          "b/milk",
          "a/help",
          "c/learn",
          "b/please");

  private static final List<Double> STARTS = new ArrayList<>();
  private static Path joined;

  @TempDir Path home;

  @BeforeAll
  static void joinClips(@TempDir Path directory) {
    var images = new ArrayList<BgrImage>();
    for (String clip : CLIPS) {
      STARTS.add(images.size() / 30.0);
      try (FrameSource source = FrameSource.open(new VideoFile(findClip(clip)))) {
        for (Frame frame; (frame = source.next()) != null; frame.close()) {
          images.add(frame.getImage().copy());
        }
      }
    }
    STARTS.add(images.size() / 30.0);
    joined = Mp4Writer.write(directory.resolve("joined.mp4"), images);
    images.forEach(BgrImage::close);
  }

  private static Path findClip(String clip) {
    return DATA.resolve("signer-" + clip + ".mkv");
  }

  private static String getSigner(String clip) {
    return clip.substring(0, 1);
  }

  private CommandResult runMien(Object... args) {
    CommandResult run =
        CommandResult.mien(Stream.concat(Stream.of("--home", home), Stream.of(args)).toArray());
    assertThat(run.exit()).as(run.err()).isZero();
    return run;
  }

  private List<JsonNode> watchNamedEvents(Path video) {
    return runMien("watch", "--json", "--video", video).json().stream()
        .filter(event -> !event.get("name").isNull())
        .toList();
  }

  /** One arrival in time and one departure, so the skull print on a's shirt has no name either. */
  private static void assertNamedOnce(List<JsonNode> events, String clip, double start) {
    assertThat(events)
        .as(clip)
        .map(event -> event.get("event").asString() + " " + event.get("name").asString())
        .containsExactly("arrived " + getSigner(clip), "left " + getSigner(clip));
    assertThat(events.getFirst().get("seconds").asDouble() - start).as(clip).isLessThan(0.5);
  }

  private void assertOnlyTheseAreNamed(List<String> enrolled) {
    List<JsonNode> inJoined = watchNamedEvents(joined);
    for (int n = 0; n < CLIPS.size(); n++) {
      String clip = CLIPS.get(n);
      double start = STARTS.get(n) - 0.001;
      double end = STARTS.get(n + 1) - 0.001;
      List<JsonNode> alone = watchNamedEvents(findClip(clip));
      List<JsonNode> inTurn =
          inJoined.stream()
              .filter(
                  e -> e.get("seconds").asDouble() >= start && e.get("seconds").asDouble() < end)
              .toList();
      if (enrolled.contains(getSigner(clip))) {
        assertNamedOnce(alone, clip, 0);
        assertNamedOnce(inTurn, clip, start);
      } else {
        assertThat(alone).as(clip).isEmpty();
        assertThat(inTurn).as(clip + ", joined").isEmpty();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void withOneClipOfEachEnrolledEveryClipNamesItsSignerInHalfASecond(int choice) {
    for (String signer : SIGNERS) {
      List<Path> own = MediaFileScanner.findPhotosAndVideos(DATA.resolve("signer-" + signer));
      runMien("enrol", "--name", signer, own.get(choice % own.size()));
    }
    assertOnlyTheseAreNamed(SIGNERS);
  }

  @ParameterizedTest
  @FieldSource("CLIPS")
  void withOneSignerEnrolledNoOtherIsNamed(String clip) {
    runMien("enrol", "--name", getSigner(clip), findClip(clip));
    assertOnlyTheseAreNamed(List.of(getSigner(clip)));
  }

  @Test
  void peopleSeenFromBehindAreNotNamed() {
    runMien("enrol", DATA);

    assertThat(runMien("people", "list", "--json").json()).hasSize(4);
    assertThat(watchNamedEvents(DATA.resolve("backs-to-camera.mp4"))).isEmpty();
  }
}
