package app.mien.tables;

import app.mien.network.Dataset;
import app.mien.network.Network;
import app.mien.network.NetworkChoices;
import app.mien.network.TrainerSettings;

/** What Mien chooses for a table where the user has not. */
final class DefaultHyperparameters {
  /** Every output of every pattern is then within 0.1 of its 0 or 1. */
  private static final double CODE_GOAL = 0.005;

  /** Every output is then within about a two-thousandth of its column's range. */
  private static final double VALUE_GOAL = 1e-7;

  /** Weights visited in one training, which is a few seconds' work. */
  private static final double EFFORT = 4e9;

  /** A unit's sigmoid and loops cost about as much as this many weights. */
  private static final int UNIT_COST = 50;

  private DefaultHyperparameters() {}

  static int chooseHiddenCount(NetworkChoices choices, int inputs, int outputs) {
    Integer chosen = choices.hidden();
    return chosen != null ? chosen : Math.clamp(inputs + outputs, 10, 64);
  }

  static long getSeed(NetworkChoices choices) {
    Long chosen = choices.seed();
    return chosen != null ? chosen : 1;
  }

  static TrainerSettings chooseSettings(NetworkChoices choices, Network network, Dataset dataset) {
    double goal = hasOnlyCodes(dataset) ? CODE_GOAL : VALUE_GOAL;
    double weights = (double) network.getWeightCount();
    double units = network.hidden().getUnitCount() + network.getOutputCount();
    long epochs = (long) (EFFORT / dataset.size() / (weights + UNIT_COST * units));
    double residuals = (double) dataset.size() * network.getOutputCount();
    double size = Math.min(weights, residuals);
    long steps = (long) (10 * EFFORT / size / size / (size + residuals));
    // Adam moves every weight by about the rate, so a unit with more inputs needs a lower one.
    double batchRate = Math.min(0.03, 0.1 / Math.sqrt(network.getInputCount()));
    long seed = getSeed(choices);
    return choices.toSettings(
        switch (choices.getTrainerOrDefault()) {
          case BATCH -> new TrainerSettings(batchRate, goal, Math.clamp(epochs, 10, 5000), seed);
          case ONLINE -> new TrainerSettings(0.5, goal, Math.clamp(epochs, 10, 20_000), seed);
          case LM -> new TrainerSettings(0, goal, Math.clamp(steps, 30, 1000), seed);
        });
  }

  private static boolean hasOnlyCodes(Dataset dataset) {
    for (int p = 0; p < dataset.size(); p++) {
      for (float target : dataset.getTarget(p)) {
        if (target != 0 && target != 1) {
          return false;
        }
      }
    }
    return true;
  }
}
