package app.mien.cli;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.vision.Box;
import app.mien.vision.Point;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The accuracy that the docs promise, on public data sets, through the command line. */
@Tag("data")
class AccuracyTest {
  private static final Path DATA = Path.of(System.getProperty("mien.data", ""));

  @TempDir Path directory;

  private CommandResult runMien(Object... args) {
    CommandResult run =
        CommandResult.mien(
            Stream.concat(Stream.of("--home", directory.resolve("home")), Stream.of(args))
                .toArray());
    assertThat(run.exit()).as(run.err()).isZero();
    return run;
  }

  private JsonNode evaluate(Path known, Path strangers) {
    return runMien("evaluate", "--json", "--known", known, "--strangers", strangers)
        .json()
        .getFirst();
  }

  /** Enrols ORL's first people, and returns a directory of the others' first five photos. */
  private Path enrolOrl(int people) throws IOException {
    Path others = Files.createDirectory(directory.resolve("others"));
    for (int n = 1; n <= 40; n++) {
      String name = "s%02d".formatted(n);
      Path photos = DATA.resolve("orl/enrol/" + name).toAbsolutePath();
      if (n <= people) {
        runMien("enrol", "--no-train", "--name", name, photos);
      } else {
        Files.createSymbolicLink(others.resolve(name), photos);
      }
    }
    return others;
  }

  @Test
  void onePersonAloneIsNotMistakenForLfwStrangers() {
    runMien("enrol", "--name", "s01", DATA.resolve("orl/enrol/s01"));
    JsonNode result = evaluate(DATA.resolve("orl/known"), DATA.resolve("lfw-100/strangers"));

    assertThat(result.get("namedRight").asDouble()).isEqualTo(1);
    assertThat(result.get("strangersNamed").asDouble()).isLessThanOrEqualTo(0.002);
  }

  @Test
  void halfOfOrlIsToldFromTheOtherHalfWithBothFeatureKinds() throws IOException {
    Path others = enrolOrl(20);
    JsonNode embedding = evaluate(DATA.resolve("orl/known"), others);
    runMien("train", "--features", "pixels");
    JsonNode pixels = evaluate(DATA.resolve("orl/known"), others);

    assertThat(embedding.get("strangers").asInt()).isEqualTo(200);
    assertThat(embedding.get("namedRight").asDouble()).isEqualTo(1);
    assertThat(embedding.get("strangersNamed").asDouble()).isLessThanOrEqualTo(0.005);
    assertThat(pixels.get("namedRight").asDouble()).isGreaterThanOrEqualTo(0.88);
    assertThat(pixels.get("strangersNamed").asDouble()).isLessThanOrEqualTo(0.01);
  }

  @Test
  void pixelsRankAllOfOrlWithBatchAndOnline() throws IOException {
    Path none = enrolOrl(40);
    for (String trainer : List.of("batch", "online")) {
      runMien("train", "--features", "pixels", "--trainer", trainer);
      assertThat(evaluate(DATA.resolve("orl/known"), none).get("rank1").asDouble())
          .as(trainer)
          .isGreaterThanOrEqualTo(0.96);
    }
  }

  @Test
  void levenbergMarquardtMatchesBatchOnTenPeople() throws IOException {
    Path others = enrolOrl(10);
    for (String features : List.of("embedding", "pixels")) {
      runMien("train", "--features", features, "--trainer", "batch");
      JsonNode batch = evaluate(DATA.resolve("orl/known"), others);
      runMien("train", "--trainer", "lm");
      JsonNode lm = evaluate(DATA.resolve("orl/known"), others);

      assertThat(Math.round(50 * lm.get("namedRight").asDouble()))
          .as(features)
          .isGreaterThanOrEqualTo(Math.round(50 * batch.get("namedRight").asDouble()) - 1);
      assertThat(lm.get("strangersNamed").asDouble())
          .isLessThanOrEqualTo(batch.get("strangersNamed").asDouble());
    }
  }

  @Test
  void everyFaceInTheGroupPhotosIsFoundAndNoDog() throws IOException {
    runMien("enrol", "sample-faces/enrol");
    Path groups = DATA.resolve("groups");
    String labels =
        Files.readString(groups.resolve("training.xml"))
            + Files.readString(groups.resolve("testing.xml"));
    var item =
        Pattern.compile("file='(.+?)'|top='(\\d+)' left='(\\d+)' width='(\\d+)' height='(\\d+)'")
            .matcher(labels);
    List<Box> boxes = List.of();
    int found = 0;
    while (item.find()) {
      if (item.group(1) != null) {
        boxes = readBoxes(groups.resolve(item.group(1)));
      } else {
        var middle =
            new Point(
                Integer.parseInt(item.group(3)) + Integer.parseInt(item.group(4)) / 2.0,
                Integer.parseInt(item.group(2)) + Integer.parseInt(item.group(5)) / 2.0);
        found += boxes.stream().anyMatch(box -> box.contains(middle)) ? 1 : 0;
      }
    }

    assertThat(found).isEqualTo(43);
    assertThat(readBoxes(groups.resolve("bald_guys.jpg"))).hasSize(24);
    assertThat(readBoxes(groups.resolve("dogs.jpg"))).isEmpty();
  }

  private List<Box> readBoxes(Path photo) {
    return runMien("identify", "--json", photo).json().getFirst().findValues("box").stream()
        .map(b ->
            new Box(
                b.get("x").asInt(),
                b.get("y").asInt(),
                b.get("width").asInt(),
                b.get("height").asInt()))
        .toList();
  }
}
