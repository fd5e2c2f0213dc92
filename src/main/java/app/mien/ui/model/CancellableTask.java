package app.mien.ui.model;

import app.mien.recognition.Progress;
import app.mien.training.TrainingMonitor;
import java.util.concurrent.CancellationException;

/** The progress and the cancellation flag of a long task. It is thread-safe. */
public final class CancellableTask implements Progress {
  private final String title;
  private final TrainingMonitor monitor = new TrainingMonitor(this::record);
  private volatile double fraction = -1;
  private volatile boolean cancelled;

  public CancellableTask(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  /** The fraction that is done, or -1 while that is not known. */
  public double fraction() {
    return fraction;
  }

  /** For a task that trains. */
  public TrainingMonitor monitor() {
    return monitor;
  }

  public void cancel() {
    cancelled = true;
    monitor.cancel();
  }

  @Override
  public void step(int done, int total) {
    if (cancelled) {
      throw new CancellationException();
    }
    record(done, total);
  }

  private void record(int done, int total) {
    fraction = (double) done / Math.max(1, total);
  }
}
