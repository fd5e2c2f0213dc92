package app.mien.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.media.Cameras;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorCommandTest {
  @TempDir Path directory;

  /** Running the command would switch a developer's own camera on. */
  @BeforeAll
  static void requireNoCamera() {
    assumeTrue(Cameras.list().isEmpty(), "this computer has a camera");
  }

  @Test
  void reportsLibrariesAndCountsButNoName() {
    try (Mien mien = GalleryFixtures.ofSamples(directory)) {
      mien.rename("A", "Private Name");
    }
    CommandResult result = CommandResult.mien("--home", directory, "doctor");
    assertThat(result.exit()).as(result.out()).isZero();
    assertThat(result.out())
        .containsPattern(
            "OpenCV +4\\S+, loads\\RFFmpeg +\\d\\S+, loads\\RONNX Runtime +\\d\\S+, loads\\RSQLite +loads")
        .contains("people: 4, photos: 20", "none found")
        .doesNotContain("Private");
  }

  @Test
  void createsNoGallery() {
    assertThat(CommandResult.mien("--home", directory, "doctor").out()).contains("not created yet");
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void aCorruptGalleryFailsWithoutHidingTheOtherChecks() throws IOException {
    Files.writeString(directory.resolve("gallery.db"), "not a database".repeat(100));
    CommandResult result = CommandResult.mien("--home", directory, "doctor");
    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.out()).containsPattern("Gallery +FAILED").contains("Cameras");
  }
}
