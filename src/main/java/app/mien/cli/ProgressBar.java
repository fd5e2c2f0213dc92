package app.mien.cli;

import app.mien.recognition.Progress;
import java.io.Console;
import java.io.PrintWriter;
import java.time.Duration;

/**
 * Progress on standard error: a bar that redraws itself on a terminal, and a line every few seconds
 * elsewhere. Quick jobs show nothing.
 */
final class ProgressBar implements Progress, AutoCloseable {
  private static final int WIDTH = 24;
  private static final long FIRST_NANOS = Duration.ofMillis(700).toNanos();
  private static final long REDRAW_NANOS = Duration.ofMillis(100).toNanos();
  private static final long LOG_NANOS = Duration.ofSeconds(5).toNanos();

  private final PrintWriter err;
  private final String title;
  private final long start = System.nanoTime();
  private long nextDrawNanos = FIRST_NANOS;
  private int drawnLength;

  // The rate is measured from the first step on, because loading the models comes before it.
  private int firstDone;
  private long firstElapsed;

  ProgressBar(PrintWriter err, String title) {
    this.err = err;
    this.title = title;
  }

  @Override
  public synchronized void step(int done, int total) {
    long elapsed = System.nanoTime() - start;
    if (firstDone == 0 || done < firstDone) {
      firstDone = done;
      firstElapsed = elapsed;
      nextDrawNanos = Math.max(nextDrawNanos, elapsed + 2 * REDRAW_NANOS);
    }
    if (elapsed < nextDrawNanos || done == firstDone || done == total) {
      return;
    }
    int filled = (int) ((long) WIDTH * done / total);
    long secondsLeft =
        Math.round((elapsed - firstElapsed) / 1e9 * (total - done) / (done - firstDone));
    String bar =
        "%s [%s%s] %d/%d, %d s left"
            .formatted(
                title, "#".repeat(filled), "-".repeat(WIDTH - filled), done, total, secondsLeft);
    if (isTerminal()) {
      clear();
      err.print(bar);
      err.flush();
      drawnLength = bar.length();
      nextDrawNanos = elapsed + REDRAW_NANOS;
    } else {
      err.println(bar);
      nextDrawNanos = elapsed + LOG_NANOS;
    }
  }

  /** Java can only tell for standard input and output, so the launcher tells it of this stream. */
  @SuppressWarnings("SystemConsoleNull") // It is null again from Java 25 on.
  private static boolean isTerminal() {
    Console console = System.console();
    return Boolean.getBoolean("mien.terminal") || (console != null && console.isTerminal());
  }

  /** Clears the bar, so that something else can be printed there. */
  synchronized void clear() {
    if (drawnLength > 0) {
      err.print("\r" + " ".repeat(drawnLength) + "\r");
      err.flush();
      drawnLength = 0;
    }
  }

  @Override
  public void close() {
    clear();
  }
}
