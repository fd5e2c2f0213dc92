package app.mien.ui.sightings;

import app.mien.Mien;
import app.mien.ui.model.GalleryModel;
import app.mien.ui.model.NotificationModel;
import java.util.function.Consumer;
import java.util.function.Function;

/** How a view model reaches the gallery. Callbacks run on the thread that owns the view model. */
interface GalleryAccess {
  <T> void read(Function<Mien, T> query, Consumer<T> onSuccess);

  /** Makes a change, and runs {@code onFinished} whether or not it succeeded. */
  void change(Consumer<Mien> change, Runnable onFinished);

  /** The window's gallery. A failure becomes a notification. */
  static GalleryAccess of(GalleryModel gallery, NotificationModel notifications) {
    return new GalleryAccess() {
      @Override
      public <T> void read(Function<Mien, T> query, Consumer<T> onSuccess) {
        gallery.read(query, onSuccess);
      }

      @Override
      public void change(Consumer<Mien> change, Runnable onFinished) {
        gallery.change(
            mien -> {
              change.accept(mien);
              return mien;
            },
            _ -> onFinished.run(),
            message -> {
              notifications.showError(message);
              onFinished.run();
            });
      }
    };
  }
}
