package app.mien.cli;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.Degradation;
import app.mien.PublicData;
import app.mien.SyntheticImages;
import app.mien.media.BgrImage;
import app.mien.media.Photo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.opencv.core.Core;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;
import tools.jackson.databind.JsonNode;

/** The open-set figures of docs/accuracy.md, through the command line with default settings. */
@Tag("data")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class StrangerAccuracyTest {
  private static final Path LFW = PublicData.resolve("lfw-100");

  /** These "strangers" are in lfw-background too, under another spelling or a wrong name. */
  private static final Pattern MISLABELLED =
      Pattern.compile(
          "Emmy_Rossum|Bart_Hendricks|John_Burnett|Doc_Rivers|Hassan_Wirajuda|Wang_Nan|Stephen_Ebberharter");

  @TempDir Path directory;
  private int galleryNumber;

  private CommandResult run(Object... args) {
    return CommandResult.mien(
        Stream.concat(
                Stream.of("--home", directory.resolve("home" + galleryNumber)), Stream.of(args))
            .toArray());
  }

  private JsonNode evaluate(String label, Path known, Path strangers) {
    CommandResult result = run("evaluate", "--json", "--known", known, "--strangers", strangers);
    assertThat(result.exit()).as(result.err()).isZero();
    System.out.println(label + " " + result.out().replaceFirst("(?s),\"mistakes.*", ""));
    return result.json().getFirst();
  }

  private Path createEmptyDirectory() throws IOException {
    return Files.createTempDirectory(directory, "empty");
  }

  private static List<Path> list(Path parent) throws IOException {
    try (Stream<Path> children = Files.list(parent)) {
      return children.sorted().toList();
    }
  }

  /** Copies the first photo of each person. */
  private Path copyFirstPhotos(Path source) throws IOException {
    Path target = createEmptyDirectory();
    for (Path person : list(source)) {
      Files.copy(
          list(person).getFirst(),
          Files.createDirectory(target.resolve(person.getFileName())).resolve("1.jpg"));
    }
    return target;
  }

  private long countNamed(Path strangers) {
    return run("identify", "--json", strangers).json().stream()
        .filter(photo -> photo.findValues("name").stream().anyMatch(JsonNode::isString))
        .count();
  }

  @Test
  void strangersOfEveryCohortAreUnknown() throws IOException {
    long namedCount = 0;
    long totalCount = 0;
    List<Path> cohorts = list(PublicData.resolve("fairface/cohorts"));
    for (Path cohort : cohorts) {
      galleryNumber++;
      run("enrol", cohort.resolve("enrol"));
      int enrolled = run("people", "list", "--json").json().size();
      long named = countNamed(cohort.resolve("strangers"));
      int total = list(cohort.resolve("strangers")).size();
      System.out.printf(
          "%s: %d enrolled, %d of %d named%n", cohort.getFileName(), enrolled, named, total);

      assertThat(enrolled).as("enrolled of %s", cohort).isGreaterThanOrEqualTo(85);
      assertThat((double) named / total).as("named of %s", cohort).isLessThanOrEqualTo(0.01);
      namedCount += named;
      totalCount += total;
    }
    assertThat(cohorts).hasSize(10);
    assertThat((double) namedCount / totalCount).isLessThanOrEqualTo(0.003);
  }

  /** A person whose photo was too poor to enrol counts as not named. */
  @ParameterizedTest
  @CsvSource({"adults, 0.80", "children, 0.65"})
  void pairsAreNamedFromOnePhoto(String group, double minRate) throws IOException {
    Path pairs = PublicData.resolve("fairface/pairs/" + group);
    run("enrol", pairs.resolve("enrol"));

    JsonNode result = evaluate(group, pairs.resolve("known"), createEmptyDirectory());

    double namedCount =
        result.get("namedRight").asDouble() * run("people", "list", "--json").json().size();
    assertThat(namedCount / list(pairs.resolve("known")).size()).isGreaterThanOrEqualTo(minRate);
  }

  @Test
  void lfwIsNamedEvenFromSoftPhotosAndItsStrangersAreNot() throws IOException {
    run("enrol", LFW.resolve("enrol"));

    JsonNode sharp = evaluate("lfw", LFW.resolve("known"), LFW.resolve("strangers"));
    JsonNode soft =
        evaluate(
            "soft",
            Degradation.SOFT.copyTree(LFW.resolve("known"), createEmptyDirectory()),
            createEmptyDirectory());

    assertThat(sharp.get("namedRight").asDouble()).isGreaterThanOrEqualTo(0.98);
    assertThat(sharp.get("strangersNamed").asDouble()).isLessThanOrEqualTo(0.002);
    assertThat(soft.get("namedRight").asDouble()).isGreaterThanOrEqualTo(0.78);
  }

  @Test
  void lfwIsNamedFromOnePhoto() throws IOException {
    run("enrol", copyFirstPhotos(LFW.resolve("enrol")));

    JsonNode result = evaluate("one photo", LFW.resolve("known"), LFW.resolve("strangers"));

    assertThat(result.get("namedRight").asDouble()).isGreaterThanOrEqualTo(0.88);
    assertThat(result.get("strangersNamed").asDouble()).isLessThanOrEqualTo(0.002);
  }

  @Test
  void lfwIsNamedAmong2500People() throws IOException {
    Path others = createEmptyDirectory();
    for (Path person : list(PublicData.resolve("lfw-background")).subList(0, 2400)) {
      Path copy = Files.createDirectory(others.resolve(person.getFileName()));
      for (Path photo : list(person)) {
        Files.copy(photo, copy.resolve(photo.getFileName()));
      }
    }
    Path strangers = createEmptyDirectory();
    for (Path photo : list(LFW.resolve("strangers"))) {
      if (!MISLABELLED.matcher(photo.getFileName().toString()).lookingAt()) {
        Files.copy(photo, strangers.resolve(photo.getFileName()));
      }
    }
    run("enrol", LFW.resolve("enrol"), others);

    JsonNode result = evaluate("2,500 people", LFW.resolve("known"), strangers);

    assertThat(result.get("namedRight").asDouble()).isGreaterThanOrEqualTo(0.97);
    assertThat(result.get("strangersNamed").asDouble()).isLessThanOrEqualTo(0.0021);
  }

  /** Most of these photos are skipped by default, so they are forced in. */
  @ParameterizedTest
  @EnumSource(names = {"DARK", "NOISY", "SHAKEN"})
  void poorStrangersAreUnknownAgainstEquallyPoorPhotos(Degradation degradation) throws IOException {
    run("enrol", "--force", degradation.copyTree(LFW.resolve("enrol"), createEmptyDirectory()));

    long named = countNamed(degradation.copyTree(LFW.resolve("strangers"), createEmptyDirectory()));
    System.out.println(degradation + ": " + named + " of 1500 named");

    assertThat(run("people", "list", "--json").json()).hasSize(100);
    assertThat(named).isLessThanOrEqualTo(15);
  }

  @Test
  void anotherPersonsPhotosAreSkippedAndAPersonsOwnAreAdded() throws IOException {
    run("enrol", "--no-train", copyFirstPhotos(LFW.resolve("enrol")));
    List<Path> people = list(LFW.resolve("known"));
    Path exchanged = createEmptyDirectory();
    for (int index = 0; index < people.size(); index++) {
      Path target =
          Files.createDirectory(
              exchanged.resolve(people.get((index + 1) % people.size()).getFileName()));
      for (Path photo : list(people.get(index))) {
        Files.copy(photo, target.resolve(photo.getFileName()));
      }
    }

    int before = countPhotos();
    assertThat(run("enrol", "--no-train", exchanged).exit()).isEqualTo(1);
    int othersAdded = countPhotos() - before;
    run("enrol", "--no-train", LFW.resolve("known"));
    int ownAdded = countPhotos() - before - othersAdded;
    System.out.printf("Of 616 photos, added: %d of other people, %d own%n", othersAdded, ownAdded);

    assertThat(othersAdded / 616.0).isLessThanOrEqualTo(0.05);
    assertThat(ownAdded / 616.0).isGreaterThanOrEqualTo(0.97);
  }

  private int countPhotos() {
    return run("people", "list", "--json").json().stream()
        .mapToInt(person -> person.get("photos").asInt())
        .sum();
  }

  @Test
  void aPortraitShowsOneFaceAtEverySizeAndInEveryRotation() throws IOException {
    List<Path> portraits = list(PublicData.resolve("portraits"));
    for (int index = 0; index < portraits.size(); index++) {
      run("enrol", "--no-train", "--name", "p" + index, portraits.get(index));
    }
    Path copies = createEmptyDirectory();
    for (int size = 200, count = 0; size <= 1350; size += 10) {
      for (int copy = 0; copy < 3; copy++, count++) {
        BgrImage image = Photo.read(portraits.get(count % 10)).decode();
        Imgproc.resize(image.mat(), image.mat(), new Size(size, size), 0, 0, Imgproc.INTER_AREA);
        if (copy == 2) {
          Core.rotate(image.mat(), image.mat(), size / 10 % 3);
        }
        SyntheticImages.save(
            image, copies.resolve("p%d-%d-%d.jpg".formatted(count % 10, size, copy)));
      }
    }

    assertThat(run("identify", "--json", copies).json())
        .hasSize(348)
        .allSatisfy(photo ->
            assertThat(photo.findValuesAsString("closest"))
                .as(photo.toString())
                .containsExactly(
                    Path.of(photo.get("file").asString())
                        .getFileName()
                        .toString()
                        .substring(0, 2)));
  }
}
