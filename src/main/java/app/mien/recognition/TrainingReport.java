package app.mien.recognition;

import app.mien.network.TrainingResult;
import java.time.Duration;
import java.util.List;

/**
 * The result of a training run.
 *
 * @param outcomes one for each person who was trained; the others' networks were current
 * @param audit probable labelling errors among the people who were trained
 */
public record TrainingReport(
    TrainingOptions options,
    int people,
    int photos,
    int inputs,
    int hiddenUnits,
    List<TrainingResult> outcomes,
    LabelAuditReport audit,
    Duration time) {
  /** The most epochs that anyone took. */
  public int getMaxEpochs() {
    return outcomes.stream().mapToInt(TrainingResult::epochs).max().orElse(0);
  }

  public double getMeanSquaredError() {
    return outcomes.stream().mapToDouble(t -> t.fit().meanSquaredError()).average().orElse(0);
  }

  /** Why training ended, as a sentence. */
  public String describeStopReason() {
    var reasons = new StringBuilder();
    for (TrainingResult.StopReason stop : TrainingResult.StopReason.values()) {
      long count = outcomes.stream().filter(outcome -> outcome.stop() == stop).count();
      if (count > 0) {
        reasons.append(reasons.isEmpty() ? "" : "; ").append(stop.reason());
        reasons.append(
            count < outcomes.size() ? " (" + count + " of " + outcomes.size() + " people)" : "");
      }
    }
    return reasons.isEmpty()
        ? "The network was up to date."
        : "Training ended because " + reasons + ".";
  }
}
