package app.mien.ui.model;

import app.mien.error.Messages;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.concurrent.Task;
import org.jspecify.annotations.Nullable;

/**
 * Runs slow work as JavaFX tasks. Every callback runs on the JavaFX thread, until {@link #stop}.
 */
public final class BackgroundTaskRunner implements AutoCloseable {
  private final ExecutorService executor =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("window task").daemon().factory());
  private final ObservableList<CancellableTask> longTasks = FXCollections.observableArrayList();
  private final NotificationModel notifications;

  public BackgroundTaskRunner(NotificationModel notifications) {
    this.notifications = notifications;
  }

  /** The long tasks that are running. */
  public ObservableList<CancellableTask> getLongTasks() {
    return longTasks;
  }

  /** Runs a short task, whose failure becomes a notification. */
  public <T> void run(Supplier<T> work, Consumer<T> onSuccess) {
    run(work, onSuccess, notifications::showError);
  }

  /** Runs a short task. {@code onFailure} receives the message for the user. */
  public <T> void run(Supplier<T> work, Consumer<T> onSuccess, Consumer<String> onFailure) {
    submit(null, work, onSuccess, onFailure, () -> {});
  }

  /** Runs a long task, which is listed until {@code work} returns or throws. */
  public <T> void run(
      CancellableTask handle,
      Supplier<T> work,
      Consumer<T> onSuccess,
      Consumer<String> onFailure,
      Runnable onCancelled) {
    longTasks.add(handle);
    submit(handle, work, onSuccess, onFailure, onCancelled);
  }

  private <T> void submit(
      @Nullable CancellableTask handle,
      Supplier<T> work,
      Consumer<T> onSuccess,
      Consumer<String> onFailure,
      Runnable onCancelled) {
    var task =
        new Task<T>() {
          @Override
          protected T call() {
            return work.get();
          }
        };
    task.setOnSucceeded(_ -> finish(handle, () -> onSuccess.accept(task.getValue())));
    // Task.cancel would report the cancellation while work is still writing, so work throws
    // instead.
    task.setOnFailed(_ ->
        finish(
            handle,
            task.getException() instanceof CancellationException
                ? onCancelled
                : () -> onFailure.accept(Messages.describe(task.getException()))));
    if (!executor.isShutdown()) {
      executor.execute(task);
    }
  }

  private void finish(@Nullable CancellableTask handle, Runnable callback) {
    if (!executor.isShutdown()) {
      longTasks.remove(handle);
      callback.run();
    }
  }

  /** Runs {@code action} on the JavaFX thread, unless the window has closed by then. */
  public void runLater(Runnable action) {
    Platform.runLater(() -> finish(null, action));
  }

  /** Cancels the long tasks, and accepts no more. For the JavaFX thread. */
  public void stop() {
    longTasks.forEach(CancellableTask::cancel);
    executor.shutdown();
  }

  /** Waits for the running tasks, so that an erasure is never interrupted. */
  @Override
  public void close() {
    executor.close();
  }
}
