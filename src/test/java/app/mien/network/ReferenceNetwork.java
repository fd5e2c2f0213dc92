package app.mien.network;

import java.util.List;
import java.util.stream.DoubleStream;

/** A network's function, in double precision on a flat list of weights, to differentiate. */
final class ReferenceNetwork {
  private ReferenceNetwork() {}

  /** Each unit's weights and then its bias, hidden units first. */
  static double[] getWeights(Network network) {
    DoubleStream.Builder all = DoubleStream.builder();
    for (Layer layer : List.of(network.hidden(), network.output())) {
      for (int j = 0; j < layer.getUnitCount(); j++) {
        for (float weight : layer.getWeights(j)) {
          all.add(weight);
        }
        all.add(layer.getBias(j));
      }
    }
    return all.build().toArray();
  }

  static double[] computeOutputs(Network shape, double[] weights, float[] input) {
    double[] below = new double[input.length];
    for (int k = 0; k < input.length; k++) {
      below[k] = input[k];
    }
    int at = 0;
    for (Layer layer : List.of(shape.hidden(), shape.output())) {
      double[] above = new double[layer.getUnitCount()];
      for (int j = 0; j < above.length; j++) {
        double net = 0;
        for (int k = 0; k < layer.getWeights(j).length; k++) {
          net += weights[at++] * below[layer.getFirstInput(j) + k];
        }
        above[j] = 1 / (1 + Math.exp(-net - weights[at++]));
      }
      below = above;
    }
    return below;
  }

  /** The slope of one output in one weight, by central differences. */
  static double computeGradient(Network network, float[] input, int output, int weight) {
    double[] weights = getWeights(network);
    weights[weight] += 1e-5;
    double above = computeOutputs(network, weights, input)[output];
    weights[weight] -= 2e-5;
    return (above - computeOutputs(network, weights, input)[output]) / 2e-5;
  }
}
