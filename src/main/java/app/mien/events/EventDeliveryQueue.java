package app.mien.events;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Delivers events to one receiver, in order, on a thread of its own. */
final class EventDeliveryQueue implements AutoCloseable {
  /** When this many events wait, each new one evicts the oldest. */
  static final int CAPACITY = 1000;

  private static final long INITIAL_BACKOFF_MILLIS = 250;
  private static final long MAX_BACKOFF_MILLIS = 15_000;

  /** How long {@link #close} waits for a receiver that is slow but has not failed. */
  private static final Duration DRAIN_TIMEOUT = Duration.ofSeconds(10);

  private final EventSink sink;
  private final Consumer<String> messages;
  private final CountDownLatch closing = new CountDownLatch(1);
  private final Thread thread = Thread.ofPlatform().name("delivery").daemon().unstarted(this::run);

  // Guarded by this.
  private final Deque<String> pending = new ArrayDeque<>();
  private long offeredCount;
  private long deliveredCount;
  private long droppedCount;

  /** The error that was last reported. Only the delivery's thread uses it. */
  private String lastError = "";

  private EventDeliveryQueue(EventSink sink, Consumer<String> messages) {
    this.sink = sink;
    this.messages = messages;
  }

  /**
   * Takes ownership of {@code sink}.
   *
   * @param messages notified when the receiver fails or recovers, and of events that are dropped
   */
  static EventDeliveryQueue start(EventSink sink, Consumer<String> messages) {
    var delivery = new EventDeliveryQueue(sink, messages);
    delivery.thread.start();
    return delivery;
  }

  /** Queues an event. It never waits for the receiver. */
  synchronized void offer(String json) {
    if (pending.size() == CAPACITY) {
      pending.removeFirst();
      if (droppedCount++ % CAPACITY == 0) {
        notifyListener(
            "Too many events wait for %s, so the oldest are dropped: %,d so far.", droppedCount);
      }
    }
    pending.addLast(json);
    offeredCount++;
    notifyAll();
  }

  private void run() {
    try (sink) {
      try {
        sink.connect();
      } catch (IOException e) {
        reportError(e.getMessage() + ". Trying again.");
      }
      for (String json; (json = takeNext()) != null; ) {
        if (!deliver(json)) {
          return;
        }
      }
    } catch (InterruptedException e) {
      // DRAIN_TIMEOUT has passed, and close() reports what is left.
    }
  }

  private synchronized @Nullable String takeNext() throws InterruptedException {
    while (pending.isEmpty() && !isClosing()) {
      wait();
    }
    return pending.pollFirst();
  }

  /** Tries until the receiver takes or refuses the event. False if it fails even after closing. */
  private boolean deliver(String json) throws InterruptedException {
    for (long backoffMillis = INITIAL_BACKOFF_MILLIS;
        ;
        backoffMillis = Math.min(2 * backoffMillis, MAX_BACKOFF_MILLIS)) {
      boolean isLastAttempt = isClosing();
      try {
        sink.send(json);
        registerDelivery();
        return true;
      } catch (EventSink.NonRetryableException e) {
        reportError(e.getMessage() + ". Events that it refuses are dropped.");
        return true;
      } catch (IOException e) {
        reportError(e.getMessage() + (isLastAttempt ? "." : ". Trying again."));
      }
      if (isLastAttempt) {
        return false;
      }
      var _ = closing.await(backoffMillis, TimeUnit.MILLISECONDS);
    }
  }

  private synchronized void registerDelivery() {
    deliveredCount++;
    if (!lastError.isEmpty()) {
      lastError = "";
      notifyListener(
          "Events reach %s again. Dropped so far: %,d.", countUndelivered() - pending.size());
    }
  }

  private void reportError(String cause) {
    if (!lastError.startsWith(cause)) {
      lastError = cause;
      notifyListener("Cannot send events to %s: %s", cause);
    }
  }

  private void notifyListener(String format, Object value) {
    messages.accept(String.format(Locale.ROOT, format, sink.getLabel(), value));
  }

  private boolean isClosing() {
    return closing.getCount() == 0;
  }

  /** How many events the receiver has not confirmed. After {@link #close}, they are dropped. */
  synchronized long countUndelivered() {
    return offeredCount - deliveredCount;
  }

  /** Lets the delivery end once its queue is empty or its receiver fails, without waiting. */
  synchronized void finish() {
    closing.countDown();
    notifyAll();
  }

  /** Makes a last attempt for the waiting events, and reports how many were dropped in all. */
  @Override
  public void close() {
    finish();
    try {
      thread.join(DRAIN_TIMEOUT);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    thread.interrupt();
    if (countUndelivered() > 0) {
      notifyListener("Events dropped, which never reached %s: %,d.", countUndelivered());
    }
  }
}
