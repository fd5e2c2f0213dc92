package app.mien.ui.training;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import app.mien.GalleryFixtures;
import app.mien.gallery.Person;
import app.mien.recognition.Recogniser;
import app.mien.recognition.TrainingOptions;
import app.mien.training.HoldOutResult;
import app.mien.ui.model.FxToolkit;
import app.mien.ui.model.ModelFixture;
import app.mien.vision.FeatureKind;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrainingModelTest {
  @TempDir Path home;

  private static TrainingModel comparePixels(ModelFixture fixture) {
    var model = FxToolkit.call(() -> new TrainingModel(fixture.gallery));
    FxToolkit.run(() -> {
      model.options.features.set(FeatureKind.PIXELS);
      model.compare();
    });
    FxToolkit.waitUntil(() -> model.comparison.get() != null);
    return model;
  }

  @Test
  void tryingAndDiscardingOptionsStoresNothing() {
    try (var fixture = new ModelFixture(home, "A", "B")) {
      Recogniser before = fixture.other.recogniser();
      TrainingModel model = comparePixels(fixture);
      assertThat(requireNonNull(model.comparison.get()).getTrials())
          .map(trial -> trial.options().features())
          .containsExactly(FeatureKind.EMBEDDING, FeatureKind.PIXELS);

      FxToolkit.run(model::discard);
      assertThat(model.options.features.get()).isEqualTo(FeatureKind.EMBEDDING);
      assertThat(requireNonNull(model.comparison.get()).candidate()).isNull();
      assertThat(fixture.other.recogniser()).isSameAs(before);
    }
  }

  @Test
  void keptOptionsAreInUseUntilAChangeOutdatesTheirResults() {
    try (var fixture = new ModelFixture(home, "A", "B")) {
      TrainingModel model = comparePixels(fixture);
      FxToolkit.run(model::keep);
      FxToolkit.waitUntil(() -> model.status.get().startsWith("Trained a 1024-34-2 network"));
      assertThat(fixture.other.training().getOptions().features()).isEqualTo(FeatureKind.PIXELS);
      assertThat(requireNonNull(model.comparison.get()).getTrials())
          .map(trial -> trial.options().features())
          .containsExactly(FeatureKind.PIXELS);

      fixture.other.enrolment().addUnchecked("C", GalleryFixtures.loadSamples("enrol/C"));
      FxToolkit.waitUntil(() ->
          TrainingModel.formatSummary(fixture.gallery.snapshot().get())
              .startsWith("In use: 1024-35-3 network"));
      assertThat(model.comparison.get()).isNull();
      assertThat(model.status.get()).contains("automatic retraining");
    }
  }

  @ParameterizedTest
  @CsvSource({"4, 0, better", "3, 0, equally well", "2, 0, worse", "4, 1, worse"})
  void aWrongNameOutweighsRightOnes(int rightCount, int wrongCount, String expected) {
    var person = new Person(1, "A", 20, "A", null, null, false);
    var comparison =
        new Comparison(
            List.of(person),
            new Comparison.Trial(
                TrainingOptions.DEFAULT, List.of(new HoldOutResult(person, 5, 3, 0))),
            new Comparison.Trial(
                TrainingOptions.DEFAULT,
                List.of(new HoldOutResult(person, 5, rightCount, wrongCount))));
    assertThat(comparison.formatVerdict()).startsWith("The new options do " + expected);
  }

  @ParameterizedTest
  @CsvSource({"fast, '', must be a number", "-1, '', must be above 0", "'', 9000, too many"})
  void anInvalidOptionIsExplained(String rate, String hiddenUnits, String expected) {
    try (var fixture = new ModelFixture(home, "A")) {
      var model = FxToolkit.call(() -> new TrainingModel(fixture.gallery));
      FxToolkit.run(() -> {
        model.options.rate.set(rate);
        model.options.hiddenUnits.set(hiddenUnits);
        model.compare();
      });
      FxToolkit.waitUntil(() -> !model.error.get().isEmpty());
      assertThat(model.error.get()).contains(expected);
    }
  }
}
