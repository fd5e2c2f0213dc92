package app.mien.media.video;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Asks a source's thread to stop. An interrupt would break a library that is being loaded. */
public final class CancellationToken {
  private final CountDownLatch latch = new CountDownLatch(1);

  public void cancel() {
    latch.countDown();
  }

  public boolean isCancelled() {
    return latch.getCount() == 0;
  }

  /** Sleeps for {@code duration}, or until cancelled. */
  public void sleep(Duration duration) {
    try {
      var _ = latch.await(duration.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      cancel();
    }
  }
}
