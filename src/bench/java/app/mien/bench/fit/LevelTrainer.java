package app.mien.bench.fit;

import app.mien.math.Vectors;
import app.mien.network.Dataset;
import app.mien.network.EpochListener;
import app.mien.network.Layer;
import app.mien.network.Network;
import app.mien.network.Trainer;
import app.mien.network.TrainerSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Trains the shared hidden units, by back-propagation, to predict a vector's impostor level. */
final class LevelTrainer {
  /** The network is trained on the target {@code sigmoid(TARGET_GAIN * (level - mean level))}. */
  private static final float TARGET_GAIN = 6;

  private static final int BLEND_NEIGHBOURS = 30;

  /** A whitened background face, or a blend of two people's faces, which resembles a centroid. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Sample(float[] vector, int person, int secondPerson, Background.Population population) {}

  private record Labelled(Sample sample, float level) {}

  private final List<Sample> faces;
  private final Map<Background.Population, Integer> topCounts;

  /** The level is the largest, over the populations, of the mean of their top cosines. */
  LevelTrainer(List<Sample> faces, Map<Background.Population, Integer> topCounts) {
    this.faces = faces;
    this.topCounts = topCounts;
  }

  /**
   * @param levelSpread multiplies each level's deviation from the LFW mean. Above 1, it equalises
   *     the impostor rates of held-out populations better
   */
  Network train(int unitCount, int epochs, float levelSpread) {
    List<Labelled> labelled =
        IntStream.range(0, faces.size())
            .parallel()
            .mapToObj(this::createSamples)
            .flatMap(List::stream)
            .toList();
    float pivot =
        (float)
            labelled.stream()
                .filter(item -> item.sample.population == Background.Population.LFW)
                .mapToDouble(Labelled::level)
                .average()
                .orElseThrow();
    int dimension = faces.getFirst().vector.length;
    // Unit-norm inputs have tiny components, for which the initial weights are too small.
    float inputGain = (float) Math.sqrt(dimension) / 4;
    var dataset = new Dataset();
    for (Labelled item : labelled) {
      dataset.add(
          Vectors.scale(item.sample.vector, inputGain),
          Network.sigmoid(TARGET_GAIN * levelSpread * (item.level - pivot)));
    }
    Network trained =
        Trainer.BATCH
            .train(
                Network.createRandom(dimension, unitCount, 1, 1),
                dataset,
                new TrainerSettings(0.01, 0, epochs, 1),
                EpochListener.NONE)
            .network();
    var result =
        new Network(
            scaleLayer(trained.hidden(), inputGain, 1, 0),
            scaleLayer(trained.output(), 1 / TARGET_GAIN, 1 / TARGET_GAIN, pivot));
    double squaredError =
        labelled.stream()
            .mapToDouble(item ->
                Math.pow(
                    result.forward(item.sample.vector).outputNets()[0]
                        - pivot
                        - levelSpread * (item.level - pivot),
                    2))
            .average()
            .orElseThrow();
    System.out.printf(
        "%d samples, mean LFW level %.3f, RMS error %.4f%n",
        labelled.size(), pivot, Math.sqrt(squaredError));
    return result;
  }

  /** The face, a blend with a random face, and a blend with a similar one. */
  private List<Labelled> createSamples(int index) {
    var random = new SplittableRandom(index);
    Sample face = faces.get(index);
    float[] cosines = computeCosines(face);
    Sample similar =
        faces.get(
            Vectors.findTopIndices(cosines, BLEND_NEIGHBOURS)[random.nextInt(BLEND_NEIGHBOURS)]);
    var result = new ArrayList<>(List.of(new Labelled(face, computeLevel(cosines))));
    for (Sample other : List.of(faces.get(random.nextInt(faces.size())), similar)) {
      float[] vector =
          Vectors.normalise(
              Vectors.sumScaled(face.vector, random.nextFloat(0.2f, 1), other.vector));
      var blend = new Sample(vector, face.person, other.person, face.population);
      result.add(new Labelled(blend, computeLevel(computeCosines(blend))));
    }
    return result;
  }

  private float[] computeCosines(Sample sample) {
    float[] cosines = new float[faces.size()];
    for (int index = 0; index < cosines.length; index++) {
      Sample other = faces.get(index);
      boolean isMated = other.person == sample.person || other.person == sample.secondPerson;
      cosines[index] = isMated ? -1 : Vectors.dot(sample.vector, other.vector);
    }
    return cosines;
  }

  private float computeLevel(float[] cosines) {
    double level = -1;
    for (var entry : topCounts.entrySet()) {
      float[] masked = cosines.clone();
      for (int index = 0; index < masked.length; index++) {
        masked[index] = faces.get(index).population == entry.getKey() ? masked[index] : -1;
      }
      level =
          Math.max(
              level,
              Arrays.stream(Vectors.findTopIndices(masked, entry.getValue()))
                  .mapToDouble(index -> masked[index])
                  .average()
                  .orElseThrow());
    }
    return (float) level;
  }

  private static Layer scaleLayer(
      Layer layer, float weightFactor, float biasFactor, float biasOffset) {
    float[][] weights = new float[layer.getUnitCount()][];
    float[] biases = new float[weights.length];
    for (int unit = 0; unit < weights.length; unit++) {
      weights[unit] = Vectors.scale(layer.getWeights(unit), weightFactor);
      biases[unit] = biasFactor * layer.getBias(unit) + biasOffset;
    }
    return new Layer(weights, biases);
  }
}
