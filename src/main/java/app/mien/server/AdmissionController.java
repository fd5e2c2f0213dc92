package app.mien.server;

import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * The one admission rule. A request needs a slot, memory for its body as the bytes arrive, and a
 * worker. It waits {@link Limits#maxWait} at most for those together, and is then refused with 503.
 */
final class AdmissionController {
  /** A 50 MP photo takes about 20 MB, and a third more as base64. */
  static final int MAX_BODY_BYTES = 50_000_000;

  /**
   * Memory that each request may use unreserved, so that small requests never wait for large ones.
   */
  private static final int UNRESERVED_BYTES = 1_000_000;

  /**
   * @param maxRequests below Javalin's 250 threads, so that one is free to refuse and report health
   * @param memoryBytes for all bodies together; one request at a time may exceed it, so that one
   *     can always finish
   * @param bodyTimeout how long a body may stall
   */
  record Limits(int maxRequests, long memoryBytes, Duration maxWait, Duration bodyTimeout) {
    static final Limits DEFAULT =
        new Limits(128, 100_000_000, Duration.ofSeconds(3), Duration.ofSeconds(10));
  }

  private final Limits limits;
  private final Semaphore slots;
  private final ThreadPoolExecutor workers;
  private long reservedBytes;
  private boolean isOverdrawn;

  AdmissionController(Limits limits) {
    this.limits = limits;
    slots = new Semaphore(limits.maxRequests);
    int coreCount = Runtime.getRuntime().availableProcessors();
    workers =
        new ThreadPoolExecutor(
            coreCount,
            coreCount,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().name("image worker").daemon().factory());
    // Idle threads end, so the pool needs no closing.
    workers.allowCoreThreadTimeOut(true);
  }

  Limits getLimits() {
    return limits;
  }

  /** Takes a slot, or refuses at once. */
  Permit admit() {
    if (!slots.tryAcquire()) {
      throw createBusyError();
    }
    return new Permit();
  }

  private static ApiException createBusyError() {
    return ErrorCode.BUSY.createException("The server is busy. Try again in a second.");
  }

  /** What one request holds. Only that request's thread uses it. */
  final class Permit implements AutoCloseable {
    private long remainingWaitNanos = limits.maxWait.toNanos();
    private long unreservedBytes = UNRESERVED_BYTES;
    private long ownReservedBytes;
    private boolean holdsOverdraft;

    void reserveMemory(long byteCount) throws InterruptedException {
      unreservedBytes -= byteCount;
      if (unreservedBytes >= 0 || holdsOverdraft) {
        return;
      }
      synchronized (AdmissionController.this) {
        while (reservedBytes + byteCount > limits.memoryBytes) {
          if (!isOverdrawn) {
            isOverdrawn = true;
            holdsOverdraft = true;
            return;
          }
          if (remainingWaitNanos <= 0) {
            throw createBusyError();
          }
          long start = System.nanoTime();
          TimeUnit.NANOSECONDS.timedWait(AdmissionController.this, remainingWaitNanos);
          remainingWaitNanos -= System.nanoTime() - start;
        }
        reservedBytes += byteCount;
        ownReservedBytes += byteCount;
      }
    }

    /** Runs {@code work} when a core is free, in order of arrival. */
    <T> T runOnWorker(Supplier<T> work) throws InterruptedException {
      var task = new FutureTask<>(work::get);
      workers.execute(task);
      try {
        try {
          return task.get(remainingWaitNanos, TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
          if (workers.getActiveCount() == workers.getCorePoolSize() && workers.remove(task)) {
            throw createBusyError();
          }
          return task.get();
        }
      } catch (ExecutionException e) {
        throw e.getCause() instanceof RuntimeException cause
            ? cause
            : new CompletionException(e.getCause());
      }
    }

    @Override
    public void close() {
      synchronized (AdmissionController.this) {
        reservedBytes -= ownReservedBytes;
        isOverdrawn &= !holdsOverdraft;
        AdmissionController.this.notifyAll();
      }
      slots.release();
    }
  }
}
