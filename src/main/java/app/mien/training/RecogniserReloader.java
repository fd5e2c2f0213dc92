package app.mien.training;

import app.mien.error.DeduplicatingErrorReporter;
import app.mien.recognition.Recogniser;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The gallery's network for a frame loop, which must wait neither for the disk nor for training. It
 * follows changes by any process, and trains if the gallery stays untrained and unchanged.
 */
public final class RecogniserReloader implements Supplier<Recogniser>, AutoCloseable {
  private static final long POLL_MILLIS = 200;

  /** Whoever changes a gallery usually trains it, and is given this long to do so. */
  private static final long TRAIN_MILLIS = 1500;

  private final TrainingService trainer;
  private final DeduplicatingErrorReporter reading;
  private final DeduplicatingErrorReporter training;
  private final ScheduledExecutorService threads =
      Executors.newScheduledThreadPool(
          2, Thread.ofPlatform().name("recogniser reloader").daemon().factory());
  private volatile Recogniser recogniser;
  private Recogniser previous;

  /**
   * @param errorListener told, once for each cause, when the gallery cannot be read or trained
   */
  public RecogniserReloader(TrainingService trainer, Consumer<String> errorListener) {
    this.trainer = trainer;
    reading = new DeduplicatingErrorReporter(errorListener);
    training = new DeduplicatingErrorReporter(errorListener);
    recogniser = trainer.getStoredRecogniser();
    previous = recogniser;
    schedule(POLL_MILLIS, () -> reading.run(() -> recogniser = trainer.getStoredRecogniser()));
    schedule(TRAIN_MILLIS, () -> training.run(this::trainIfUnchanged));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The tasks report their own failures.
  private void schedule(long millis, Runnable task) {
    threads.scheduleWithFixedDelay(task, millis, millis, TimeUnit.MILLISECONDS);
  }

  private void trainIfUnchanged() {
    Recogniser now = recogniser;
    if (now.equals(previous)) {
      trainer.getTrainedRecogniser();
    }
    previous = now;
  }

  @Override
  public Recogniser get() {
    return recogniser;
  }

  /** Waits for a training that is under way, so that the gallery can be closed. */
  @Override
  public void close() {
    threads.close();
  }
}
