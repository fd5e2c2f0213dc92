package app.mien.ui.inspector;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import app.mien.SyntheticImages;
import app.mien.recognition.TrainingOptions;
import app.mien.ui.model.FxToolkit;
import app.mien.ui.model.ModelFixture;
import app.mien.vision.FeatureKind;
import java.nio.file.Path;
import java.util.List;
import javafx.beans.property.SimpleObjectProperty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectorModelTest {
  @Test
  void theTraceLabelsHiddenUnitsAndFollowsTheNetwork(@TempDir Path home) {
    try (var fixture = new ModelFixture(home, "A", "B")) {
      var model = new InspectorModel(fixture.gallery, new SimpleObjectProperty<>());
      FxToolkit.run(() -> {
        model.setActive(true);
        model.openPhoto(SyntheticImages.sample("unseen/B/2.png"));
      });
      FxToolkit.waitUntil(() -> model.trace.get() != null);
      InferenceTrace trace = requireNonNull(model.trace.get());
      List<InferenceTrace.PersonActivations> people = trace.findStrongestPeople();
      assertThat(trace.grey()).isNull();
      assertThat(trace.getSharedActivations()).hasSize(128);
      assertThat(people)
          .map(person -> person.name() + " " + (person.output() > 0.5))
          .containsExactly("A false", "B true");
      assertThat(people.getLast().hidden()[0]).isGreaterThan(people.getFirst().hidden()[0]);

      fixture.other.train(TrainingOptions.DEFAULT.withFeatures(FeatureKind.PIXELS));
      FxToolkit.waitUntil(() -> requireNonNull(model.trace.get()).grey() != null);
    }
  }
}
