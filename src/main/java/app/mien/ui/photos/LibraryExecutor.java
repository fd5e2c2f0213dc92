package app.mien.ui.photos;

import app.mien.Mien;
import app.mien.recognition.Progress;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs the view models' work on the gallery. Callbacks run on the view models' thread. */
interface LibraryExecutor {
  /**
   * {@code onFinished} runs last, whether or not the query failed. Failures are shown to the user.
   */
  <T> void read(Function<Mien, T> query, Consumer<T> onSuccess, Runnable onFinished);

  <T> void change(Function<Mien, T> change, Consumer<T> onSuccess, Runnable onFinished);

  /** As {@link #change}, with a progress bar and a button that cancels it. */
  <T> void runLongTask(
      String title, BiFunction<Mien, Progress, T> task, Consumer<T> onSuccess, Runnable onFinished);

  /**
   * Wraps {@code change} so that its result is reported with {@code message}, and can be undone.
   */
  <T> Function<Mien, T> makeUndoable(Function<Mien, T> change, Function<T, String> message);
}
