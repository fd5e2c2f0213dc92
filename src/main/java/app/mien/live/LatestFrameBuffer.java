package app.mien.live;

import app.mien.media.Frame;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Passes frames from one thread to another, and closes those that were not taken in time. */
final class LatestFrameBuffer {
  private @Nullable Frame pending;
  private boolean ended;

  synchronized void replace(Frame frame) {
    dropPending();
    pending = frame;
    if (ended) {
      dropPending();
    }
    notifyAll();
  }

  /** No more frames will come. */
  synchronized void end() {
    ended = true;
    notifyAll();
  }

  /** No more frames will be taken. */
  synchronized void discard() {
    end();
    dropPending();
  }

  synchronized boolean isExhausted() {
    return ended && pending == null;
  }

  /** False if no frame came within {@code timeout}, or none will. */
  synchronized boolean awaitFrame(Duration timeout) {
    long deadline = System.nanoTime() + timeout.toNanos();
    try {
      for (long remainingNanos;
          pending == null && !ended && (remainingNanos = deadline - System.nanoTime()) > 0; ) {
        TimeUnit.NANOSECONDS.timedWait(this, remainingNanos);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      end();
    }
    return pending != null;
  }

  /** The newest frame, which the caller closes, or null. */
  synchronized @Nullable Frame take() {
    Frame taken = pending;
    pending = null;
    return taken;
  }

  private void dropPending() {
    if (pending != null) {
      pending.close();
      pending = null;
    }
  }
}
