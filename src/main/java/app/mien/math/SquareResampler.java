package app.mien.math;

/**
 * A linear map from a square image of {@code sourceSize} pixels a side to one of {@code
 * targetSize}, both row-major. It averages by area and preserves the norm of a smooth image, so the
 * map with the sizes exchanged is its transpose.
 */
public record SquareResampler(int sourceSize, int targetSize) {
  public float[] apply(float[] image) {
    return sourceSize == targetSize
        ? image
        : resampleRowsAndTranspose(resampleRowsAndTranspose(image));
  }

  public SquareResampler transpose() {
    return new SquareResampler(targetSize, sourceSize);
  }

  private float[] resampleRowsAndTranspose(float[] image) {
    int rowCount = image.length / sourceSize;
    float[] result = new float[targetSize * rowCount];
    int length = sourceSize * targetSize;
    float unitWeight = (float) (1 / Math.sqrt(length));
    // On a common grid of `length` cells, each run lies in one source and one target pixel.
    for (int start = 0, end; start < length; start = end) {
      int source = start / targetSize;
      int target = start / sourceSize;
      end = Math.min((source + 1) * targetSize, (target + 1) * sourceSize);
      for (int row = 0; row < rowCount; row++) {
        result[target * rowCount + row] +=
            (end - start) * unitWeight * image[row * sourceSize + source];
      }
    }
    return result;
  }
}
