package app.mien.network;

/** A trained network, how well it fits, and why its training ended. */
public record TrainingResult(Network network, int epochs, FitError fit, StopReason stop) {
  /** Why training ended. */
  public enum StopReason {
    GOAL_REACHED("the error is within the goal for every pattern"),
    EPOCH_LIMIT("the epoch limit was reached"),
    CONVERGED("no step lowers the error any further"),
    STOPPED("it was stopped early");

    private final String reason;

    StopReason(String reason) {
      this.reason = reason;
    }

    /** Completes the sentence "Training ended because ...". */
    public String reason() {
      return reason;
    }
  }
}
