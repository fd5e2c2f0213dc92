package app.mien.ui.photos;

import app.mien.Mien;
import app.mien.recognition.Progress;
import app.mien.ui.controls.UiContext;
import app.mien.ui.model.CancellableTask;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs the view models' work as the window's background tasks. */
record WindowLibraryExecutor(UiContext context) implements LibraryExecutor {
  @Override
  public <T> void read(Function<Mien, T> query, Consumer<T> onSuccess, Runnable onFinished) {
    context
        .gallery()
        .read(query, onSuccess.andThen(_ -> onFinished.run()), createFailureHandler(onFinished));
  }

  @Override
  public <T> void change(Function<Mien, T> change, Consumer<T> onSuccess, Runnable onFinished) {
    context
        .gallery()
        .change(change, onSuccess.andThen(_ -> onFinished.run()), createFailureHandler(onFinished));
  }

  @Override
  public <T> void runLongTask(
      String title,
      BiFunction<Mien, Progress, T> task,
      Consumer<T> onSuccess,
      Runnable onFinished) {
    var handle = new CancellableTask(title);
    context
        .gallery()
        .change(
            handle,
            mien -> task.apply(mien, handle),
            onSuccess.andThen(_ -> onFinished.run()),
            createFailureHandler(onFinished),
            onFinished);
  }

  @Override
  public <T> Function<Mien, T> makeUndoable(Function<Mien, T> change, Function<T, String> message) {
    return context.undo().record(change, message);
  }

  private Consumer<String> createFailureHandler(Runnable onFinished) {
    return reason -> {
      context.notifications().showError(reason);
      onFinished.run();
    };
  }
}
