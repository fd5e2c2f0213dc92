package app.mien.ui.controls;

import app.mien.ui.model.BackgroundTaskRunner;
import app.mien.ui.model.GalleryModel;
import app.mien.ui.model.GallerySnapshot;
import app.mien.ui.model.Navigation;
import app.mien.ui.model.NotificationModel;
import app.mien.ui.model.PersonEdits;
import app.mien.ui.model.ThumbnailCache;
import app.mien.ui.model.UndoModel;
import app.mien.ui.model.VideoSourceModel;

/** What every screen works with. */
public record UiContext(
    GalleryModel gallery,
    VideoSourceModel videoSource,
    BackgroundTaskRunner tasks,
    NotificationModel notifications,
    Navigation navigation,
    ThumbnailCache thumbnails,
    DialogLayer dialogs,
    FilePicker files) {
  public UndoModel undo() {
    return gallery.undo();
  }

  public PersonEdits edits() {
    return new PersonEdits(undo());
  }

  public GallerySnapshot getSnapshot() {
    return gallery.snapshot().get();
  }
}
