package app.mien.media.video;

import app.mien.error.Messages;
import app.mien.error.MienException;
import app.mien.media.Frame;
import app.mien.media.FrameSource;
import app.mien.media.SourceStatus;
import app.mien.media.VideoInput;
import app.mien.media.VideoInput.VideoFile;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One thread owns the connection, keeps only its newest frame, and reconnects when it is lost. */
public final class LiveSource implements FrameSource {
  private static final Duration MIN_RETRY_DELAY = Duration.ofMillis(250);
  private static final Duration MAX_RETRY_DELAY = Duration.ofSeconds(4);

  /** A DNS lookup or a camera's driver cannot be interrupted; the thread then ends by itself. */
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(2);

  /** Opens one connection, whose {@code next} throws or returns null when it is lost. */
  public interface Connector {
    FrameSource connect(CancellationToken cancellation);
  }

  private final VideoInput input;
  private final Connector connector;
  private final Consumer<SourceStatus> listener;
  private final CancellationToken cancellation = new CancellationToken();
  private final Thread thread =
      Thread.ofPlatform().name("frame source").daemon().unstarted(this::run);
  private volatile boolean idle;
  private volatile @Nullable FrameSource connection;

  // Only the source's thread uses these.
  private boolean retries;
  private Duration retryDelay = MIN_RETRY_DELAY;
  private long startNanos;
  private @Nullable SourceStatus status;

  // Guarded by this.
  private @Nullable Frame newest;
  private @Nullable RuntimeException failure;
  private boolean started;
  private boolean ended;
  private double durationSeconds;

  private LiveSource(VideoInput input, Connector connector, Consumer<SourceStatus> listener) {
    this.input = input;
    this.connector = connector;
    this.listener = listener;
  }

  /**
   * Starts the thread.
   *
   * @param retryFirstConnection if true, returns at once; otherwise waits for the first frame, and
   *     throws if there is none
   */
  public static LiveSource start(
      VideoInput input,
      Connector connector,
      Consumer<SourceStatus> listener,
      boolean retryFirstConnection) {
    var source = new LiveSource(input, connector, listener);
    source.retries = retryFirstConnection;
    source.thread.start();
    if (!retryFirstConnection) {
      source.awaitStart();
    }
    return source;
  }

  private synchronized void awaitStart() {
    try {
      while (!started && !ended) {
        wait();
      }
    } catch (InterruptedException e) {
      cancellation.cancel();
      Thread.currentThread().interrupt();
    }
    if (!started && failure != null) {
      throw failure;
    }
  }

  private void run() {
    RuntimeException cause = null;
    try {
      while (!cancellation.isCancelled() && !readConnection()) {
        cancellation.sleep(retryDelay);
        retryDelay = Collections.min(List.of(retryDelay.multipliedBy(2), MAX_RETRY_DELAY));
      }
    } catch (RuntimeException e) {
      cause = e;
    } catch (Error e) {
      cause = new MienException(Messages.describe(e), e);
    } finally {
      synchronized (this) {
        failure = cause;
        ended = true;
        notifyAll();
      }
    }
  }

  /** Publishes the frames of one connection. True if it was a recording that reached its end. */
  private boolean readConnection() {
    try (FrameSource opened = connector.connect(cancellation)) {
      connection = opened;
      applyIdle();
      for (Frame frame; !cancellation.isCancelled() && (frame = opened.next()) != null; ) {
        publish(frame, opened.getDurationSeconds());
      }
      if (opened instanceof RealTimeFrameSource) {
        return true;
      }
      reportStatus(false, "Lost " + input.label() + ". Trying again.");
    } catch (MienException e) {
      // Cameras lock an account after a few failed logins, and a failed library load is permanent.
      if (!retries
          || e instanceof AuthenticationException
          || e.getCause() instanceof LinkageError) {
        throw e;
      }
      reportStatus(false, e.getMessage() + " Trying again.");
    }
    return false;
  }

  private void publish(Frame received, double duration) {
    Frame frame = received;
    if (!(input instanceof VideoFile)) {
      // Each connection's own clock restarts, and MJPEG has none.
      startNanos = startNanos == 0 ? received.arrivedNanos() : startNanos;
      frame = Frame.of(received.getImage(), (received.arrivedNanos() - startNanos) / 1e9);
      retries = true;
    }
    if (status == null || !status.connected()) {
      reportStatus(true, "Connected to " + input.label() + ".");
    } else {
      // Only from the second frame: a server that disconnects after one still gets the backoff.
      retryDelay = MIN_RETRY_DELAY;
    }
    synchronized (this) {
      dropNewest();
      newest = frame;
      if (cancellation.isCancelled()) {
        dropNewest();
      }
      started = true;
      durationSeconds = duration;
      notifyAll();
    }
  }

  private void reportStatus(boolean connected, String message) {
    var current = new SourceStatus(connected, message);
    if (!current.equals(status) && !cancellation.isCancelled()) {
      status = current;
      listener.accept(current);
    }
  }

  private synchronized void dropNewest() {
    if (newest != null) {
      newest.close();
      newest = null;
    }
  }

  @Override
  public void setIdle(boolean idle) {
    this.idle = idle;
    applyIdle();
  }

  private synchronized void applyIdle() {
    FrameSource opened = connection;
    if (opened != null) {
      opened.setIdle(idle);
    }
  }

  @Override
  public synchronized @Nullable Frame next() {
    try {
      while (newest == null && !ended && !cancellation.isCancelled()) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return null;
    }
    Frame frame = newest;
    newest = null;
    if (frame == null && failure != null && !cancellation.isCancelled()) {
      throw failure;
    }
    return frame;
  }

  @Override
  public synchronized double getDurationSeconds() {
    return durationSeconds;
  }

  @Override
  public void close() {
    cancellation.cancel();
    synchronized (this) {
      dropNewest();
      notifyAll();
    }
    try {
      if (!thread.equals(Thread.currentThread())) {
        thread.join(CLOSE_TIMEOUT);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
