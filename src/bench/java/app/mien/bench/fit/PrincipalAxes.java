package app.mien.bench.fit;

import app.mien.math.Vectors;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/** The leading eigenvectors of a second-moment matrix, with their eigenvalues, largest first. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record PrincipalAxes(float[][] axes, float[] variances) {
  /** {@code deviations} must have their mean subtracted already. */
  static PrincipalAxes fit(List<float[]> deviations, int count) {
    int dimension = deviations.getFirst().length;
    var covariance = new DMatrixRMaj(dimension, dimension);
    IntStream.range(0, dimension)
        .parallel()
        .forEach(row -> {
          float[] sum = new float[dimension];
          deviations.forEach(
              vector -> Vectors.addScaled(sum, vector[row] / deviations.size(), vector));
          for (int column = 0; column <= row; column++) {
            covariance.set(row, column, sum[column]);
            covariance.set(column, row, sum[column]);
          }
        });
    var eigen = DecompositionFactory_DDRM.eig(dimension, true, true);
    if (!eigen.decompose(covariance)) {
      throw new IllegalStateException("Eigendecomposition failed for dimension " + dimension);
    }
    float[] eigenvalues = new float[dimension];
    for (int k = 0; k < dimension; k++) {
      eigenvalues[k] = (float) Math.max(0, eigen.getEigenvalue(k).real);
    }
    int[] order = Vectors.findTopIndices(eigenvalues, count);
    var result = new PrincipalAxes(new float[count][dimension], new float[count]);
    for (int k = 0; k < count; k++) {
      result.variances[k] = eigenvalues[order[k]];
      for (int n = 0; n < dimension; n++) {
        result.axes[k][n] = (float) eigen.getEigenVector(order[k]).get(n);
      }
    }
    return result;
  }
}
