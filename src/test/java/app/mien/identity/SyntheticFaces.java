package app.mien.identity;

import app.mien.math.Vectors;
import java.util.List;
import java.util.stream.Stream;

/** Synthetic embeddings: a person is a synthetic impostor, and a photo lies near it. */
final class SyntheticFaces {
  static final FeatureSpace SPACE = FeatureSpace.createEmbeddingSpace();

  /** Beyond the indices that training draws. */
  private int nextIndex = 1_000_000;

  private long nextPersonId;

  float[] createPerson() {
    return SPACE.getModel().sampleImpostor(nextIndex++).vector();
  }

  /** A vector whose cosine with {@code face} is about {@code 1 / hypot(1, distance)}. */
  float[] perturb(float[] face, float distance) {
    float[] noise = Vectors.sumScaled(createPerson(), -1, createPerson());
    noise = Vectors.normalise(Vectors.sumScaled(noise, -Vectors.dot(noise, face), face));
    return Vectors.normalise(Vectors.sumScaled(face, distance, noise));
  }

  List<float[]> createPhotos(float[] face, int count) {
    return Stream.generate(() -> perturb(face, 0.4f)).limit(count).toList();
  }

  SubjectSamples createSubject(List<float[]> photos, float[]... negatives) {
    return new SubjectSamples(SPACE, nextPersonId++, List.of(photos), List.of(negatives));
  }

  SubjectSamples createSubject(float[] face) {
    return createSubject(createPhotos(face, 4));
  }
}
