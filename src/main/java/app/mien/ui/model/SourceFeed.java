package app.mien.ui.model;

import app.mien.error.Messages;
import app.mien.error.MienException;
import app.mien.live.FrameResult;
import app.mien.live.RecentFaceClusterer;
import app.mien.live.Session;
import app.mien.live.Source;
import app.mien.live.Watch;
import app.mien.live.WatchEvent;
import app.mien.live.WatchOptions;
import app.mien.media.Frame;
import app.mien.media.SourceStatus;
import app.mien.media.VideoInput;
import app.mien.ui.model.VideoSourceModel.State;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** One source in the window: its state, its preview, and the session that watches it. */
public final class SourceFeed {
  private static final Duration RETRY_DELAY = Duration.ofSeconds(5);

  /** What a feed needs of the window. Only {@code switcher}'s thread calls {@code watch}. */
  record Environment(
      BackgroundTaskRunner tasks,
      Executor switcher,
      Supplier<Watch> watch,
      RecentFaceClusterer recentFaces,
      Consumer<WatchEvent> events) {}

  private final Environment environment;
  private final String name;
  private final boolean isCamera;
  private final Supplier<Source> sourceSupplier;
  private final Preview preview;
  private final ObjectProperty<FeedStatus> status;
  private final BooleanProperty mirrored = new SimpleBooleanProperty();
  private final List<BiConsumer<Frame, FrameResult>> frameListeners = new CopyOnWriteArrayList<>();
  private volatile @Nullable SessionListener currentListener;
  private volatile @Nullable Session session;
  private Instant endTime = Instant.MIN;

  /**
   * @param name empty if the source is not a named one
   * @param isCamera false for a video that the user opened, which is neither logged nor published
   * @param sourceSupplier may be slow
   */
  SourceFeed(
      Environment environment, String name, boolean isCamera, Supplier<Source> sourceSupplier) {
    this.environment = environment;
    this.name = name;
    this.isCamera = isCamera;
    this.sourceSupplier = sourceSupplier;
    preview = new Preview(environment.tasks);
    status = new SimpleObjectProperty<>(new FeedStatus(State.STARTING, null, isCamera, ""));
  }

  /** Empty if the source is not a named one. */
  public String getName() {
    return name;
  }

  /** Its name, or else a description that holds no password. */
  public String getLabel() {
    return name.isEmpty() ? status.get().getLabel() : name;
  }

  public ReadOnlyObjectProperty<FeedStatus> status() {
    return status;
  }

  public Preview preview() {
    return preview;
  }

  public BooleanProperty mirrored() {
    return mirrored;
  }

  public boolean isLogging() {
    Session running = session;
    return running != null && running.isLogging();
  }

  /** See {@link Session#findRecordedArrival}. */
  public Optional<Instant> findRecordedArrival(String personName) {
    return Optional.ofNullable(session).flatMap(running -> running.findRecordedArrival(personName));
  }

  Runnable addFrameListener(BiConsumer<Frame, FrameResult> listener) {
    frameListeners.add(listener);
    return () -> frameListeners.remove(listener);
  }

  /** Starts the source, unless it is running or waiting. */
  public void resume() {
    if (currentListener == null || status.get().hasEnded()) {
      replaceSession(new SessionListener());
    }
  }

  /** Restarts a source that has ended, if that was long enough ago. */
  void retryIfDue(Instant now) {
    Duration delay =
        status.get().input() instanceof VideoInput.Stream ? Source.STREAM_RETRY_DELAY : RETRY_DELAY;
    if (status.get().hasEnded() && now.isAfter(endTime.plus(delay))) {
      resume();
    }
  }

  public void turnOff() {
    replaceSession(null);
  }

  private void replaceSession(@Nullable SessionListener next) {
    currentListener = next;
    preview.clear();
    status.set(status.get().withState(next == null ? State.OFF : State.STARTING, ""));
    environment.switcher.execute(() -> {
      Optional.ofNullable(session).ifPresent(Session::close);
      session = null;
      if (next != null && next.isCurrent()) {
        next.startSession();
      }
    });
  }

  /** Updates the feed only while it is the current listener. */
  private final class SessionListener implements Session.Listener {
    private volatile @Nullable WatchEvent lastEvent;

    boolean isCurrent() {
      return equals(currentListener);
    }

    void startSession() {
      try {
        Source source = sourceSupplier.get();
        runIfCurrent(() -> {
          mirrored.set(source.input() instanceof VideoInput.Camera);
          status.set(new FeedStatus(State.STARTING, source.input(), isCamera, ""));
        });
        WatchOptions options =
            WatchOptions.DEFAULT
                .withWaitingForSource()
                .withLogging(
                    isCamera ? WatchOptions.Logging.AS_CONFIGURED : WatchOptions.Logging.OFF);
        session = environment.watch.get().start(source, options, this);
      } catch (RuntimeException | LinkageError e) {
        setState(State.FAILED, Messages.describe(e));
      }
    }

    @Override
    public boolean isPreviewing() {
      return preview.hasViewers() || !frameListeners.isEmpty();
    }

    @Override
    public void onPreview(Frame frame) {
      if (isCurrent()) {
        preview.offer(frame);
      }
    }

    @Override
    public void onRecognised(Frame frame, FrameResult result) {
      frameListeners.forEach(listener -> listener.accept(frame, result));
    }

    @Override
    public void onResult(FrameResult result) {
      if (isCurrent()) {
        environment.recentFaces.add(result);
        preview.offer(result);
      }
    }

    @Override
    public void onEvent(WatchEvent event) {
      if (isCamera) {
        lastEvent = event;
        environment.events.accept(event);
      }
    }

    @Override
    public void onStatus(SourceStatus now) {
      setState(now.connected() ? State.RUNNING : State.WAITING, now.message());
    }

    @Override
    public void onEnd(Optional<MienException> failure) {
      // A camera that the user turns off or removes is an outage for the receivers.
      if (lastEvent != null && failure.isEmpty() && !isCurrent()) {
        onEvent(
            new WatchEvent(
                WatchEvent.Kind.CAMERA_DISCONNECTED,
                lastEvent.source(),
                Instant.now(),
                lastEvent.seconds(),
                Optional.empty(),
                Optional.empty()));
      }
      setState(
          failure.isPresent() ? State.FAILED : State.ENDED,
          failure.map(Messages::describe).orElse(""));
    }

    private void setState(State state, String message) {
      runIfCurrent(() -> {
        if (state != State.RUNNING) {
          preview.clear();
        }
        endTime = Instant.now();
        status.set(status.get().withState(state, message));
      });
    }

    private void runIfCurrent(Runnable change) {
      environment.tasks.runLater(() -> {
        if (isCurrent()) {
          change.run();
        }
      });
    }
  }
}
