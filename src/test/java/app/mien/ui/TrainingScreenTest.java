package app.mien.ui;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.Mien;
import app.mien.SyntheticImages;
import app.mien.recognition.TrainingOptions;
import java.nio.file.Path;
import javafx.scene.chart.LineChart;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrainingScreenTest {
  @TempDir Path directory;

  private Path home() {
    return directory.resolve("gallery");
  }

  @ParameterizedTest
  @CsvSource({"embedding, lm, 192, 192 values", "pixels, online, 1024, 32 × 32 values"})
  void theChosenOptionsAreTrainedTestedAndShownInside(
      String features, String trainer, int inputs, String vector) {
    try (var user = new UiTestDriver(UiTestDriver.gallery(home(), "A", "B"));
        Mien gallery = Mien.open(home())) {
      user.click("Training")
          .enter("Features", features)
          .enter("Trainer", trainer)
          .enter("Hidden units", "4")
          .enter("Error goal", "0,02")
          .click("Train and compare");
      user.waitForText("Tested on 2 photos").waitForText("Named wrong");
      assertThat(gallery.training().getOptions()).isEqualTo(TrainingOptions.DEFAULT);
      user.click("Keep")
          .waitForText("Trained a " + inputs + (inputs == 192 ? "-132" : "-36") + "-2 network");
      assertThat(gallery.training().getOptions().network().getTrainerOrDefault())
          .hasToString(trainer);
      assertThat(gallery.training().getOptions().network().goal()).isEqualTo(0.02);
      user.click("Inside")
          .setPickedFiles(SyntheticImages.sample("enrol/B/1.png"))
          .click("Open a photo")
          .waitForText(vector)
          .waitForText(inputs == 192 ? "4  Shared units" : "3  Grey")
          .waitForText("4 hidden units")
          .waitForText("Confidence");
    }
  }

  @Test
  void theOldNetworkAnswersDuringTrainingAndOutlivesCancel() {
    Path camera = UiTestDriver.video(directory.resolve("camera.mp4"), "unseen/A/2.png");
    try (var user = new UiTestDriver(UiTestDriver.gallery(home(), "A"), camera, false);
        Mien gallery = Mien.open(home())) {
      user.click("Training")
          .enter("Error goal", "0")
          .enter("Most epochs", "100000000")
          .click("Train and compare");
      user.waitUntil(
          "a curve",
          () ->
              user.stage().getScene().lookup(".chart") instanceof LineChart<?, ?> chart
                  && chart.getData().getFirst().getData().size() > 100);
      user.click("Live").waitForText("In view: A");
      user.click("Training").click("Cancel").waitForText("Cancelled");
      assertThat(gallery.training().getOptions()).isEqualTo(TrainingOptions.DEFAULT);
    }
  }
}
