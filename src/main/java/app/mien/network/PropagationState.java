package app.mien.network;

import java.util.Arrays;

/**
 * One pattern's forward and backward pass: the eight steps of back-propagation, in order. Its
 * arrays are used again for the next pattern, so training allocates nothing.
 */
public final class PropagationState {
  private final Network network;
  private float[] input = {};
  private final float[] hiddenNets;
  private final float[] hiddenOutputs;
  private final float[] outputNets;
  private final float[] outputs;
  private final float[] outputDeltas;
  private final float[] hiddenDeltas;

  PropagationState(Network network) {
    this.network = network;
    int hidden = network.hidden().getUnitCount();
    hiddenNets = new float[hidden];
    hiddenOutputs = new float[hidden];
    hiddenDeltas = new float[hidden];
    outputNets = new float[network.getOutputCount()];
    outputs = new float[network.getOutputCount()];
    outputDeltas = new float[network.getOutputCount()];
  }

  void forward(Dataset dataset, int index) {
    forward(dataset.getInput(index), dataset.getOutputOffset(index));
  }

  /** Steps 1 to 3: apply the input, then compute the hidden layer, then the output layer. */
  void forward(float[] x, float outputOffset) {
    input = x;
    network.hidden().computeActivations(input, 0, hiddenNets, hiddenOutputs);
    network.output().computeActivations(hiddenOutputs, outputOffset, outputNets, outputs);
  }

  /** Step 4: each output's error term is g'(net) (y - y'), where g' = g (1 - g). */
  void computeOutputDeltas(float[] target) {
    for (int i = 0; i < outputs.length; i++) {
      outputDeltas[i] = outputs[i] * (1 - outputs[i]) * (target[i] - outputs[i]);
    }
  }

  /** Step 4 for cross-entropy, where g' cancels, so that a saturated unit still learns. */
  void computeCrossEntropyDeltas(float[] target) {
    for (int i = 0; i < outputs.length; i++) {
      outputDeltas[i] = target[i] - outputs[i];
    }
  }

  /** Step 5: each hidden unit's error term is g'(net) times the weighted sum of those above it. */
  void computeHiddenDeltas() {
    network.output().propagateBack(outputDeltas, hiddenDeltas);
    for (int j = 0; j < hiddenDeltas.length; j++) {
      hiddenDeltas[j] *= hiddenOutputs[j] * (1 - hiddenOutputs[j]);
    }
  }

  /**
   * Steps 4 and 5 with an error of 1 at one output and none elsewhere. Each delta is then that
   * output's slope in the unit's net input, and delta x is a row of the Jacobian.
   */
  void computeJacobianRow(int output) {
    Arrays.fill(outputDeltas, 0);
    outputDeltas[output] = outputs[output] * (1 - outputs[output]);
    computeHiddenDeltas();
  }

  /**
   * Steps 6 and 7: update the weights to the output units, then to the hidden units.
   *
   * @param weights the network itself, or one of its shape that collects a batch's changes
   */
  void updateWeights(Network weights, float rate) {
    weights.output().updateWeights(rate, outputDeltas, hiddenOutputs);
    weights.hidden().updateWeights(rate, hiddenDeltas, input);
  }

  /** Step 8: the pattern's error, half the sum of squared differences. */
  public double computeError(float[] target) {
    double sum = 0;
    for (int i = 0; i < outputs.length; i++) {
      double difference = target[i] - outputs[i];
      sum += difference * difference;
    }
    return sum / 2;
  }

  public float[] hiddenNets() {
    return hiddenNets;
  }

  public float[] hiddenOutputs() {
    return hiddenOutputs;
  }

  public float[] outputNets() {
    return outputNets;
  }

  public float[] outputs() {
    return outputs;
  }

  public float[] outputDeltas() {
    return outputDeltas;
  }

  public float[] hiddenDeltas() {
    return hiddenDeltas;
  }
}
