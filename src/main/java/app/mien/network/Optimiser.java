package app.mien.network;

/** One trainer's state for one network, whose weights it changes in place. */
interface Optimiser {
  /** Runs the epoch with this index, counted from 0, and returns the running errors. */
  FitError runEpoch(int index);

  /** Whether the last epoch found that no step lowers the error. */
  default boolean hasConverged() {
    return false;
  }
}
