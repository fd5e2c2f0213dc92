package app.mien.cli;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.PublicData;
import app.mien.media.MediaFileScanner;
import app.mien.media.Photo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The grouping figures of docs/library.md, through the command line with default settings. */
@Tag("data")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class LibraryAccuracyTest {
  @TempDir Path directory;

  private record Face(Path source, long group, double offsetFromCentre) {
    /** FairFace has no identity labels, so each of its photos counts as another person. */
    String getPerson() {
      return source.getFileName().toString().replaceFirst("_\\d{4}\\.jpg$", "");
    }
  }

  private CommandResult run(Object... arguments) {
    CommandResult result =
        CommandResult.mien(
            Stream.concat(Stream.of("--home", directory.resolve("home")), Stream.of(arguments))
                .toArray());
    assertThat(result.exit()).as(result.err()).isZero();
    return result;
  }

  private static List<Path> findCohortPhotos(String cohortRegex, String partRegex) {
    Path cohorts = PublicData.resolve("fairface/cohorts");
    return MediaFileScanner.findPhotos(cohorts).stream()
        .filter(file -> cohorts.relativize(file).getName(0).toString().matches(cohortRegex))
        .filter(file -> cohorts.relativize(file).getName(1).toString().matches(partRegex))
        .toList();
  }

  /** Shuffles photos into one directory under numbers, and returns every face with its group. */
  private List<Face> groupPhotos(List<Path> sources) throws IOException {
    var shuffled = new ArrayList<>(sources);
    Collections.shuffle(shuffled, new Random(1));
    Path photos = Files.createDirectory(directory.resolve("photos"));
    for (int index = 0; index < shuffled.size(); index++) {
      Files.copy(shuffled.get(index), photos.resolve(index + ".jpg"));
    }
    run("library", "scan", photos);
    var faces = new ArrayList<Face>();
    for (JsonNode group : run("library", "groups", "--json").json()) {
      for (JsonNode face : group.get("faces")) {
        Path source =
            shuffled.get(
                Integer.parseInt(
                    Path.of(face.get("file").asString())
                        .getFileName()
                        .toString()
                        .replace(".jpg", "")));
        double centre = Photo.read(source).width() / 2.0;
        JsonNode box = face.get("box");
        double offset =
            Math.hypot(
                box.get("x").asDouble() + box.get("width").asDouble() / 2 - centre,
                box.get("y").asDouble() + box.get("height").asDouble() / 2 - centre);
        faces.add(new Face(source, group.get("group").asLong(), offset));
      }
    }
    return faces;
  }

  private static <T> Collection<Long> countByKey(Collection<T> items, Function<T, Object> key) {
    return items.stream().collect(Collectors.groupingBy(key, Collectors.counting())).values();
  }

  private static <T> double countPairs(Collection<T> items, Function<T, Object> key) {
    return countByKey(items, key).stream().mapToLong(count -> count * (count - 1) / 2).sum();
  }

  @Test
  void groupsOfAMixedDirectoryArePreciseAndComplete() throws IOException {
    var sources = new ArrayList<>(MediaFileScanner.findPhotos(PublicData.resolve("lfw-100")));
    sources.addAll(findCohortPhotos(".*", "strangers"));
    // Only the central face of a photo is labelled.
    Collection<Face> faces =
        groupPhotos(sources).stream()
            .collect(
                Collectors.toMap(
                    Face::source,
                    face -> face,
                    BinaryOperator.minBy(Comparator.comparingDouble(Face::offsetFromCentre))))
            .values();
    double correctPairs = countPairs(faces, face -> List.of(face.group, face.getPerson()));
    double precision = correctPairs / countPairs(faces, Face::group);
    // Pairs with a photo in which no face was found count as missed.
    double recall =
        correctPairs / countPairs(sources, source -> new Face(source, 0, 0).getPerson());
    System.out.printf(
        "%d photos: pairwise precision %.4f, recall %.4f%n", sources.size(), precision, recall);
    assertThat(precision).isGreaterThanOrEqualTo(0.99);
    assertThat(recall).isGreaterThanOrEqualTo(0.93);
  }

  @Test
  void unrelatedChildrenFormNoLargeGroup() throws IOException {
    List<Path> sources = findCohortPhotos("age-.*", ".*");
    Collection<Long> sizes = countByKey(groupPhotos(sources), Face::group);
    System.out.printf(
        "%d children: %d groups of more than one face, the largest of %d%n",
        sources.size(), sizes.stream().filter(size -> size > 1).count(), Collections.max(sizes));
    assertThat(sizes.size()).isGreaterThan(1000);
    assertThat(Collections.max(sizes)).isLessThanOrEqualTo(3);
  }

  @Test
  void digiKamTagsEnrolTheSameFaceInEitherOrientation() {
    Path photos = PublicData.resolve("formats/mwg");
    CommandResult result =
        CommandResult.mien(
            "--home",
            directory.resolve("home"),
            "enrol",
            "--tagged",
            photos.resolve("portrait-orientation-6.jpg"));
    assertThat(result.out()).contains("Marie Curie: 1 photo added");
    assertThat(run("identify", photos.resolve("portrait.jpg")).out()).contains("Marie Curie");
  }
}
