package app.mien.network;

/** Observes training, and may stop it. */
@FunctionalInterface
public interface EpochListener {
  /** Lets training run to its end. */
  EpochListener NONE = (_, _, _) -> true;

  /**
   * Called after each epoch, counted from 1.
   *
   * @param network the weights so far, which continue to change: copy it to keep it
   * @return whether to continue
   */
  boolean onEpoch(int epoch, double meanSquaredError, Network network);
}
