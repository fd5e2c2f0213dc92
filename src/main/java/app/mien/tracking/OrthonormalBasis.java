package app.mien.tracking;

import app.mien.math.Vectors;
import java.util.ArrayList;
import java.util.List;

/** An orthonormal basis that grows by modified Gram-Schmidt, for least squares. */
final class OrthonormalBasis {
  private final List<float[]> vectors = new ArrayList<>();

  /** For each basis vector, its coefficients on the columns that were added. */
  private final List<float[]> coefficients = new ArrayList<>();

  private final int maxColumnCount;

  OrthonormalBasis(int maxColumnCount) {
    this.maxColumnCount = maxColumnCount;
  }

  /** Adds a column, which is overwritten. */
  void add(float[] column) {
    float[] combination = Vectors.scale(removeProjection(column, vectors.size()), -1);
    combination[vectors.size()] = 1;
    float norm = (float) Math.sqrt(Vectors.dot(column, column));
    // A column in the span of the others becomes zero.
    float factor = norm < 1e-4 ? 0 : 1 / norm;
    vectors.add(Vectors.scale(column, factor));
    coefficients.add(Vectors.scale(combination, factor));
  }

  /**
   * Subtracts from {@code vector} its least-squares fit by the first {@code columnCount} columns.
   *
   * @return the fit's coefficient for each column
   */
  float[] removeProjection(float[] vector, int columnCount) {
    var fit = new float[maxColumnCount];
    for (int index = 0; index < columnCount; index++) {
      float projection = Vectors.dot(vector, vectors.get(index));
      Vectors.addScaled(vector, -projection, vectors.get(index));
      Vectors.addScaled(fit, projection, coefficients.get(index));
    }
    return fit;
  }
}
