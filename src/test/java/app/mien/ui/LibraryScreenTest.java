package app.mien.ui;

import app.mien.SyntheticImages;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryScreenTest {
  @TempDir Path directory;

  @Test
  void scansNamesUndoesAndRemovesADirectory() {
    try (var window = new UiTestDriver(directory.resolve("home"))) {
      window
          .click("Photos")
          .setPickedFiles(SyntheticImages.sample("unseen/A"))
          .click("Choose a folder")
          .waitForText("Face in 2.png");
      window
          .enter("Who is this?", "Ada")
          .click("Name")
          .waitForText("1 person named")
          .waitForText("No face is waiting for a name");
      window.click("Undo").waitForText("0 people named").waitForText("Unnamed (1)");
      window
          .click("Folders…")
          .click("Remove…")
          .click("Remove folder")
          .waitForText("Choose a folder");
    }
  }
}
