package app.mien.network;

import app.mien.math.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A layer of sigmoid units. Each unit has a bias and one weight for each value in a contiguous
 * range of the layer below: all of it, unless networks were {@linkplain Network#concatenate
 * concatenated}. Only trainers mutate a layer, and only their own copy.
 */
public final class Layer {
  final float[][] weights;
  final float[] biases;
  final int[] firstInputs;

  /** Weights for the first values of the layer below, common to all units. Never trained. */
  final float[] sharedWeights;

  /** A layer whose units read the layer below from its start. It takes ownership of the arrays. */
  public Layer(float[][] weights, float[] biases) {
    this(weights, biases, new int[biases.length]);
  }

  /** A layer whose unit {@code j} reads the layer below from {@code firstInputs[j]} on. */
  public Layer(float[][] weights, float[] biases, int[] firstInputs) {
    this(weights, biases, firstInputs, new float[0]);
  }

  private Layer(float[][] weights, float[] biases, int[] firstInputs, float[] sharedWeights) {
    if (biases.length == 0
        || weights.length != biases.length
        || firstInputs.length != biases.length) {
      throw new IllegalArgumentException(
          "weights.length (%d), biases.length (%d) and firstInputs.length (%d) must be equal and positive"
              .formatted(weights.length, biases.length, firstInputs.length));
    }
    this.weights = weights;
    this.biases = biases;
    this.firstInputs = firstInputs;
    this.sharedWeights = sharedWeights;
  }

  /** This layer, with every unit also reading the first {@code shared.length} inputs. */
  public Layer withSharedWeights(float[] shared) {
    return new Layer(weights, biases, firstInputs, shared);
  }

  /** This layer with {@code offset} added to the bias of every unit from {@code firstUnit} on. */
  public Layer withBiasOffset(int firstUnit, float offset) {
    float[] shifted = biases.clone();
    for (int unit = firstUnit; unit < shifted.length; unit++) {
      shifted[unit] += offset;
    }
    return new Layer(weights, shifted, firstInputs, sharedWeights);
  }

  public float[] getSharedWeights() {
    return sharedWeights.clone();
  }

  /** Glorot's uniform range for sigmoid units, which initialises them unsaturated. */
  static Layer createRandom(int inputs, int units, RandomGenerator random) {
    float range = (float) (2 * Math.sqrt(6.0 / (inputs + units)));
    float[][] weights = new float[units][inputs];
    float[] biases = new float[units];
    for (int j = 0; j < units; j++) {
      for (int k = 0; k < inputs; k++) {
        weights[j][k] = random.nextFloat(-range, range);
      }
      biases[j] = random.nextFloat(-range, range);
    }
    return new Layer(weights, biases);
  }

  /** The units of all the layers in one, where layer {@code n} reads from {@code offsets[n]} on. */
  static Layer concatenate(List<Layer> layers, int[] offsets) {
    int units = layers.stream().mapToInt(Layer::getUnitCount).sum();
    var joined = new Layer(new float[units][], new float[units]);
    int index = 0;
    for (int n = 0; n < layers.size(); n++) {
      Layer layer = layers.get(n);
      for (int j = 0; j < layer.getUnitCount(); j++, index++) {
        joined.weights[index] = layer.weights[j];
        joined.biases[index] = layer.biases[j];
        joined.firstInputs[index] = layer.firstInputs[j] + offsets[n];
      }
    }
    return joined;
  }

  public int getUnitCount() {
    return biases.length;
  }

  /** A copy of one unit's weights. */
  public float[] getWeights(int unit) {
    return weights[unit].clone();
  }

  public float getBias(int unit) {
    return biases[unit];
  }

  /** The index, in the layer below, of the first value that a unit reads. */
  public int getFirstInput(int unit) {
    return firstInputs[unit];
  }

  /** How many values of the layer below are read. */
  int getInputCount() {
    int inputCount = sharedWeights.length;
    for (int j = 0; j < getUnitCount(); j++) {
      inputCount = Math.max(inputCount, firstInputs[j] + weights[j].length);
    }
    return inputCount;
  }

  long getWeightCount() {
    return Arrays.stream(weights).mapToLong(row -> row.length + 1L).sum();
  }

  /** Whether every unit reads all that the layer reads. */
  boolean isFullyConnected() {
    return getWeightCount() == (getInputCount() + 1L) * getUnitCount();
  }

  /** net = sum of w x + T, and out = g(net), for every unit. */
  void computeActivations(float[] inputs, float offset, float[] nets, float[] activations) {
    float sharedNet = offset + Vectors.dot(sharedWeights, inputs);
    for (int j = 0; j < nets.length; j++) {
      nets[j] = Vectors.dot(weights[j], inputs, firstInputs[j]) + biases[j] + sharedNet;
      activations[j] = Network.sigmoid(nets[j]);
    }
  }

  /** For every value of the layer below, the sum of delta w over the units that read it. */
  void propagateBack(float[] deltas, float[] sums) {
    Arrays.fill(sums, 0);
    for (int j = 0; j < deltas.length; j++) {
      for (int k = 0; k < sharedWeights.length; k++) {
        sums[k] += deltas[j] * sharedWeights[k];
      }
      float[] row = weights[j];
      if (row.length == sums.length) {
        Vectors.addScaled(sums, deltas[j], row);
      } else {
        for (int k = 0; k < row.length; k++) {
          sums[firstInputs[j] + k] += deltas[j] * row[k];
        }
      }
    }
  }

  /** w = w + rate delta x for every weight. A bias is the weight of an input that is always 1. */
  void updateWeights(float rate, float[] deltas, float[] inputs) {
    for (int j = 0; j < deltas.length; j++) {
      float step = rate * deltas[j];
      float[] row = weights[j];
      int from = firstInputs[j];
      Vectors.addScaled(
          row, step, from == 0 ? inputs : Arrays.copyOfRange(inputs, from, from + row.length));
      biases[j] += step;
    }
  }

  /** Takes the weights of a layer of the same shape. */
  void setTo(Layer other) {
    for (int j = 0; j < getUnitCount(); j++) {
      System.arraycopy(other.weights[j], 0, weights[j], 0, weights[j].length);
    }
    System.arraycopy(other.biases, 0, biases, 0, biases.length);
  }

  Layer copy() {
    float[][] rows = Arrays.stream(weights).map(float[]::clone).toArray(float[][]::new);
    return new Layer(rows, biases.clone(), firstInputs, sharedWeights);
  }

  /** A layer of this shape with every weight zero. */
  Layer createZeroed() {
    float[][] rows =
        Arrays.stream(weights).map(row -> new float[row.length]).toArray(float[][]::new);
    return new Layer(rows, new float[getUnitCount()], firstInputs);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Layer layer
        && Arrays.deepEquals(weights, layer.weights)
        && Arrays.equals(biases, layer.biases)
        && Arrays.equals(firstInputs, layer.firstInputs)
        && Arrays.equals(sharedWeights, layer.sharedWeights);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(biases);
  }
}
