package app.mien.identity;

import app.mien.network.Layer;
import app.mien.network.Network;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * One person's hidden units and output unit, on feature inputs.
 *
 * @param appearanceUnitCount how many of the last hidden units stand for further appearances
 * @param subjectKey identifies the samples that it was trained on
 * @param neighbourKeys the subject keys of the people whom it was trained against
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record PersonNetwork(
    Network network,
    int appearanceUnitCount,
    int photoCount,
    long subjectKey,
    long[] neighbourKeys) {
  private static final float PLACEHOLDER_BIAS = -50;

  /** Occupies the bit of a person who is not trained. Its output is always 0. */
  public static PersonNetwork createPlaceholder(int inputCount) {
    var hidden = new Layer(new float[1][inputCount], new float[1]);
    var output = new Layer(new float[1][1], new float[] {PLACEHOLDER_BIAS});
    return new PersonNetwork(new Network(hidden, output), 0, 0, 0, new long[0]);
  }

  /** The network with its score threshold raised by {@code increment}. */
  Network raiseThreshold(float increment, float outputBiasOffset) {
    int unitCount = network.hidden().getUnitCount();
    Layer hidden =
        network
            .hidden()
            .withBiasOffset(
                unitCount - appearanceUnitCount, -PersonUnits.APPEARANCE_GAIN * increment);
    return new Network(
        hidden,
        network.output().withBiasOffset(0, outputBiasOffset - Classifier.LOGIT_GAIN * increment));
  }

  /**
   * Big-endian. Ints: the counts of inputs, hidden units, appearance units, photos and neighbours.
   * Longs: the subject key and the neighbour keys. Floats: each unit's bias and weights, output
   * last.
   */
  public byte[] toBytes() {
    ByteBuffer bytes =
        ByteBuffer.allocate(
            5 * Integer.BYTES
                + (1 + neighbourKeys.length) * Long.BYTES
                + (int) network.getWeightCount() * Float.BYTES);
    bytes.putInt(network.getInputCount()).putInt(network.hidden().getUnitCount());
    bytes
        .putInt(appearanceUnitCount)
        .putInt(photoCount)
        .putInt(neighbourKeys.length)
        .putLong(subjectKey);
    Arrays.stream(neighbourKeys).forEach(bytes::putLong);
    FloatBuffer floats = bytes.asFloatBuffer();
    for (Layer layer : List.of(network.hidden(), network.output())) {
      for (int unit = 0; unit < layer.getUnitCount(); unit++) {
        floats.put(layer.getBias(unit)).put(layer.getWeights(unit));
      }
    }
    return bytes.array();
  }

  /** Reads what {@link #toBytes} wrote, and advances the position of {@code bytes}. */
  public static PersonNetwork read(ByteBuffer bytes) {
    int inputCount = bytes.getInt();
    int unitCount = bytes.getInt();
    int appearanceUnitCount = bytes.getInt();
    int photoCount = bytes.getInt();
    long[] neighbourKeys = new long[bytes.getInt()];
    long subjectKey = bytes.getLong();
    Arrays.setAll(neighbourKeys, _ -> bytes.getLong());
    FloatBuffer floats = bytes.asFloatBuffer();
    var network =
        new Network(readLayer(floats, unitCount, inputCount), readLayer(floats, 1, unitCount));
    bytes.position(bytes.position() + Float.BYTES * floats.position());
    return new PersonNetwork(network, appearanceUnitCount, photoCount, subjectKey, neighbourKeys);
  }

  private static Layer readLayer(FloatBuffer floats, int unitCount, int inputCount) {
    float[][] weights = new float[unitCount][inputCount];
    float[] biases = new float[unitCount];
    for (int unit = 0; unit < unitCount; unit++) {
      biases[unit] = floats.get();
      floats.get(weights[unit]);
    }
    return new Layer(weights, biases);
  }
}
