package app.mien.identity;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.PublicData;
import app.mien.media.MediaFileScanner;
import app.mien.media.Photo;
import app.mien.network.EpochListener;
import app.mien.network.Layer;
import app.mien.network.Network;
import app.mien.network.NetworkChoices;
import app.mien.vision.FaceDetectionPipeline;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Back-propagation is what rejects strangers: without it, the cohort targets are missed. */
@Tag("data")
class AblationTest {
  private static final FeatureSpace TRAINED = FeatureSpace.createEmbeddingSpace();

  private static List<float[]> embed(Path directory) {
    return MediaFileScanner.findPhotos(directory).parallelStream()
        .flatMap(file ->
            FaceDetectionPipeline.STANDARD.find(Photo.read(file)).stream()
                .max(Comparator.comparingDouble(face -> face.box().area()))
                .stream())
        .map(face -> TRAINED.extractor().extract(face.crop()))
        .toList();
  }

  /** The shared units as they are before training, predicting the mean level of LFW faces. */
  private static FeatureSpace createUntrainedSpace() {
    ImpostorModel model = TRAINED.getModel();
    Layer hidden = Network.createRandom(192, 128, 1, 1).hidden();
    float meanLevel =
        (float)
            embed(PublicData.resolve("lfw-100/enrol")).stream()
                .mapToDouble(model::computeLevel)
                .average()
                .orElseThrow();
    var network = new Network(hidden, new Layer(new float[1][128], new float[] {meanLevel}));
    return TRAINED.withModel(new ImpostorModel(model.whitening(), network, model.components()));
  }

  private static double measureImpostorRate(
      FeatureSpace space, NetworkChoices choices, List<float[]> enrolled, List<float[]> impostors) {
    List<SubjectSamples> subjects =
        IntStream.range(0, enrolled.size())
            .mapToObj(index ->
                new SubjectSamples(space, index, List.of(List.of(enrolled.get(index))), List.of()))
            .toList();
    var plan = new TrainingPlan(space, subjects, choices, List.of());
    var classifier =
        new Classifier(
            space,
            Collections.nCopies(subjects.size(), "someone"),
            IntStream.range(0, subjects.size())
                .mapToObj(index -> plan.train(index, EpochListener.NONE).network())
                .toList(),
            Strictness.NORMAL);
    return impostors.stream()
        .mapToDouble(face ->
            classifier.decide(classifier.network().forward(face).outputNets()).getName().isPresent()
                ? 1
                : 0)
        .average()
        .orElseThrow();
  }

  @Test
  void withoutBackPropagationTheWorstCohortMissesItsTarget() {
    List<float[]> enrolled = embed(PublicData.resolve("fairface/cohorts/age-0-2/enrol"));
    List<float[]> impostors = embed(PublicData.resolve("fairface/cohorts/age-0-2/strangers"));
    var noLearning = new NetworkChoices(null, null, 1e-30, null, 1, null);
    FeatureSpace untrained = createUntrainedSpace();

    double full = measureImpostorRate(TRAINED, NetworkChoices.NONE, enrolled, impostors);
    double sharedOnly = measureImpostorRate(TRAINED, noLearning, enrolled, impostors);
    double galleryOnly = measureImpostorRate(untrained, NetworkChoices.NONE, enrolled, impostors);
    double none = measureImpostorRate(untrained, noLearning, enrolled, impostors);
    System.out.printf(
        "Ablation: both %.4f, shared only %.4f, gallery only %.4f, none %.4f%n",
        full, sharedOnly, galleryOnly, none);

    assertThat(full).isLessThanOrEqualTo(0.01);
    assertThat(none).isGreaterThan(0.05);
  }
}
