package app.mien.training;

import app.mien.identity.FaceTemplate;
import app.mien.math.Vectors;
import java.util.List;

/**
 * What training found out about one person's photos.
 *
 * @param usedCount the photos that it uses
 * @param outlierCount the unconfirmed photos that seem to show someone else
 * @param meanCosine between two of the used photos' templates; 0 if there is only one
 */
public record PhotoStatistics(int usedCount, int outlierCount, float meanCosine) {
  /** Fewer photos than this miss noticeably more faces; see docs/accuracy.md. */
  public static final int ADVISED_COUNT = 3;

  /** Photos of one session are mostly above this, and photos from different days are below. */
  private static final float ONE_SESSION_COSINE = 0.85f;

  /** Above this, the photos are copies or a burst, and count as little more than one. */
  private static final float NEAR_DUPLICATE_COSINE = 0.95f;

  public boolean isTooFew() {
    return usedCount < ADVISED_COUNT;
  }

  public boolean isTooSimilar() {
    return meanCosine > NEAR_DUPLICATE_COSINE;
  }

  public boolean isFromOneSession() {
    return meanCosine > ONE_SESSION_COSINE;
  }

  static PhotoStatistics of(List<FaceTemplate> used, int outlierCount) {
    List<float[]> vectors =
        used.stream().map(template -> Vectors.normalise(template.vector())).toList();
    float[] mean = Vectors.mean(vectors);
    int count = vectors.size();
    return new PhotoStatistics(
        count, outlierCount, count < 2 ? 0 : (count * Vectors.dot(mean, mean) - 1) / (count - 1));
  }
}
