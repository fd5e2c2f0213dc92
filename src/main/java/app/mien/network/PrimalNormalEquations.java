package app.mien.network;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;

/**
 * (J'J + damping I) d = J'r, with one unknown for each weight. J'J is summed from a few rows of J
 * at a time, so memory does not grow with the number of patterns.
 */
final class PrimalNormalEquations implements NormalEquations {
  private final Network network;
  private final Dataset dataset;
  private final PropagationState pass;
  private final int size;

  /** Rows of J that wait to be summed. Four at once make a quarter of the passes over J'J. */
  private final double[][] rows;

  /** The lower triangle of J'J. The JIT vectorises only loops whose arrays share one index. */
  private final double[][] triangle;

  PrimalNormalEquations(Network network, Dataset dataset) {
    this.network = network;
    this.dataset = dataset;
    pass = new PropagationState(network);
    size = (int) network.getWeightCount();
    rows = new double[4][size];
    triangle = new double[size][];
    Arrays.setAll(triangle, a -> new double[a + 1]);
  }

  @Override
  public void build(DMatrixRMaj matrix, DMatrixRMaj rightSide) {
    rightSide.zero();
    double[] gradient = rightSide.data;
    int pendingRows = 0;
    for (int p = 0; p < dataset.size(); p++) {
      pass.forward(dataset, p);
      for (int i = 0; i < network.getOutputCount(); i++) {
        pass.computeJacobianRow(i);
        double[] row = rows[pendingRows++];
        int at =
            writeDerivatives(network.hidden(), pass.hiddenDeltas(), dataset.getInput(p), row, 0);
        writeDerivatives(network.output(), pass.outputDeltas(), pass.hiddenOutputs(), row, at);
        double residual = dataset.getTarget(p)[i] - pass.outputs()[i];
        for (int a = 0; a < size; a++) {
          gradient[a] += residual * row[a];
        }
        if (pendingRows == rows.length) {
          sumRows();
          pendingRows = 0;
        }
      }
    }
    for (int unused = pendingRows; unused < rows.length; unused++) {
      Arrays.fill(rows[unused], 0);
    }
    sumRows();
    for (int a = 0; a < size; a++) {
      for (int b = 0; b <= a; b++) {
        matrix.unsafe_set(a, b, triangle[a][b]);
        matrix.unsafe_set(b, a, triangle[a][b]);
      }
      Arrays.fill(triangle[a], 0);
    }
  }

  /** Writes delta x for each unit's weights and bias from {@code start} on, and returns the end. */
  private static int writeDerivatives(
      Layer layer, float[] deltas, float[] inputs, double[] row, int start) {
    int at = start;
    for (int j = 0; j < deltas.length; j++) {
      double delta = deltas[j];
      int from = layer.firstInputs[j];
      int count = layer.weights[j].length;
      for (int k = 0; k < count; k++) {
        row[at + k] = delta * inputs[from + k];
      }
      row[at + count] = delta;
      at += count + 1;
    }
    return at;
  }

  private void sumRows() {
    double[] r0 = rows[0];
    double[] r1 = rows[1];
    double[] r2 = rows[2];
    double[] r3 = rows[3];
    for (int a = 0; a < size; a++) {
      double s0 = r0[a];
      double s1 = r1[a];
      double s2 = r2[a];
      double s3 = r3[a];
      if (s0 != 0 || s1 != 0 || s2 != 0 || s3 != 0) {
        double[] sums = triangle[a];
        for (int b = 0; b < sums.length; b++) {
          sums[b] += (s0 * r0[b] + s1 * r1[b]) + (s2 * r2[b] + s3 * r3[b]);
        }
      }
    }
  }

  @Override
  public void addStep(double[] solution, Network weights) {
    add(solution, add(solution, 0, weights.hidden()), weights.output());
  }

  private static int add(double[] step, int start, Layer layer) {
    int at = start;
    for (int j = 0; j < layer.getUnitCount(); j++) {
      float[] row = layer.weights[j];
      for (int k = 0; k < row.length; k++) {
        row[k] += (float) step[at++];
      }
      layer.biases[j] += (float) step[at++];
    }
    return at;
  }
}
