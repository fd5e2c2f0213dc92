package app.mien.identity;

import app.mien.math.Vectors;

/**
 * A face, or the centroid of several, prepared for comparison.
 *
 * @param vector the whitened features; the dot product of two is about their cosine
 * @param impostorLevel the cosine that the most similar unrelated faces reach with this one
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record FaceTemplate(float[] vector, float impostorLevel) {
  /**
   * The normalised similarity score: the cosine minus the mean impostor level. Unlike the cosine,
   * it has about the same impostor distribution for every age, ancestry and image quality.
   */
  public float score(FaceTemplate other) {
    return Vectors.dot(vector, other.vector) - (impostorLevel + other.impostorLevel) / 2;
  }

  /** Whether both come from one image or from adjacent frames. This is not an identity decision. */
  public boolean isNearDuplicateOf(FaceTemplate other) {
    return Vectors.dot(vector, other.vector) > SimilarityThresholds.NEAR_DUPLICATE_COSINE;
  }
}
