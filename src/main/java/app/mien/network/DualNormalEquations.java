package app.mien.network;

import app.mien.math.Vectors;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;

/**
 * (JJ' + damping I) a = r and d = J'a, with one unknown for each output of each pattern.
 *
 * <p>J is never formed. A layer's part of a row of J is every delta times every input, so the dot
 * product of two rows is that of their deltas times that of their inputs. The hidden layer's inputs
 * are the patterns, whose dot products are the same at every step. It must be fully connected.
 */
final class DualNormalEquations implements NormalEquations {
  private final Network network;
  private final Dataset dataset;
  private final PropagationState pass;
  private final int outputs;

  /** For patterns q up to p, x_p . x_q + 1, where the 1 is the bias's input. */
  private final float[][] inputProducts;

  private final float[][] hiddenOutputs;

  /** For residual n = pattern * outputs + output, the output's slope in its own net input. */
  private final float[] outputSlopes;

  /** For residual n, the output's slope in each hidden unit's net input. */
  private final float[][] hiddenSlopes;

  DualNormalEquations(Network network, Dataset dataset) {
    this.network = network;
    this.dataset = dataset;
    pass = new PropagationState(network);
    outputs = network.getOutputCount();
    inputProducts = new float[dataset.size()][];
    for (int p = 0; p < dataset.size(); p++) {
      inputProducts[p] = new float[p + 1];
      for (int q = 0; q <= p; q++) {
        inputProducts[p][q] = Vectors.dot(dataset.getInput(p), dataset.getInput(q)) + 1;
      }
    }
    hiddenOutputs = new float[dataset.size()][];
    outputSlopes = new float[dataset.size() * outputs];
    hiddenSlopes = new float[outputSlopes.length][];
  }

  @Override
  public void build(DMatrixRMaj matrix, DMatrixRMaj rightSide) {
    for (int p = 0, n = 0; p < dataset.size(); p++) {
      pass.forward(dataset, p);
      hiddenOutputs[p] = pass.hiddenOutputs().clone();
      for (int i = 0; i < outputs; i++, n++) {
        pass.computeJacobianRow(i);
        outputSlopes[n] = pass.outputDeltas()[i];
        hiddenSlopes[n] = pass.hiddenDeltas().clone();
        rightSide.set(n, dataset.getTarget(p)[i] - pass.outputs()[i]);
        fillRow(matrix, p, i);
      }
    }
  }

  /** The dot products of one row of J with itself and with every row before it. */
  private void fillRow(DMatrixRMaj matrix, int p, int i) {
    int n = p * outputs + i;
    int from = network.output().firstInputs[i];
    int to = from + network.output().weights[i].length;
    for (int q = 0, m = 0; q <= p; q++) {
      for (int other = 0; other < outputs && m <= n; other++, m++) {
        double product = inputProducts[p][q] * dot(hiddenSlopes[n], hiddenSlopes[m], from, to);
        if (other == i) {
          double inputs = dot(hiddenOutputs[p], hiddenOutputs[q], from, to) + 1;
          product += inputs * outputSlopes[n] * outputSlopes[m];
        }
        matrix.unsafe_set(n, m, product);
        matrix.unsafe_set(m, n, product);
      }
    }
  }

  /** In double precision, since rounding here is what keeps the damping from falling. */
  private static double dot(float[] a, float[] b, int from, int to) {
    double sum = 0;
    for (int k = from; k < to; k++) {
      sum += (double) a[k] * b[k];
    }
    return sum;
  }

  @Override
  public void addStep(double[] solution, Network weights) {
    float[] outputDeltas = new float[outputs];
    float[] hiddenDeltas = new float[network.hidden().getUnitCount()];
    for (int p = 0, n = 0; p < dataset.size(); p++) {
      Arrays.fill(hiddenDeltas, 0);
      for (int i = 0; i < outputs; i++, n++) {
        outputDeltas[i] = (float) (solution[n] * outputSlopes[n]);
        Vectors.addScaled(hiddenDeltas, (float) solution[n], hiddenSlopes[n]);
      }
      weights.output().updateWeights(1, outputDeltas, hiddenOutputs[p]);
      weights.hidden().updateWeights(1, hiddenDeltas, dataset.getInput(p));
    }
  }
}
