package app.mien.network;

import java.util.List;
import java.util.SplittableRandom;

/** Small networks and patterns that the tests share. */
final class NetworkFixtures {
  private NetworkFixtures() {}

  static Network createWorkedExample() {
    return new Network(
        new Layer(new float[][] {{3, 4}, {6, 5}}, new float[] {1, -6}),
        new Layer(new float[][] {{2, 4}}, new float[] {-3.92f}));
  }

  /** Four inputs, and three outputs in two parts. */
  static Network createConcatenated() {
    return Network.concatenate(
        List.of(Network.createRandom(4, 2, 1, 1), Network.createRandom(4, 3, 2, 2)));
  }

  /** Four inputs and three outputs, with hidden units that read only some of the inputs. */
  static Network createPartlyConnected() {
    return new Network(
        new Layer(new float[][] {{1, -2}, {0.5f, 1, -1}}, new float[] {0.2f, 0}, new int[] {0, 1}),
        Network.createRandom(4, 2, 3, 1).output());
  }

  static List<Network> createTopologies() {
    return List.of(Network.createRandom(4, 5, 3, 7), createConcatenated(), createPartlyConnected());
  }

  static Dataset createXor() {
    return new Dataset()
        .add(new float[] {0, 0}, 0)
        .add(new float[] {0, 1}, 1)
        .add(new float[] {1, 0}, 1)
        .add(new float[] {1, 1}, 0);
  }

  static Dataset createRandomDataset(int count, int inputs, int outputs) {
    var random = new SplittableRandom(3);
    var dataset = new Dataset();
    while (dataset.size() < count) {
      dataset.add(createValues(inputs, -1, 1, random), createValues(outputs, 0.2f, 0.8f, random));
    }
    return dataset;
  }

  static float[] createValues(int count, float low, float high, SplittableRandom random) {
    float[] values = new float[count];
    for (int k = 0; k < count; k++) {
      values[k] = random.nextFloat(low, high);
    }
    return values;
  }
}
