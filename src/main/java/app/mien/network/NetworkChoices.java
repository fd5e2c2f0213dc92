package app.mien.network;

import app.mien.error.MienException;
import org.jspecify.annotations.Nullable;

/** What a user has chosen about a network and its training. Null leaves the choice to Mien. */
public record NetworkChoices(
    @Nullable Trainer trainer,
    @Nullable Integer hidden,
    @Nullable Double rate,
    @Nullable Double goal,
    @Nullable Integer maxEpochs,
    @Nullable Long seed) {
  public static final NetworkChoices NONE = new NetworkChoices(null, null, null, null, null, null);

  public static final int MAX_HIDDEN = 20_000;

  public NetworkChoices {
    require(
        hidden == null || (hidden >= 1 && hidden <= MAX_HIDDEN),
        "Hidden units must be from 1 to " + MAX_HIDDEN + ".");
    require(
        rate == null || (rate > 0 && rate <= 100),
        "The learning rate must be above 0 and at most 100.");
    require(
        goal == null || (goal >= 0 && Double.isFinite(goal)), "The error goal must be 0 or more.");
    require(maxEpochs == null || maxEpochs >= 1, "The epoch limit must be 1 or more.");
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new MienException(message);
    }
  }

  public Trainer getTrainerOrDefault() {
    return trainer == null ? Trainer.BATCH : trainer;
  }

  /** The trainer's settings: what was chosen, and {@code defaults} for the rest. */
  public TrainerSettings toSettings(TrainerSettings defaults) {
    return new TrainerSettings(
        rate == null ? defaults.rate() : rate,
        goal == null ? defaults.goal() : goal,
        maxEpochs == null ? defaults.maxEpochs() : maxEpochs,
        seed == null ? defaults.seed() : seed);
  }
}
