package app.mien.identity;

import app.mien.math.Vectors;
import java.util.List;
import java.util.stream.Stream;

/** Embeddings of people who do not exist, distributed like the impostor model's background. */
public final class SyntheticEmbeddings {
  /** Beyond the indices that training draws. */
  private static final int FIRST_INDEX = 1_000_000;

  /** Gives a cosine of about 0.8 between a photo and its person. */
  private static final float NOISE = 0.75f;

  private final ImpostorModel model = FeatureSpace.createEmbeddingSpace().getModel();
  private int nextIndex = FIRST_INDEX;

  /** The embeddings of {@code photoCount} photos of one new person. */
  public List<float[]> createPerson(int photoCount) {
    float[] face = sample();
    return Stream.generate(() -> Vectors.normalise(Vectors.sumScaled(sample(), -1, sample())))
        .limit(photoCount)
        .map(noise -> unwhiten(Vectors.normalise(Vectors.sumScaled(face, NOISE, noise))))
        .toList();
  }

  private float[] sample() {
    return model.sampleImpostor(nextIndex++).vector();
  }

  private float[] unwhiten(float[] vector) {
    Whitening whitening = model.whitening();
    float[] features = vector.clone();
    for (int index = 0; index < whitening.axes().length; index++) {
      float[] axis = whitening.axes()[index];
      float shrinkage = whitening.shrinkage()[index];
      Vectors.addScaled(features, Vectors.dot(vector, axis) * shrinkage / (1 - shrinkage), axis);
    }
    return Vectors.sumScaled(whitening.mean(), 1 / whitening.gain(), features);
  }
}
