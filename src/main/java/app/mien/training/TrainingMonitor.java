package app.mien.training;

import app.mien.identity.TrainingPlan;
import app.mien.recognition.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;

/** Lets another thread watch one training's progress and error curve, and cancel it. */
public final class TrainingMonitor {
  /** Each person's errors, epoch by epoch. */
  private final List<List<Double>> errors = new ArrayList<>();

  private final Progress progress;
  private int total;
  private int done;
  private boolean cancelled;

  public TrainingMonitor() {
    this(Progress.NONE);
  }

  /** {@code progress} is told of each person trained, on any thread. */
  public TrainingMonitor(Progress progress) {
    this.progress = progress;
  }

  /** Makes training end soon with a {@link CancellationException}, with nothing changed. */
  public synchronized void cancel() {
    cancelled = true;
  }

  /**
   * The mean squared error at each epoch, over the people started so far. Someone who finished
   * early keeps their last error.
   */
  public synchronized double[] getErrorCurve() {
    List<List<Double>> started = errors.stream().filter(own -> !own.isEmpty()).toList();
    double[] curve = new double[started.stream().mapToInt(List::size).max().orElse(0)];
    for (List<Double> own : started) {
      for (int epoch = 0; epoch < curve.length; epoch++) {
        curve[epoch] += own.get(Math.min(epoch, own.size() - 1)) / started.size();
      }
    }
    return curve;
  }

  /** Trains the subjects at {@code indices} in parallel, recording their progress here. */
  List<TrainingPlan.PersonTrainingResult> trainPeople(TrainingPlan plan, List<Integer> indices) {
    begin(indices.size());
    return indices.parallelStream()
        .map(index -> {
          List<Double> personErrors = beginPerson();
          TrainingPlan.PersonTrainingResult result =
              plan.train(
                  index,
                  (_, error, _) -> {
                    recordEpoch(personErrors, error);
                    return true;
                  });
          finishPerson();
          return result;
        })
        .toList();
  }

  private synchronized void begin(int people) {
    errors.clear();
    total = people;
    done = 0;
  }

  private synchronized List<Double> beginPerson() {
    errors.add(new ArrayList<>());
    return errors.getLast();
  }

  synchronized void checkCancelled() {
    if (cancelled) {
      throw new CancellationException("Training was cancelled.");
    }
  }

  private synchronized void recordEpoch(List<Double> personErrors, double error) {
    checkCancelled();
    personErrors.add(error);
  }

  private synchronized void finishPerson() {
    progress.step(++done, total);
  }
}
