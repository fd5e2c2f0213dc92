package app.mien.network;

import app.mien.network.TrainingResult.StopReason;
import java.util.Locale;

/** The ways to find a network's weights. The same start, patterns and seed give the same result. */
public enum Trainer {
  /** Adam on small batches, with cross-entropy. */
  BATCH,
  /** Classic back-propagation, one randomly chosen pattern at a time. */
  ONLINE,
  /** Levenberg-Marquardt on all patterns at once. It needs no learning rate and no seed. */
  LM;

  /**
   * {@link #LM} needs the weights or the residuals (patterns times outputs) to be at most this
   * many. Its memory grows with the square of the smaller number, and its time with the cube.
   */
  public static final int LM_MAX_UNKNOWNS = 3000;

  /** Trains a copy of {@code start} until the goal or the limit, or until the listener says so. */
  public TrainingResult train(
      Network start, Dataset dataset, TrainerSettings settings, EpochListener listener) {
    Network network = start.copy();
    Optimiser optimiser =
        switch (this) {
          case BATCH -> new AdamOptimiser(network, dataset, settings);
          case ONLINE -> new SgdOptimiser(network, dataset, settings);
          case LM -> new LevenbergMarquardt(network, dataset);
        };
    int epoch = 0;
    StopReason stop = StopReason.EPOCH_LIMIT;
    while (epoch < settings.maxEpochs()) {
      FitError epochError = optimiser.runEpoch(epoch++);
      if (!listener.onEpoch(epoch, epochError.meanSquaredError(), network)) {
        stop = StopReason.STOPPED;
        break;
      }
      // The running errors came from weights that have moved since, so they are only a hint.
      if (epochError.maxError() <= settings.goal()
          && FitError.of(network, dataset).maxError() <= settings.goal()) {
        stop = StopReason.GOAL_REACHED;
        break;
      }
      if (optimiser.hasConverged()) {
        stop = StopReason.CONVERGED;
        break;
      }
    }
    return new TrainingResult(network, epoch, FitError.of(network, dataset), stop);
  }

  /** The name that users type. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
