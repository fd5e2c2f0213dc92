package app.mien.network;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Back-propagation of cross-entropy over shuffled batches, with Adam's steps (Kingma and Ba, 2015)
 * and a rate that falls to zero at the epoch limit.
 */
final class AdamOptimiser implements Optimiser {
  private static final int BATCH_SIZE = 32;
  private static final float MEAN_DECAY = 0.9f;
  private static final float SQUARE_DECAY = 0.999f;
  private static final float EPSILON = 1e-8f;

  /** A pattern fitted this well moves no weight noticeably, so its backward pass is saved. */
  private static final double NEGLIGIBLE_ERROR = 1e-10;

  private final Network network;
  private final Dataset dataset;
  private final TrainerSettings settings;
  private final SplittableRandom random;
  private final PropagationState pass;
  private final int[] order;
  private final Network gradients;
  private final Network means;
  private final Network squares;
  private int steps;

  AdamOptimiser(Network network, Dataset dataset, TrainerSettings settings) {
    this.network = network;
    this.dataset = dataset;
    this.settings = settings;
    random = new SplittableRandom(settings.seed());
    pass = new PropagationState(network);
    order = IntStream.range(0, dataset.size()).toArray();
    gradients = network.createZeroed();
    means = gradients.copy();
    squares = gradients.copy();
  }

  @Override
  public FitError runEpoch(int index) {
    shuffle();
    double rate = settings.rate() * (1 - (double) index / settings.maxEpochs());
    double sum = 0;
    double maxError = 0;
    for (int n = 0; n < order.length; n++) {
      float[] target = dataset.getTarget(order[n]);
      pass.forward(dataset, order[n]);
      double error = pass.computeError(target);
      sum += error;
      maxError = Math.max(maxError, error);
      if (error > NEGLIGIBLE_ERROR) {
        pass.computeCrossEntropyDeltas(target);
        pass.computeHiddenDeltas();
        pass.updateWeights(gradients, 1f / BATCH_SIZE);
      }
      if ((n + 1) % BATCH_SIZE == 0 || n + 1 == order.length) {
        step(rate);
      }
    }
    return new FitError(2 * sum / order.length / network.getOutputCount(), maxError);
  }

  private void shuffle() {
    for (int n = order.length - 1; n > 0; n--) {
      int other = random.nextInt(n + 1);
      int swapped = order[n];
      order[n] = order[other];
      order[other] = swapped;
    }
  }

  private void step(double rate) {
    steps++;
    float stepSize =
        (float)
            (rate
                * Math.sqrt(1 - Math.pow(SQUARE_DECAY, steps))
                / (1 - Math.pow(MEAN_DECAY, steps)));
    step(network.hidden(), gradients.hidden(), means.hidden(), squares.hidden(), stepSize);
    step(network.output(), gradients.output(), means.output(), squares.output(), stepSize);
  }

  private static void step(Layer layer, Layer gradient, Layer mean, Layer square, float stepSize) {
    for (int j = 0; j < layer.getUnitCount(); j++) {
      step(layer.weights[j], gradient.weights[j], mean.weights[j], square.weights[j], stepSize);
    }
    step(layer.biases, gradient.biases, mean.biases, square.biases, stepSize);
  }

  private static void step(
      float[] weights, float[] gradient, float[] mean, float[] square, float stepSize) {
    for (int k = 0; k < weights.length; k++) {
      mean[k] = MEAN_DECAY * mean[k] + (1 - MEAN_DECAY) * gradient[k];
      square[k] = SQUARE_DECAY * square[k] + (1 - SQUARE_DECAY) * gradient[k] * gradient[k];
      weights[k] += stepSize * mean[k] / ((float) Math.sqrt(square[k]) + EPSILON);
    }
    Arrays.fill(gradient, 0);
  }
}
