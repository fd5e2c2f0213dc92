package app.mien.network;

import java.util.SplittableRandom;

/** Back-propagation one randomly chosen pattern at a time. An epoch draws as many as there are. */
final class SgdOptimiser implements Optimiser {
  private final Network network;
  private final Dataset dataset;
  private final float rate;
  private final SplittableRandom random;
  private final PropagationState pass;

  SgdOptimiser(Network network, Dataset dataset, TrainerSettings settings) {
    this.network = network;
    this.dataset = dataset;
    rate = (float) settings.rate();
    random = new SplittableRandom(settings.seed());
    pass = new PropagationState(network);
  }

  @Override
  public FitError runEpoch(int index) {
    double sum = 0;
    double maxError = 0;
    for (int n = 0; n < dataset.size(); n++) {
      double error = pass.computeError(dataset.getTarget(trainOnRandomSample(pass)));
      sum += error;
      maxError = Math.max(maxError, error);
    }
    return new FitError(2 * sum / dataset.size() / network.getOutputCount(), maxError);
  }

  /** Draws a pattern, learns from it by way of {@code pass}, and returns its index. */
  int trainOnRandomSample(PropagationState pass) {
    int p = random.nextInt(dataset.size());
    pass.forward(dataset, p);
    pass.computeOutputDeltas(dataset.getTarget(p));
    pass.computeHiddenDeltas();
    pass.updateWeights(network, rate);
    return p;
  }
}
