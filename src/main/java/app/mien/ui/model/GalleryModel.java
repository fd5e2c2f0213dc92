package app.mien.ui.model;

import app.mien.Mien;
import app.mien.enrolment.UndoHistory;
import app.mien.error.Messages;
import app.mien.recognition.Recogniser;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.LongProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyLongProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/**
 * The gallery as the window sees it. It opens in the background, follows changes by any process,
 * and retrains after them while the old network goes on answering.
 */
public final class GalleryModel implements AutoCloseable {
  private static final long POLL_MILLIS = 400;

  private final Path home;
  private final BackgroundTaskRunner tasks;
  private final NotificationModel notifications;
  private final CompletableFuture<Mien> mien = new CompletableFuture<>();
  private final ScheduledExecutorService poller =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("gallery poller").daemon().factory());
  private final ObjectProperty<GallerySnapshot> snapshot =
      new SimpleObjectProperty<>(GallerySnapshot.UNREAD);
  private final StringProperty failure = new SimpleStringProperty("");
  private final ObjectProperty<@Nullable CancellableTask> training = new SimpleObjectProperty<>();
  private final LongProperty changeCounter = new SimpleLongProperty();
  private final List<Runnable> erasureListeners = new ArrayList<>();
  private final UndoModel undo;
  private volatile @Nullable Recogniser recogniser;

  /** Only the poller's thread uses it. */
  private long lastErasureCounter;

  /** Training is not tried again on a snapshot whose training failed or was cancelled. */
  private GallerySnapshot attempted = GallerySnapshot.UNREAD;

  public GalleryModel(Path home, BackgroundTaskRunner tasks, NotificationModel notifications) {
    this.home = home;
    this.tasks = tasks;
    this.notifications = notifications;
    undo = new UndoModel(this, tasks, notifications);
  }

  public UndoModel undo() {
    return undo;
  }

  /** Starts to open the gallery. Tasks that need it wait for it. */
  public void open() {
    poller.execute(() -> {
      try {
        mien.complete(Mien.open(home));
        poll();
      } catch (RuntimeException | LinkageError e) {
        mien.completeExceptionally(e);
        tasks.runLater(() -> failure.set(Messages.describe(e)));
      }
    });
  }

  public Path home() {
    return home;
  }

  /** Differs after any change to the gallery, its sightings and settings included. */
  public ReadOnlyLongProperty changeCounter() {
    return changeCounter;
  }

  public ReadOnlyObjectProperty<GallerySnapshot> snapshot() {
    return snapshot;
  }

  /** Why the gallery cannot be used, or empty. */
  public ReadOnlyStringProperty failure() {
    return failure;
  }

  /** The retraining that follows a change, while it runs. */
  public ReadOnlyObjectProperty<@Nullable CancellableTask> training() {
    return training;
  }

  /** Runs this after each erasure by any process, to drop faces and names held in memory. */
  public void addErasureListener(Runnable listener) {
    erasureListeners.add(listener);
  }

  /** Waits until the gallery is open, so it is not for the JavaFX thread. */
  public Mien getMien() {
    return mien.join();
  }

  /** The newest network, with no query once the gallery is open. Not for the JavaFX thread. */
  public Recogniser getRecogniser() {
    Recogniser latest = recogniser;
    return latest == null ? getMien().training().getStoredRecogniser() : latest;
  }

  public <T> void read(Function<Mien, T> query, Consumer<T> done) {
    tasks.run(() -> query.apply(getMien()), done);
  }

  public <T> void read(Function<Mien, T> query, Consumer<T> done, Consumer<String> failed) {
    tasks.run(() -> query.apply(getMien()), done, failed);
  }

  /** Makes a change that reports its own result, as one from {@link UndoModel#record} does. */
  public <T> void change(Function<Mien, T> change) {
    change(change, _ -> {});
  }

  /** Makes a change, whose failure becomes a notification. */
  public <T> void change(Function<Mien, T> change, Consumer<T> done) {
    change(change, done, notifications::showError);
  }

  /** Makes a change. The snapshot shows it by the time {@code done} is called. */
  public <T> void change(Function<Mien, T> change, Consumer<T> done, Consumer<String> failed) {
    tasks.run(() -> applyAndRefresh(change), done.andThen(_ -> retrainIfStale()), failed);
  }

  /** Makes a long change, which the user can watch and cancel. */
  public <T> void change(
      CancellableTask task,
      Function<Mien, T> change,
      Consumer<T> done,
      Consumer<String> failed,
      Runnable cancelled) {
    tasks.run(
        task,
        () -> applyAndRefresh(change),
        done.andThen(_ -> retrainIfStale()),
        failed,
        cancelled);
  }

  private <T> T applyAndRefresh(Function<Mien, T> change) {
    try {
      return change.apply(getMien());
    } finally {
      CompletableFuture.runAsync(this::refresh, poller).join();
    }
  }

  private void poll() {
    try {
      // A revision that is unchanged for one poll, with no long task running, is complete.
      if (!refresh()) {
        tasks.runLater(() -> {
          if (tasks.getLongTasks().isEmpty()) {
            retrainIfStale();
          }
        });
      }
      tasks.runLater(() -> failure.set(""));
    } catch (RuntimeException e) {
      tasks.runLater(() -> failure.set(Messages.describe(e)));
    }
    if (!poller.isShutdown()) {
      var _ = poller.schedule(this::poll, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  /** Reads the gallery if its revision has changed, and returns whether it had. */
  private boolean refresh() {
    Mien open = getMien();
    long counter = open.getChangeCounter();

    UndoHistory history = open.faces().undoHistory();
    history.discardInvalidSteps();
    long erasureCounter = history.getErasureCounter();
    if (recogniser != null && erasureCounter != lastErasureCounter) {
      tasks.runLater(() -> erasureListeners.forEach(Runnable::run));
    }
    lastErasureCounter = erasureCounter;
    Recogniser latest = open.training().getStoredRecogniser();
    boolean changed = !latest.equals(recogniser);
    if (changed) {
      var next = new GallerySnapshot(open, latest);
      recogniser = latest;
      tasks.runLater(() -> snapshot.set(next));
    }
    tasks.runLater(() -> changeCounter.set(counter));
    return changed;
  }

  private void retrainIfStale() {
    GallerySnapshot now = snapshot.get();
    if (now.isTrained() || now.equals(attempted) || training.get() != null) {
      return;
    }
    attempted = now;
    var task = new CancellableTask("Training");
    training.set(task);
    change(
        task,
        open -> open.training().update(task.monitor()),
        _ -> training.set(null),
        reason -> {
          training.set(null);
          notifications.showError(reason);
        },
        () -> {
          training.set(null);
          notifications.showSuccess(
              "Training was cancelled. Recent changes wait for the next training.");
        });
  }

  @Override
  public void close() {
    poller.shutdownNow();
    poller.close();
    if (mien.state() == Future.State.SUCCESS) {
      getMien().close();
    }
  }
}
