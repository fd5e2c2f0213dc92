package app.mien.identity;

import app.mien.math.Vectors;
import app.mien.network.Dataset;
import app.mien.network.Layer;
import app.mien.network.Network;
import app.mien.network.PropagationState;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Builds, initialises and calibrates the network of one person's primary appearance, on whitened
 * inputs. Its logit is {@code LOGIT_GAIN * (score - match threshold)}, once the shared units have
 * subtracted half the probe's impostor level.
 */
final class OneVsRestTrainer {
  /** Small, so that the first hidden unit is nearly linear in the cosine. */
  private static final float HIDDEN_GAIN = 2;

  /** The sigmoid's slope at 0 is 1/4. */
  private static final float OUTPUT_WEIGHT = 4 * Classifier.LOGIT_GAIN / HIDDEN_GAIN;

  // Samples beyond these limits contribute only to the centroid.
  private static final int MAX_POSITIVE_SAMPLES = 40;
  private static final int MAX_SAMPLES_PER_NEGATIVE_IDENTITY = 10;

  private static final int SYNTHETIC_HARD_NEGATIVE_COUNT = 24;

  /** Training aims to keep every sample's score this far from the threshold. */
  private static final float TRAINING_MARGIN = 0.06f;

  private static final float RIDGE_PENALTY = 0.2f;
  private static final int RIDGE_SWEEPS = 20;

  /** Below this cosine between the trained and the initial weights, training has diverged. */
  private static final float MIN_WEIGHT_ALIGNMENT = 0.7f;

  private final FeatureSpace space;
  private final FaceTemplate centroid;
  private final List<FaceTemplate> positives;
  private final List<FaceTemplate> negatives;
  private final float[] initialDirection;

  /** The initial direction's dot product at which a probe with the centroid's level is named. */
  private final float initialThreshold;

  /** {@code neighbours} are the most similar other people, whose samples become hard negatives. */
  OneVsRestTrainer(FeatureSpace space, SubjectSamples subject, List<SubjectSamples> neighbours) {
    this.space = space;
    centroid = subject.centroid;
    positives = subsample(subject.appearances.getFirst(), MAX_POSITIVE_SAMPLES);
    negatives =
        neighbours.stream()
            .flatMap(other ->
                subsample(other.appearances.getFirst(), MAX_SAMPLES_PER_NEGATIVE_IDENTITY).stream())
            .toList();
    initialDirection = space.profile().startsFromRidge() ? fitRidgeDirection() : centroid.vector();
    initialThreshold =
        centroid.impostorLevel()
            + space.thresholds().match()
            + space.profile().selfSimilarity().compute(initialDirection, positives);
  }

  /** Ridge regression of 1 on positives and 0 on negatives, by coordinate descent in the dual. */
  private float[] fitRidgeDirection() {
    List<FaceTemplate> samples = Stream.concat(positives.stream(), negatives.stream()).toList();
    float[] weights = new float[centroid.vector().length];
    float[] duals = new float[samples.size()];
    for (int step = 0; step < RIDGE_SWEEPS * duals.length; step++) {
      int index = step % duals.length;
      float[] x = samples.get(index).vector();
      float residual =
          (index < positives.size() ? 1 : 0)
              - Vectors.dot(weights, x)
              - RIDGE_PENALTY * duals[index];
      float change = residual / (Vectors.dot(x, x) + RIDGE_PENALTY);
      duals[index] += change;
      Vectors.addScaled(weights, change, x);
    }
    return Vectors.normalise(weights);
  }

  /**
   * Target 1 for the person's samples; 0 for their neighbours' and the nearest synthetic impostors.
   */
  Dataset createDataset() {
    var dataset = new Dataset();
    positives.forEach(sample -> addSample(dataset, sample, 1));
    negatives.forEach(sample -> addSample(dataset, sample, 0));
    ThresholdCalibrator.mineHardNegatives(space, initialDirection, SYNTHETIC_HARD_NEGATIVE_COUNT)
        .forEach(sample -> addSample(dataset, sample, 0));
    return dataset;
  }

  /** The offset holds the shared units' contribution, and the margin. */
  private void addSample(Dataset dataset, FaceTemplate sample, float target) {
    float levelExcess = sample.impostorLevel() - centroid.impostorLevel();
    dataset.addWithOffset(
        sample.vector(),
        -Classifier.LOGIT_GAIN
            * (levelExcess / 2 + (target > 0 ? TRAINING_MARGIN : -TRAINING_MARGIN)),
        target);
  }

  /**
   * The first hidden unit starts as a linear template, because random weights generalise badly from
   * a few photos. Any further units start small and random.
   */
  Network initialiseNetwork(int unitCount, long seed) {
    var random = new SplittableRandom(seed);
    float[][] weights = new float[unitCount][initialDirection.length];
    float[] biases = new float[unitCount];
    float[] outputWeights = new float[unitCount];
    weights[0] = Vectors.scale(initialDirection, HIDDEN_GAIN);
    biases[0] = -HIDDEN_GAIN * initialThreshold;
    outputWeights[0] = OUTPUT_WEIGHT;
    float outputBias = -OUTPUT_WEIGHT / 2;
    for (int unit = 1; unit < unitCount; unit++) {
      for (int k = 0; k < initialDirection.length; k++) {
        weights[unit][k] = random.nextFloat(-0.1f, 0.1f);
      }
      outputWeights[unit] = random.nextFloat(-0.5f, 0.5f);
      outputBias -= outputWeights[unit] / 2;
    }
    return new Network(
        new Layer(weights, biases),
        new Layer(new float[][] {outputWeights}, new float[] {outputBias}));
  }

  /**
   * Linearises {@code trained} at the threshold, and sets the scale and bias so that its logit is
   * on the common scale. If training diverged, the initial network is used.
   */
  Network calibrate(Network trained) {
    float[] anchor = Vectors.scale(initialDirection, initialThreshold);
    PropagationState atAnchor = trained.forward(anchor);
    float[] outputWeights = trained.output().getWeights(0);
    float[] gradient = new float[anchor.length];
    for (int unit = 0; unit < outputWeights.length; unit++) {
      float activation = atAnchor.hiddenOutputs()[unit];
      Vectors.addScaled(
          gradient,
          outputWeights[unit] * activation * (1 - activation),
          trained.hidden().getWeights(unit));
    }
    float[] direction = Vectors.normalise(gradient);
    // The negated form is also true for NaN.
    if (!(Vectors.dot(direction, initialDirection) > MIN_WEIGHT_ALIGNMENT
        && Math.abs(atAnchor.hiddenNets()[0]) < 1)) {
      Network initial = initialiseNetwork(outputWeights.length, 1);
      return initial.equals(trained) ? initial : calibrate(initial);
    }
    float scale = Classifier.LOGIT_GAIN / Vectors.norm(gradient);
    float threshold = ThresholdCalibrator.computeThreshold(space, direction, centroid, positives);
    float bias =
        scale * (trained.output().getBias(0) - atAnchor.outputNets()[0])
            + Classifier.LOGIT_GAIN * (Vectors.dot(direction, anchor) - threshold);
    return new Network(
        trained.hidden(),
        new Layer(new float[][] {Vectors.scale(outputWeights, scale)}, new float[] {bias}));
  }

  private static List<FaceTemplate> subsample(List<FaceTemplate> samples, int maxCount) {
    int count = Math.min(maxCount, samples.size());
    return IntStream.range(0, count)
        .mapToObj(n -> samples.get(n * samples.size() / count))
        .toList();
  }
}
