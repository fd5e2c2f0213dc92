package app.mien.training;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.gallery.EnrolmentSample;
import app.mien.gallery.NetworkRepository;
import app.mien.gallery.Person;
import app.mien.gallery.StoredFace;
import app.mien.math.Vectors;
import app.mien.recognition.SampleFactory;
import app.mien.recognition.TrainingOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IncrementalTrainingTest {
  private final SplittableRandom random = new SplittableRandom(5);
  private final List<EnrolmentSample> real = GalleryFixtures.loadSamples("enrol");

  @TempDir Path home;

  /** A blend of two real embeddings, so that many people are each other's neighbours. */
  private EnrolmentSample createSample() {
    EnrolmentSample first = real.get(random.nextInt(real.size()));
    float[] second = real.get(random.nextInt(real.size())).embedding();
    float[] embedding =
        Vectors.normalise(Vectors.sumScaled(first.embedding(), random.nextFloat(-1, 1), second));
    return new EnrolmentSample(
        "" + random.nextLong(),
        first.sourceSize(),
        first.jpeg(),
        first.embedder(),
        embedding,
        false);
  }

  private static Map<Long, String> readWeights(Mien mien) {
    return mien.gallery().networks().findAllWeights().stream()
        .collect(
            Collectors.toMap(
                NetworkRepository.PersonWeights::person,
                row -> SampleFactory.computeDigest(row.weights())));
  }

  private void changeAtRandom(Mien mien) {
    List<StoredFace> photos = mien.faces().findAllPhotos();
    StoredFace photo = photos.get(random.nextInt(photos.size()));
    Person owner = mien.faces().getOwner(photo);
    EnrolmentSample sample = createSample();
    switch (random.nextInt(7)) {
      case 0 -> mien.faces().removePhoto(photo.id());
      case 1 -> mien.gallery().faces().confirm(photo.id());
      case 2 ->
          mien.gallery()
              .negativeSamples()
              .add(owner, sample.embedding(), new float[0], sample.embedder());
      case 3 ->
          mien.gallery().negativeSamples().findAll().stream()
              .limit(1)
              .forEach(negative -> mien.faces().removeNegativeSample(negative.id()));
      case 4 -> mien.gallery().people().remove(owner);
      default -> mien.enrolment().addUnchecked("P" + random.nextInt(50), List.of(sample));
    }
  }

  @Test
  void anUpdateStoresTheSameWeightsAsAFullTraining() {
    try (Mien mien = Mien.open(home)) {
      mien.write(() ->
          IntStream.range(0, 100)
              .mapToObj(
                  index -> mien.enrolment().addUnchecked("P" + index % 40, List.of(createSample())))
              .toList());
      mien.recogniser();
      int trainedCount = 0;
      for (int round = 0; round < 25; round++) {
        changeAtRandom(mien);
        trainedCount += mien.training().update(new TrainingMonitor()).outcomes().size();
        Map<Long, String> incremental = readWeights(mien);
        mien.train(TrainingOptions.DEFAULT);
        assertThat(incremental).isEqualTo(readWeights(mien));
      }
      assertThat(trainedCount).isBetween(25, 25 * 20);
    }
  }
}
