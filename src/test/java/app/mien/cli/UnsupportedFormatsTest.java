package app.mien.cli;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.GalleryFixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnsupportedFormatsTest {
  @TempDir Path directory;

  @Test
  void identifyAndEvaluatePrintOneLineForSkippedFormats() throws IOException {
    Path home = directory.resolve("home");
    GalleryFixtures.ofSamples(home).close();
    Path photos = Files.createDirectories(directory.resolve("photos/A"));
    Files.copy(Path.of("sample-faces/unseen/A/2.png"), photos.resolve("2.png"));
    Files.write(photos.resolve("3.jxl"), new byte[] {-1, 10, 0});
    Files.write(photos.resolve("4.dng"), new byte[8]);
    for (CommandResult result :
        List.of(
            CommandResult.mien("--home", home, "identify", photos),
            CommandResult.mien("--home", home, "evaluate", "--known", photos.getParent()))) {
      assertThat(result.exit()).isZero();
      assertThat(result.err()).containsOnlyOnce("Skipped 1 JPEG XL file, 1 camera raw file.");
    }
  }
}
