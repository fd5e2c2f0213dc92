package app.mien.live;

import app.mien.error.DeduplicatingErrorReporter;
import app.mien.gallery.Gallery;
import app.mien.training.RecogniserReloader;
import app.mien.training.TrainingService;
import java.time.InstantSource;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Any number of sessions on one gallery. They follow its changes by any process without waiting for
 * the disk, and take turns on the processors. It is thread-safe.
 */
public final class Watch implements AutoCloseable {
  private static final long POLL_MILLIS = 200;
  private static final int MAX_DECODED_STREAMS_PER_PROCESSOR = 4;
  private static final int PROCESSOR_COUNT = Runtime.getRuntime().availableProcessors();

  final Gallery gallery;
  final InstantSource clock;
  final Consumer<String> errorListener;

  /** Fair, so that under overload every source loses frames alike and none is starved. */
  final Semaphore processors = new Semaphore(PROCESSOR_COUNT, true);

  private final TrainingService training;
  private final Set<Session> activeSessions = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService poller =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("watch poller").daemon().factory());
  private final @Nullable RecogniserReloader retrainer;
  private volatile GalleryState state;
  private volatile boolean stopped;
  private long changeCounter;

  Watch(
      Gallery gallery,
      TrainingService training,
      boolean retrains,
      InstantSource clock,
      Consumer<String> errorListener) {
    this.gallery = gallery;
    this.training = training;
    this.clock = clock;
    this.errorListener = errorListener;
    changeCounter = gallery.getChangeCounter();
    state = GalleryState.read(gallery, training);
    retrainer = retrains ? new RecogniserReloader(training, errorListener) : null;
    var errorReporter = new DeduplicatingErrorReporter(errorListener);
    var _ =
        poller.scheduleWithFixedDelay(
            () -> errorReporter.run(this::refreshState),
            POLL_MILLIS,
            POLL_MILLIS,
            TimeUnit.MILLISECONDS);
  }

  private void refreshState() {
    long current = gallery.getChangeCounter();
    if (current != changeCounter) {
      state = GalleryState.read(gallery, training);
      changeCounter = current;
    }
  }

  GalleryState getState() {
    return state;
  }

  /** Whether decoding every frame of every source would take most of the processors' time. */
  boolean isDecodingLimited() {
    return activeSessions.size() > MAX_DECODED_STREAMS_PER_PROCESSOR * PROCESSOR_COUNT;
  }

  /** Returns at once. A source that cannot be opened ends its own session with a failure. */
  public Session start(Source source, WatchOptions options, Session.Listener listener) {
    var session = new Session(this, source, options, listener);
    activeSessions.add(session);
    session.startThreads();
    if (stopped) {
      session.stop();
    }
    return session;
  }

  void unregister(Session session) {
    activeSessions.remove(session);
  }

  /** Asks every session to end, without waiting for it. */
  public void stop() {
    stopped = true;
    // A camera's driver may take seconds to release it.
    activeSessions.forEach(session -> Thread.ofPlatform().daemon().start(session::stop));
  }

  /**
   * Ends every session, and waits for its departures and log entries. Not for a listener to call.
   */
  @Override
  public void close() {
    stop();
    activeSessions.forEach(Session::close);
    poller.close();
    if (retrainer != null) {
      retrainer.close();
    }
  }
}
