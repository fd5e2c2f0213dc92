package app.mien.identity;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.math.Vectors;
import app.mien.network.EpochListener;
import app.mien.network.NetworkChoices;
import app.mien.network.Trainer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TrainingPlanTest {
  private static final FeatureSpace SPACE = SyntheticFaces.SPACE;

  private final SyntheticFaces faces = new SyntheticFaces();

  private static List<PersonNetwork> trainAll(
      List<SubjectSamples> subjects, NetworkChoices choices) {
    var plan = new TrainingPlan(SPACE, subjects, choices, List.of());
    return IntStream.range(0, subjects.size())
        .mapToObj(index ->
            PersonNetwork.read(
                ByteBuffer.wrap(plan.train(index, EpochListener.NONE).network().toBytes())))
        .toList();
  }

  private static Classifier assemble(List<PersonNetwork> parts, Strictness strictness) {
    return new Classifier(
        SPACE,
        IntStream.range(0, parts.size()).mapToObj(index -> "P" + index).toList(),
        parts,
        strictness);
  }

  private static Classifier train(SubjectSamples... subjects) {
    return assemble(trainAll(List.of(subjects), NetworkChoices.NONE), Strictness.NORMAL);
  }

  private static Decision classify(Classifier classifier, float[] face) {
    return classifier.decide(classifier.network().forward(face).outputNets());
  }

  private static long countNamed(Classifier classifier, List<float[]> probes) {
    return probes.stream()
        .filter(probe -> classify(classifier, probe).getName().isPresent())
        .count();
  }

  private List<float[]> createMarginalProbes(float[] face) {
    return IntStream.range(0, 200).mapToObj(n -> faces.perturb(face, 0.6f + n / 150f)).toList();
  }

  @ParameterizedTest
  @EnumSource(Trainer.class)
  void eachPersonGetsTheirOwnBitAndImpostorsNone(Trainer trainer) {
    List<float[]> people = Stream.generate(faces::createPerson).limit(4).toList();
    var choices = new NetworkChoices(trainer, 8, null, null, null, null);
    Classifier classifier =
        assemble(
            trainAll(people.stream().map(faces::createSubject).toList(), choices),
            Strictness.NORMAL);

    assertThat(classifier.network().hidden().getUnitCount())
        .isEqualTo(classifier.getSharedUnitCount() + 8);
    assertThat(people)
        .extracting(
            face -> classify(classifier, faces.perturb(face, 0.4f)).identity().code().toString())
        .containsExactly("1000", "0100", "0010", "0001");
    assertThat(countNamed(classifier, Stream.generate(faces::createPerson).limit(500).toList()))
        .isZero();
  }

  @Test
  void aSoleOutputAboveOneHalfIsAName() {
    float[] face = faces.createPerson();
    Classifier classifier = train(faces.createSubject(face));
    List<float[]> probes = createMarginalProbes(face);

    assertThat(countNamed(classifier, probes)).isBetween(1L, 199L);
    assertThat(probes)
        .allMatch(probe ->
            (classifier.network().predict(probe)[0] > 0.5)
                == classify(classifier, probe).getName().isPresent());
  }

  @Test
  void stricterSettingsNameFewerMarginalProbes() {
    float[] face = faces.createPerson();
    List<PersonNetwork> parts = trainAll(List.of(faces.createSubject(face)), NetworkChoices.NONE);
    List<float[]> probes = createMarginalProbes(face);

    assertThat(
            Stream.of(Strictness.STRICT, Strictness.NORMAL, Strictness.LOOSE)
                .map(level -> countNamed(assemble(parts, level), probes)))
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @Test
  void peopleWithoutPhotosDoNotRaiseTheThreshold() {
    float[] face = faces.createPerson();
    var parts = new ArrayList<>(trainAll(List.of(faces.createSubject(face)), NetworkChoices.NONE));
    float alone = classify(assemble(parts, Strictness.NORMAL), face).score();

    parts.addAll(Collections.nCopies(3000, PersonNetwork.createPlaceholder(192)));
    assertThat(classify(assemble(parts, Strictness.NORMAL), face).score()).isEqualTo(alone);

    parts.addAll(
        Collections.nCopies(
            3000,
            trainAll(List.of(faces.createSubject(faces.createPerson())), NetworkChoices.NONE)
                .getFirst()));
    assertThat(classify(assemble(parts, Strictness.NORMAL), face).score()).isLessThan(alone - 1);
  }

  @Test
  void twoNearlyEqualOutputsGiveUnknownWithBothCandidates() {
    Classifier classifier =
        train(faces.createSubject(faces.createPerson()), faces.createSubject(faces.createPerson()));

    Decision tie = classifier.decide(new float[] {8.20f, 8.34f});

    assertThat(tie.identity().code()).hasToString("00");
    assertThat(tie.identity().confidence()).isLessThan(0.5);
    assertThat(tie.candidates()).containsExactly("P1", "P0");
    assertThat(List.of(tie.getSimilarity(0), tie.getSimilarity(1)))
        .isSorted()
        .allMatch(similarity -> similarity < 0.5);
    assertThat(classifier.decide(new float[] {4, 8.34f}).getName()).contains("P1");
  }

  @ParameterizedTest
  @EnumSource(Trainer.class)
  void aNegativeSampleLosesTheNameAndThePersonKeepsIt(Trainer trainer) {
    float[] face = faces.createPerson();
    float[] twin = faces.perturb(face, 0.5f);
    List<float[]> photos = faces.createPhotos(face, 4);
    var choices = new NetworkChoices(trainer, null, null, null, null, null);
    assertThat(classify(train(faces.createSubject(photos)), twin).getName()).contains("P0");

    Classifier after =
        assemble(trainAll(List.of(faces.createSubject(photos, twin)), choices), Strictness.LOOSE);

    assertThat(countNamed(after, List.of(twin, faces.perturb(twin, 0.2f)))).isZero();
    assertThat(countNamed(after, photos)).isEqualTo(4);
    assertThat(countNamed(after, faces.createPhotos(face, 50))).isGreaterThanOrEqualTo(48);
  }

  @ParameterizedTest
  @EnumSource(Trainer.class)
  void divergentLearningRateAcceptsNoImpostors(Trainer trainer) {
    List<SubjectSamples> subjects =
        Stream.generate(() -> faces.createSubject(faces.createPerson())).limit(5).toList();
    Classifier classifier =
        assemble(
            trainAll(subjects, new NetworkChoices(trainer, 20, 100.0, 0.0, 30, null)),
            Strictness.NORMAL);

    assertThat(countNamed(classifier, Stream.generate(faces::createPerson).limit(1000).toList()))
        .isLessThanOrEqualTo(2);
  }

  @Test
  void aNewPersonChangesOnlyTheNetworksOfSimilarPeople() {
    float[] first = faces.createPerson();
    var subjects =
        new ArrayList<>(
            List.of(faces.createSubject(first), faces.createSubject(Vectors.scale(first, -1))));
    var before = new TrainingPlan(SPACE, List.copyOf(subjects), NetworkChoices.NONE, List.of());
    subjects.add(faces.createSubject(faces.perturb(first, 0.9f)));
    var after = new TrainingPlan(SPACE, subjects, NetworkChoices.NONE, List.of());

    assertThat(after.computeFingerprint(0)).isNotEqualTo(before.computeFingerprint(0));
    assertThat(after.computeFingerprint(1)).isEqualTo(before.computeFingerprint(1));
    assertThat(after.train(1, EpochListener.NONE).network().toBytes())
        .isEqualTo(before.train(1, EpochListener.NONE).network().toBytes());
  }
}
