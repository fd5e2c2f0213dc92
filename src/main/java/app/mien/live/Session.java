package app.mien.live;

import app.mien.error.Messages;
import app.mien.error.MienException;
import app.mien.media.Frame;
import app.mien.media.FrameSource;
import app.mien.media.SourceStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Watches one source on threads of its own. The preview of a live source gets every frame, and
 * recognition the newest. A file that is not live has every frame recognised.
 */
public final class Session implements AutoCloseable {
  /** Everyone leaves when no frame has come for this long. */
  private static final Duration FRAME_TIMEOUT = Duration.ofSeconds(3);

  /** Each method is called on one of the session's threads, and must be quick. */
  public interface Listener {
    /** Whether frames are being displayed. If not, a stream of a static scene may skip some. */
    default boolean isPreviewing() {
      return false;
    }

    /** A frame, valid until this returns. It never waits for recognition. */
    default void onPreview(Frame frame) {}

    /** A recognised frame, valid until this returns, just before {@link #onResult} is called. */
    default void onRecognised(Frame frame, FrameResult result) {}

    /** The result of each recognised frame, and an empty one when frames stop. */
    default void onResult(FrameResult result) {}

    /** Every event, in order, including those that are not {@link WatchEvent#isPublished}. */
    default void onEvent(WatchEvent event) {}

    default void onStatus(SourceStatus status) {}

    /** The last call, after the last departures. The failure's message is for the user. */
    default void onEnd(Optional<MienException> failure) {}
  }

  private final Watch watch;
  private final Source source;
  private final WatchOptions options;
  private final Listener listener;
  private final FramePipeline pipeline;
  private final LatestFrameBuffer latestFrame = new LatestFrameBuffer();
  private final Thread readerThread;
  private final Thread recognitionThread;
  private volatile @Nullable FrameSource frameSource;
  private volatile @Nullable MienException failure;
  private volatile boolean stopped;

  Session(Watch watch, Source source, WatchOptions options, Listener listener) {
    this.watch = watch;
    this.source = source;
    this.options = options;
    this.listener = listener;
    pipeline = new FramePipeline(watch, source, options, listener);
    readerThread = Thread.ofPlatform().name("preview").daemon().unstarted(this::readFrames);
    recognitionThread =
        Thread.ofPlatform().name("recognition").daemon().unstarted(this::recogniseFrames);
  }

  void startThreads() {
    readerThread.start();
    recognitionThread.start();
  }

  private void readFrames() {
    try (FrameSource opened =
        options.waitsForSource() || source.isNamed()
            ? FrameSource.openWaiting(source.input(), pipeline::reportStatus)
            : FrameSource.open(source.input(), pipeline::reportStatus)) {
      frameSource = opened;
      for (Frame frame; !stopped && (frame = opened.next()) != null; ) {
        dispatchFrame(pipeline.rotate(frame));
      }
    } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
      recordFailure(e);
    } finally {
      latestFrame.end();
    }
  }

  private void dispatchFrame(Frame frame) {
    try {
      listener.onPreview(frame);
    } catch (RuntimeException e) {
      frame.close();
      throw e;
    }
    if (source.input().isLive()) {
      latestFrame.replace(frame);
    } else {
      pipeline.process(() -> frame);
    }
  }

  private void recogniseFrames() {
    try {
      while (!latestFrame.isExhausted()) {
        if (latestFrame.awaitFrame(FRAME_TIMEOUT)) {
          pipeline.process(latestFrame::take);
          updateIdleState();
        } else if (source.input().isLive()
            && !latestFrame.isExhausted()
            && !pipeline.isSceneStatic()) {
          // A static scene has no tracks, and its source may be skipping frames.
          pipeline.endTracks();
        }
      }
    } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
      recordFailure(e);
      stop();
      latestFrame.discard();
    }
    try (pipeline) {
      pipeline.endTracks();
      if (failure != null) {
        pipeline.reportConnection(false);
      }
    } catch (RuntimeException | LinkageError e) {
      recordFailure(e);
    }
    try {
      listener.onEnd(Optional.ofNullable(failure));
    } finally {
      watch.unregister(this);
    }
  }

  /** Skipping frames can delay an arrival, so it is allowed only when processors are scarce. */
  private void updateIdleState() {
    FrameSource opened = frameSource;
    if (opened != null) {
      opened.setIdle(
          pipeline.isSceneStatic() && watch.isDecodingLimited() && !listener.isPreviewing());
    }
  }

  private void recordFailure(Throwable e) {
    if (!stopped && failure == null) {
      failure =
          e instanceof MienException known ? known : new MienException(Messages.describe(e), e);
    }
  }

  /** Whether visits are being written to the attendance log just now. */
  public boolean isLogging() {
    return pipeline.isLogging();
  }

  /** When this person's current visit began, once it is on disk as verified. */
  public Optional<Instant> findRecordedArrival(String name) {
    return pipeline.findRecordedArrival(name);
  }

  /** Waits until the session has ended or this thread is interrupted, and returns its failure. */
  public Optional<MienException> awaitEnd() {
    try {
      recognitionThread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return Optional.ofNullable(failure);
  }

  void stop() {
    stopped = true;
    FrameSource opened = frameSource;
    if (opened != null) {
      opened.close();
    } else if (source.input().isLive()) {
      readerThread.interrupt();
    }
  }

  /**
   * Releases the source at once, then waits for the departures, unless a listener is calling. That
   * takes one frame's time as a rule, but up to 2 s with a camera's driver that hangs.
   */
  @Override
  public void close() {
    stop();
    Thread caller = Thread.currentThread();
    if (!caller.equals(readerThread) && !caller.equals(recognitionThread)) {
      // An interrupted caller must receive the departures too.
      boolean interrupted = Thread.interrupted();
      awaitEnd();
      if (interrupted) {
        caller.interrupt();
      }
    }
  }
}
