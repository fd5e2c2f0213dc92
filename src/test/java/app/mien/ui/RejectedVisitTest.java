package app.mien.ui;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.Mien;
import app.mien.SyntheticImages;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RejectedVisitTest {
  @Test
  void notThisPersonOffersToRemoveTheLoggedVisitAndCanBeUndone(@TempDir Path directory) {
    Path home = directory.resolve("gallery");
    try (Mien mien = Mien.open(home)) {
      mien.enrol("A", List.of(SyntheticImages.sample("enrol/B/9.png")));
      mien.attendance().setLogging(true);
      try (var user =
          new UiTestDriver(
              home, UiTestDriver.video(directory.resolve("camera.mp4"), "unseen/B/6.png"), false)) {
        user.waitUntil(
            "a logged visit",
            () ->
                !mien.attendance()
                    .findVisits(Instant.EPOCH, Instant.now().plusSeconds(60), "A")
                    .isEmpty());
        user.click("Face: A")
            .click("Not this person")
            .waitForText("Correct the attendance of A?")
            .press(KeyCode.ESCAPE);
        user.waitForText("Face: Unknown").click("Undo").waitForText("Face: A");
        assertThat(mien.faces().getDetails(mien.people().getFirst()).negativeSamples()).isEmpty();
      }
    }
  }
}
