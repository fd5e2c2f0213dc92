package app.mien.network;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Three layers: input nodes, hidden sigmoid units and output sigmoid units. Safe to share. */
public record Network(Layer hidden, Layer output) {
  public Network {
    if (output.getInputCount() > hidden.getUnitCount()) {
      throw new IllegalArgumentException("An output reads more hidden units than there are");
    }
  }

  /** A fully connected network with small random weights. The same seed gives the same one. */
  public static Network createRandom(int inputs, int hidden, int outputs, long seed) {
    var random = new SplittableRandom(seed);
    return new Network(
        Layer.createRandom(inputs, hidden, random), Layer.createRandom(hidden, outputs, random));
  }

  /**
   * One network that gives the outputs of all {@code parts}, in order. Each output reads its own
   * part's hidden units, so the size is linear in the number of parts.
   */
  public static Network concatenate(List<Network> parts) {
    return concatenate(List.of(), new float[0], parts);
  }

  /**
   * As {@link #concatenate(List)}, but the hidden layer starts with the units of {@code
   * sharedUnits}, which every output also reads, through {@code sharedWeights}.
   */
  public static Network concatenate(
      List<Layer> sharedUnits, float[] sharedWeights, List<Network> parts) {
    var hiddenLayers = new ArrayList<>(sharedUnits);
    int[] firstHidden = new int[parts.size()];
    for (int n = 0, offset = sharedWeights.length; n < parts.size(); n++) {
      firstHidden[n] = offset;
      offset += parts.get(n).hidden.getUnitCount();
      hiddenLayers.add(parts.get(n).hidden);
    }
    return new Network(
        Layer.concatenate(hiddenLayers, new int[hiddenLayers.size()]),
        Layer.concatenate(parts.stream().map(Network::output).toList(), firstHidden)
            .withSharedWeights(sharedWeights));
  }

  /** The squashing function g. */
  public static float sigmoid(float net) {
    return (float) (1 / (1 + Math.exp(-net)));
  }

  public int getInputCount() {
    return hidden.getInputCount();
  }

  public int getOutputCount() {
    return output.getUnitCount();
  }

  /** How many weights there are, biases included. */
  public long getWeightCount() {
    return hidden.getWeightCount() + output.getWeightCount();
  }

  /** How many weights a fully connected network of this shape has, biases included. */
  public static long getWeightCount(int inputs, int hidden, int outputs) {
    return (inputs + 1L) * hidden + (hidden + 1L) * outputs;
  }

  /** Every sum and activation for one input. */
  public PropagationState forward(float[] input) {
    var pass = new PropagationState(this);
    pass.forward(input, 0);
    return pass;
  }

  /** The outputs for one input, each between 0 and 1. */
  public float[] predict(float[] input) {
    return forward(input).outputs();
  }

  /** A network whose weights can change without changing this one. */
  public Network copy() {
    return new Network(hidden.copy(), output.copy());
  }

  /** A network of this shape with every weight zero. */
  Network createZeroed() {
    return new Network(hidden.createZeroed(), output.createZeroed());
  }
}
