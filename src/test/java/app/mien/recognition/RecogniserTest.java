package app.mien.recognition;

import static app.mien.SyntheticImages.createRow;
import static app.mien.SyntheticImages.sample;
import static app.mien.SyntheticImages.toPhoto;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.Mien;
import app.mien.identity.Evaluation;
import app.mien.network.Network;
import app.mien.network.NetworkChoices;
import app.mien.network.Trainer;
import app.mien.training.TrainingMonitor;
import app.mien.vision.FeatureKind;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RecogniserTest {
  private Mien mien;

  @BeforeEach
  void enrolTheSamples(@TempDir Path home) {
    mien = Mien.open(home);
    mien.enrol(sample("enrol"));
  }

  @AfterEach
  void close() {
    mien.close();
  }

  private List<String> identify(String... photos) {
    return mien.identify(toPhoto(createRow(photos))).stream()
        .map(f -> f.identity().label())
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "EMBEDDING, 32, BATCH", "EMBEDDING, 32, ONLINE", "EMBEDDING, 32, LM", "PIXELS, 32, BATCH",
    "PIXELS, 32, ONLINE", "PIXELS, 32, LM", "PIXELS, 20, BATCH", "PIXELS, 48, BATCH"
  })
  void unseenPhotosAreNamedAndStrangersAreNot(FeatureKind features, int size, Trainer trainer) {
    var choices = new NetworkChoices(trainer, null, null, null, null, null);
    mien.train(new TrainingOptions(features, size, TrainingOptions.DEFAULT.strictness(), choices));
    Evaluation result = mien.evaluate(sample("unseen"), sample("strangers"));

    assertThat(result.rankOne()).isEqualTo(1);
    assertThat(result.namedRight()).isGreaterThan(0.9);
    assertThat(result.strangersNamed()).isZero();
  }

  @Test
  void differentFacesInOnePictureNeverShareAName() {
    mien.merge("B", "A");

    assertThat(identify("unseen/A/2.png")).containsExactly("A");
    assertThat(identify("enrol/B/3.png")).containsExactly("A");
    assertThat(identify("unseen/A/2.png", "enrol/B/3.png"))
        .containsExactlyInAnyOrder("A", "Unknown");
  }

  @Test
  void twoNamesForOneFaceGiveUnknownWithBothCandidates() {
    mien.enrol("A again", List.of(sample("enrol/A")));

    Identification face = mien.identify(sample("unseen/A/2.png")).getFirst();

    assertThat(face.identity().label()).isEqualTo("Unknown");
    assertThat(face.candidates()).containsExactlyInAnyOrder("A", "A again");
  }

  @ParameterizedTest
  @EnumSource(FeatureKind.class)
  void aCollageMayShowOnePersonTwice(FeatureKind features) {
    mien.train(TrainingOptions.DEFAULT.withFeatures(features));
    assertThat(identify("unseen/A/2.png", "strangers/1.png", "unseen/A/4.png"))
        .containsExactly("A", "Unknown", "A");
  }

  @Test
  void addingOnePersonGivesTheNetworkOfAFullTraining() {
    mien.recogniser();
    mien.enrol("E", List.of(sample("strangers/1.png")));
    assertThat(mien.training().update(new TrainingMonitor()).outcomes()).hasSizeLessThan(5);
    Network updated = mien.recogniser().classifier().network();

    mien.train(TrainingOptions.DEFAULT);
    assertThat(mien.recogniser().classifier().network()).isEqualTo(updated);
  }

  @Test
  void aCancelledTrainingChangesNothing() {
    Recogniser before = mien.recogniser();
    var monitor = new TrainingMonitor();
    monitor.cancel();

    assertThatThrownBy(() ->
            mien.training()
                .retrain(TrainingOptions.DEFAULT.withFeatures(FeatureKind.PIXELS), monitor))
        .isInstanceOf(CancellationException.class);
    assertThat(mien.recogniser()).isSameAs(before);
  }

  @Test
  void theErrorCurveFallsAsTheNetworkLearns() {
    var monitor = new TrainingMonitor();
    mien.training().retrain(TrainingOptions.DEFAULT.withFeatures(FeatureKind.PIXELS), monitor);
    double[] curve = monitor.getErrorCurve();

    assertThat(curve[curve.length - 1]).isLessThan(0.9 * curve[0]);
  }

  @Test
  void heldOutPhotosAreScoredForEachPerson() {
    assertThat(mien.training().validate(TrainingOptions.DEFAULT, new TrainingMonitor()))
        .extracting(r -> r.person().name() + " " + r.right() + "/" + r.tested())
        .containsExactly("A 1/1", "B 1/1", "C 1/1", "D 1/1");
  }
}
