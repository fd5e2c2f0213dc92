package app.mien.identity;

import app.mien.math.Vectors;
import java.util.Arrays;
import java.util.List;

/** Measures a person's linear template against synthetic impostors. */
final class ThresholdCalibrator {
  /** Hard negatives are mined from this many impostors. The rest, never trained on, calibrate. */
  private static final int MINING_POOL_SIZE = 1024;

  private static final int TOP_COUNT = 4;

  /** The best synthetic impostors score about this much below the level of real ones. */
  private static final float SYNTHETIC_DEFICIT = 0.03f;

  private ThresholdCalibrator() {}

  static List<FaceTemplate> mineHardNegatives(FeatureSpace space, float[] direction, int count) {
    List<FaceTemplate> pool = space.getSyntheticImpostors().subList(0, MINING_POOL_SIZE);
    return Arrays.stream(Vectors.findTopIndices(scoreAll(direction, pool), count))
        .mapToObj(pool::get)
        .toList();
  }

  /**
   * The value that {@code direction . probe - level(probe) / 2} must exceed for a name. The
   * person's half of the impostor level is the mean of two estimates: the shared units', and one
   * measured on synthetic impostors.
   */
  static float computeThreshold(
      FeatureSpace space, float[] direction, FaceTemplate centroid, List<FaceTemplate> samples) {
    List<FaceTemplate> impostors = space.getSyntheticImpostors();
    float[] scores = scoreAll(direction, impostors.subList(MINING_POOL_SIZE, impostors.size()));
    double measured =
        Arrays.stream(Vectors.findTopIndices(scores, TOP_COUNT))
            .mapToDouble(index -> scores[index])
            .average()
            .orElseThrow();
    float personLevel = (centroid.impostorLevel() / 2 + (float) measured + SYNTHETIC_DEFICIT) / 2;
    return personLevel
        + space.thresholds().match()
        + space.profile().selfSimilarity().compute(direction, samples);
  }

  private static float[] scoreAll(float[] direction, List<FaceTemplate> impostors) {
    var template = new FaceTemplate(direction, 0);
    float[] scores = new float[impostors.size()];
    for (int index = 0; index < scores.length; index++) {
      scores[index] = template.score(impostors.get(index));
    }
    return scores;
  }
}
