package app.mien.platform;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Keeps the process from ending until it is closed. A native library frees its globals as the
 * process ends, and crashes any thread that is inside it then: without this guard, 3 of 24 runs
 * aborted on TERM.
 */
public final class ShutdownGuard implements AutoCloseable {
  private static final int ALL = Integer.MAX_VALUE;
  private static final Duration WORK_TIMEOUT = Duration.ofSeconds(25);
  private static final Duration NATIVE_CALL_TIMEOUT = Duration.ofSeconds(5);

  // They are fair, so once the exit waits on one, no other thread acquires a permit.
  private static final Semaphore WORK = new Semaphore(ALL, true);
  private static final Semaphore CALLS = new Semaphore(ALL, true);

  private final Semaphore kind;

  private ShutdownGuard(Semaphore kind) {
    this.kind = kind;
    kind.acquireUninterruptibly();
  }

  /** For work that stops by itself on a signal. It may make native calls. */
  public static ShutdownGuard forWork() {
    return new ShutdownGuard(WORK);
  }

  /**
   * For one native call, with no other guard inside it. Once the exit is due, this never returns.
   */
  public static ShutdownGuard forNativeCall() {
    return new ShutdownGuard(CALLS);
  }

  /**
   * Makes the exit wait for open guards. It is for Mien's own process, not one that uses its API.
   */
  public static void enforce() {
    Runtime.getRuntime().addShutdownHook(Thread.ofPlatform().unstarted(ShutdownGuard::awaitAll));
  }

  private static void awaitAll() {
    try {
      var _ = WORK.tryAcquire(ALL, WORK_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
      var _ = CALLS.tryAcquire(ALL, NATIVE_CALL_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    kind.release();
  }
}
