package app.mien.network;

/**
 * How well a network fits a set of patterns.
 *
 * @param meanSquaredError the mean over every output of every pattern
 * @param maxError the largest error of one pattern: half its sum of squared differences
 */
public record FitError(double meanSquaredError, double maxError) {
  /** Runs every pattern through the network. */
  public static FitError of(Network network, Dataset dataset) {
    var pass = new PropagationState(network);
    double sum = 0;
    double maxError = 0;
    for (int p = 0; p < dataset.size(); p++) {
      pass.forward(dataset, p);
      double error = pass.computeError(dataset.getTarget(p));
      sum += error;
      maxError = Math.max(maxError, error);
    }
    return new FitError(2 * sum / dataset.size() / network.getOutputCount(), maxError);
  }
}
