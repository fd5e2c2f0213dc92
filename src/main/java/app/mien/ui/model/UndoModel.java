package app.mien.ui.model;

import app.mien.Mien;
import app.mien.enrolment.UndoHistory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.Function;

/** Makes the window's changes reversible, and reports each with an Undo button. */
public final class UndoModel {
  private final GalleryModel gallery;
  private final BackgroundTaskRunner tasks;
  private final NotificationModel notifications;
  private final SequencedMap<UndoHistory.Step, Entry> entries = new LinkedHashMap<>();

  private record Entry(String message, Runnable onUndone) {}

  UndoModel(GalleryModel gallery, BackgroundTaskRunner tasks, NotificationModel notifications) {
    this.gallery = gallery;
    this.tasks = tasks;
    this.notifications = notifications;
    gallery.addErasureListener(entries::clear);
  }

  /**
   * Wraps {@code change} for {@link GalleryModel#change}, so that it can be undone.
   *
   * @param message the sentence that reports the result, such as "Merged A into B."
   */
  public <T> Function<Mien, T> record(Function<Mien, T> change, Function<T, String> message) {
    return record(change, message, () -> {});
  }

  /** As {@link #record(Function, Function)}; {@code onUndone} runs on the JavaFX thread. */
  public <T> Function<Mien, T> record(
      Function<Mien, T> change, Function<T, String> message, Runnable onUndone) {
    return mien -> {
      var steps = new ArrayList<UndoHistory.Step>();
      T result;
      try {
        result = mien.faces().undoHistory().record(() -> change.apply(mien), steps::add);
      } catch (RuntimeException e) {
        steps.forEach(step -> publish(step, new Entry("Part of the change was saved.", onUndone)));
        throw e;
      }
      var entry = new Entry(message.apply(result), onUndone);
      if (!steps.isEmpty()) {
        publish(steps.getFirst(), entry);
      } else if (!entry.message.isEmpty()) {
        tasks.runLater(() -> notifications.showSuccess(entry.message));
      }
      return result;
    };
  }

  private void publish(UndoHistory.Step step, Entry entry) {
    tasks.runLater(() -> {
      entries.put(step, entry);
      if (entries.size() > UndoHistory.MAX_STEPS) {
        entries.pollFirstEntry();
      }
      notifications.removeUndoable();
      notifications.showUndoable(entry.message, this::undo);
    });
  }

  /** Reverts the latest change. */
  public void undo() {
    notifications.removeUndoable();
    gallery.change(
        mien -> mien.faces().undoHistory().undo(),
        step ->
            step.map(entries::remove)
                .ifPresentOrElse(
                    entry -> {
                      notifications.showSuccess("Undone: " + entry.message);
                      entry.onUndone.run();
                    },
                    () -> notifications.showSuccess("There is nothing to undo.")));
  }
}
