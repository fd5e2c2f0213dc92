package app.mien.media.image;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** A share of the memory budget for very large images, which bounds how many are open at once. */
public final class MemoryReservation {
  /** Enough for one 200 MP photo during rotation, or for two that are decoded already. */
  private static final int BUDGET_MB = 1400;

  /** Ordinary photos need less than this, and never wait. */
  private static final int UNCOUNTED_MB = 80;

  /** After this long without any grant, one waiter proceeds: the holders may be waiting for it. */
  private static final int DEADLOCK_TIMEOUT_SECONDS = 30;

  private static final Semaphore BUDGET = new Semaphore(BUDGET_MB, true);
  private static final AtomicLong GRANT_COUNT = new AtomicLong();

  private int megabytes;

  /** Waits until {@code byteCount} is free, or the whole budget if that is less. */
  public MemoryReservation(long byteCount) {
    int requested = toCountedMegabytes(byteCount);
    try {
      while (requested > 0 && megabytes == 0) {
        long grantCount = GRANT_COUNT.get();
        if (BUDGET.tryAcquire(requested, DEADLOCK_TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
          megabytes = requested;
          GRANT_COUNT.incrementAndGet();
        } else if (GRANT_COUNT.compareAndSet(grantCount, grantCount + 1)) {
          return;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  public static boolean isCounted(long byteCount) {
    return toCountedMegabytes(byteCount) > 0;
  }

  private static int toCountedMegabytes(long byteCount) {
    return byteCount >> 20 < UNCOUNTED_MB ? 0 : (int) Math.min(byteCount >> 20, BUDGET_MB);
  }

  /** Releases all but {@code byteCount}. */
  public synchronized void shrinkTo(long byteCount) {
    int retained = Math.min(megabytes, toCountedMegabytes(byteCount));
    BUDGET.release(megabytes - retained);
    megabytes = retained;
  }
}
