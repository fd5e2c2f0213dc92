package app.mien.enrolment;

import app.mien.error.MienException;
import app.mien.gallery.Gallery;
import app.mien.gallery.UndoLog;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * This process's latest reversible changes to the gallery, held in memory. An erasure by any
 * process, such as forgetting a person, clears it. It is thread-safe, and no method trains.
 */
public final class UndoHistory {
  public static final int MAX_STEPS = 20;

  /** Undoing an enrolment also deletes that person's sightings, so old steps expire. */
  static final Duration MAX_AGE = Duration.ofHours(1);

  private final Gallery gallery;
  private final UndoLog log;
  private final InstantSource clock;
  private final AtomicLong lastId = new AtomicLong();
  private final Deque<Step> steps = new ConcurrentLinkedDeque<>();

  /** One recorded change. */
  public record Step(long id, Instant time, long vacuumCounter) {}

  UndoHistory(Gallery gallery, InstantSource clock) {
    this.gallery = gallery;
    this.clock = clock;
    log = gallery.faces().createUndoLog();
  }

  /**
   * Runs {@code change}, and records what it writes on the calling thread as one step. It may span
   * several transactions.
   *
   * @param listener receives the step if anything was written, even if {@code change} then threw
   */
  public <T> T record(Supplier<T> change, Consumer<Step> listener) {
    long id = lastId.incrementAndGet();
    long vacuumCounter = log.getVacuumCounter();
    try {
      return log.record(id, change);
    } finally {
      if (log.hasChanges(id)) {
        var step = new Step(id, clock.instant(), vacuumCounter);
        steps.add(step);
        if (getSteps().contains(step)) {
          listener.accept(step);
        }
      }
    }
  }

  /** The steps that can be undone, oldest first. */
  List<Step> getSteps() {
    discardInvalidSteps();
    return List.copyOf(steps);
  }

  /** Frees the memory of steps that have expired, or that precede an erasure. */
  public void discardInvalidSteps() {
    for (Step step : steps) {
      if (steps.size() > MAX_STEPS
          || step.time.plus(MAX_AGE).isBefore(clock.instant())
          || isErased(step)) {
        discard(step);
      }
    }
  }

  /** Differs once an erasure by any process has been committed. */
  public long getErasureCounter() {
    return (gallery.isVacuumPending() ? 1 : 0) + log.getVacuumCounter();
  }

  private boolean isErased(Step step) {
    // In this order, because the flag is cleared after the counter is incremented.
    return gallery.isVacuumPending() || step.vacuumCounter != log.getVacuumCounter();
  }

  /** Reverts the latest step, and returns it; empty if there is none. */
  public synchronized Optional<Step> undo() {
    Optional<Step> latest = getSteps().reversed().stream().findFirst();
    latest.ifPresent(this::revert);
    return latest;
  }

  private void revert(Step step) {
    try {
      gallery.write(() -> {
        if (isErased(step)) {
          throw new MienException("Data was erased after step " + step.id + ".");
        }
        log.revert(step.id);
        return step;
      });
    } catch (MienException e) {
      throw new MienException(
          "That can no longer be undone: the gallery has changed since, or cannot be written.", e);
    } finally {
      discard(step);
    }
  }

  private void discard(Step step) {
    steps.remove(step);
    log.discard(step.id);
  }
}
