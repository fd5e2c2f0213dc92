package app.mien.cli;

import static app.mien.SyntheticImages.sample;
import static app.mien.cli.CommandResult.mien;
import static org.assertj.core.api.Assertions.assertThat;

import app.mien.GalleryFixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ExportImportCommandsTest {
  @TempDir Path directory;
  private Path home;
  private Path file;

  @BeforeEach
  void enrolTheSamples() {
    home = directory.resolve("home");
    file = directory.resolve("é 한.zip");
    GalleryFixtures.ofSamples(home).close();
  }

  @Test
  void anImportedGalleryIdentifiesAsTheExportedOneDid() {
    Path other = directory.resolve("other");

    assertThat(mien("--home", home, "export", file).out()).contains("4 people, 20 photos");
    assertThat(mien("--home", other, "import", file).out()).contains("Added 4 people, 20 photos");

    assertThat(mien("--home", other, "identify", "--json", sample("unseen/B")).json())
        .hasSize(3)
        .isEqualTo(mien("--home", home, "identify", "--json", sample("unseen/B")).json());
    assertThat(mien("--home", other, "import", file).out()).contains("Nothing in");
  }

  @Test
  void aFileIsReplacedOnlyWithForceAndNeverByAnEmptyGallery() throws IOException {
    mien("--home", home, "export", file);
    byte[] old = Files.readAllBytes(file);

    assertThat(mien("--home", home, "export", file).err()).contains("--force");
    assertThat(mien("--home", home, "export", "--network", file).exit()).isEqualTo(1);
    assertThat(mien("--home", directory.resolve("typo"), "export", "-f", file).exit()).isEqualTo(1);
    assertThat(file).hasBinaryContent(old);

    assertThat(mien("--home", home, "export", "--force", file).exit()).isZero();
    assertThat(mien("--home", home, "import", file).exit()).isZero();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void onlyTheUserCanReadAGalleryAndItsExports() throws IOException {
    Path network = directory.resolve("network.json");
    mien("--home", home, "export", file);
    mien("--home", home, "export", "--network", network);

    for (Path path : new Path[] {file, network, home, home.resolve("gallery.db")}) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
          .endsWith("------");
    }
  }

  @Test
  void netPredictRunsTheExportedNetwork() throws IOException {
    Path network = directory.resolve("network.json");
    Path table =
        Files.write(
            directory.resolve("faces.csv"),
            Stream.of("unseen/A/2.png", "unseen/D/4.png", "strangers/1.png")
                .map(photo ->
                    Arrays.toString(GalleryFixtures.loadSamples(photo).getFirst().embedding()))
                .map(row -> row.replaceAll("[\\[\\] ]", ""))
                .toList());

    mien("--home", home, "export", "--network", network);

    assertThat(mien("net", "predict", network, table, "--json").json())
        .map(row -> row.get("code").asString())
        .containsExactly("1000", "0001", "0000");
  }
}
