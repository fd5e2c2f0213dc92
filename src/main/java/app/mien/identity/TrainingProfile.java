package app.mien.identity;

import static java.util.Objects.requireNonNull;

import app.mien.math.Vectors;
import app.mien.network.NetworkChoices;
import app.mien.network.Trainer;
import app.mien.network.TrainerSettings;
import java.util.List;
import java.util.Map;

/**
 * Hyperparameters of one person's training, for one feature extractor.
 *
 * @param neighbourThreshold other people whose centroids score above this are trained against
 * @param startsFromRidge whether the first hidden unit starts as a ridge regression against those
 *     people, and not as the centroid. That removes what everyone at one camera has in common
 * @param soloIncrement raises the threshold of a gallery of one, which has nobody at the same
 *     camera to train against. It falls to 0 at {@link HardNegativeMiner#MAX_NEIGHBOURS} people
 * @param defaults each trainer's default settings
 */
public record TrainingProfile(
    float neighbourThreshold,
    boolean startsFromRidge,
    SelfSimilarityTerm selfSimilarity,
    float soloIncrement,
    Map<Trainer, TrainerSettings> defaults) {
  /**
   * Moves a person's threshold with the mean cosine between their samples and their template.
   * Samples that are very alike share lighting, as an impostor at the same camera does; varied ones
   * predict that new photos will score lower too.
   */
  record SelfSimilarityTerm(float slope, float reference, float min, float max) {
    float compute(float[] direction, List<FaceTemplate> samples) {
      double mean =
          samples.stream()
              .mapToDouble(sample -> Vectors.dot(direction, sample.vector()))
              .average()
              .orElseThrow();
      return Math.clamp(slope * ((float) mean - reference), min, max);
    }
  }

  /** {@code choices}, with the chosen trainer's defaults for the rest. */
  public TrainerSettings resolveSettings(NetworkChoices choices) {
    return choices.toSettings(requireNonNull(defaults.get(choices.getTrainerOrDefault())));
  }
}
