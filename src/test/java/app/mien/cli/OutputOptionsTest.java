package app.mien.cli;

import static app.mien.cli.CommandResult.mien;
import static org.assertj.core.api.Assertions.assertThat;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.platform.OperatingSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** No output option changes a gallery's files or a file of another kind. */
class OutputOptionsTest {
  private static final Path XOR = Path.of("src/examples/xor.csv");

  /** Each option with the extension that it accepts. The output path is appended. */
  private static final Map<List<Object>, String> OPTIONS = new LinkedHashMap<>();

  static {
    OPTIONS.put(
        List.of(
            "evaluate",
            "--known",
            "sample-faces/unseen",
            "--strangers",
            "sample-faces/strangers/1.png",
            "--report"),
        ".html");
    OPTIONS.put(List.of("net", "train", XOR, "--save"), ".json");
    OPTIONS.put(List.of("net", "train", XOR, "--plot"), ".svg");
    OPTIONS.put(List.of("net", "train", XOR, "--json", "--plot"), ".png");
    OPTIONS.put(List.of("demo", "--picture"), ".png");
    OPTIONS.put(List.of("sightings", "--output"), ".csv");
    OPTIONS.put(List.of("export", "--force"), ".zip");
    OPTIONS.put(List.of("export", "--force", "--network"), ".json");
  }

  @TempDir Path directory;
  private Path home;

  @BeforeEach
  void createGallery() throws IOException {
    home = directory.resolve("home");
    try (Mien mien = GalleryFixtures.ofSamples(home)) {
      mien.recogniser();
    }
    Files.writeString(home.resolve("window.properties"), "width=900\n");
  }

  private CommandResult run(List<Object> option, Path output) {
    return mien(
        Stream.of(List.of("--home", home), option, List.of(output))
            .flatMap(List::stream)
            .toArray());
  }

  private List<String> readGallery() throws IOException {
    try (Mien mien = Mien.open(home);
        Stream<Path> files = Files.list(home)) {
      return Stream.of(
              GalleryFixtures.readContents(mien.gallery()),
              files.map(Path::toString).sorted().toList(),
              Files.readAllLines(home.resolve("window.properties")))
          .flatMap(List::stream)
          .toList();
    }
  }

  /**
   * The file by its path, by a detour, in random letter case, and through links with an accepted
   * extension.
   */
  private List<Path> createAliases(Path file, String extension, SplittableRandom random)
      throws IOException {
    String mixedCase =
        file.getFileName()
            .toString()
            .chars()
            .mapToObj(c -> Character.toString(random.nextBoolean() ? Character.toUpperCase(c) : c))
            .collect(Collectors.joining());
    var aliases =
        new ArrayList<>(
            List.of(
                file,
                home.resolve("../home").resolve(file.getFileName()),
                home.resolve(mixedCase)));
    if (Files.exists(file)) {
      aliases.add(Files.createLink(directory.resolve(random.nextLong() + extension), file));
    }
    // Windows allows symbolic links only to administrators.
    if (OperatingSystem.current() != OperatingSystem.WINDOWS) {
      aliases.add(Files.createSymbolicLink(directory.resolve(random.nextLong() + extension), file));
      aliases.add(
          Files.createSymbolicLink(directory.resolve("link" + random.nextLong()), home)
              .resolve(mixedCase));
    }
    return aliases;
  }

  @Test
  void noOptionChangesAnyFileOfTheGallery() throws IOException {
    var random = new SplittableRandom(12);
    List<String> expected = readGallery();
    for (var option : OPTIONS.entrySet()) {
      for (String name : List.of("gallery.db", "gallery.db-journal", "window.properties")) {
        for (Path alias : createAliases(home.resolve(name), option.getValue(), random)) {
          CommandResult result = run(option.getKey(), alias);

          assertThat(result.exit()).as("%s %s", option.getKey(), alias).isNotZero();
          assertThat(result.err()).doesNotContain("Exception", "Unknown option", "Unmatched");
        }
      }
    }
    assertThat(readGallery()).isEqualTo(expected);
  }

  @Test
  void eachOptionReplacesItsOwnKindOfFileAndNoOther() throws IOException {
    Path backup = directory.resolve("backup.zip");
    mien("--home", home, "export", backup);
    int count = 0;
    for (var option : OPTIONS.entrySet()) {
      for (Path original :
          option.getValue().equals(".zip")
              ? List.of(XOR)
              : List.of(XOR, backup, Path.of("sample-faces/enrol/A/1.png"))) {
        Path copy = Files.copy(original, directory.resolve(count++ + option.getValue()));

        assertThat(run(option.getKey(), copy).err()).contains("it exists, and is not");
        assertThat(copy).hasSameBinaryContentAs(original);
      }
      Path output = directory.resolve(count++ + option.getValue());
      assertThat(run(option.getKey(), output).exit()).as("%s", option).isZero();
      assertThat(run(option.getKey(), output).exit()).as("%s, again", option).isZero();
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void evaluationReportIsPrivate() throws IOException {
    Path report = directory.resolve("report.html");

    run(OPTIONS.keySet().iterator().next(), report);

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(report)))
        .isEqualTo("rw-------");
  }
}
