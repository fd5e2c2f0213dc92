package app.mien.identity;

import app.mien.math.Vectors;

/**
 * The linear map from features to the space in which they are compared: subtract {@code mean}, then
 * shrink each of the orthonormal {@code axes}, along which one person's photos vary most.
 *
 * @param shrinkage for each axis, the fraction of the component that is removed
 * @param gain scales the result to a mean norm of 1
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Whitening(float[] mean, float[][] axes, float[] shrinkage, float gain) {
  public float[] apply(float[] features) {
    return applyLinearPart(Vectors.sumScaled(features, -1, mean));
  }

  /**
   * The matrix is symmetric, so this also maps weights on whitened inputs to weights on features.
   */
  float[] applyLinearPart(float[] vector) {
    float[] result = Vectors.scale(vector, gain);
    for (int k = 0; k < axes.length; k++) {
      Vectors.addScaled(result, -gain * shrinkage[k] * Vectors.dot(vector, axes[k]), axes[k]);
    }
    return result;
  }
}
