package app.mien.ui.live;

import app.mien.media.Cameras;
import app.mien.media.VideoInput;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.UiContext;
import app.mien.ui.model.VideoSourceModel;
import java.util.List;
import javafx.collections.ObservableList;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import org.kordamp.ikonli.feather.Feather;

/** Chooses what to watch. The cameras are listed again each time that it opens. */
final class SourceMenu {
  private final UiContext context;
  private final Runnable closePhotos;
  private final MenuButton button;
  private final int fixedItemCount;

  SourceMenu(UiContext context, Runnable pickFile, Runnable pickDirectory, Runnable closePhotos) {
    this.context = context;
    this.closePhotos = closePhotos;
    VideoSourceModel sources = context.videoSource();
    var mirror = new CheckMenuItem("Mirror the picture");
    mirror.setOnAction(_ -> sources.selected().get().mirrored().set(mirror.isSelected()));
    button =
        Controls.createMenu(
            "Source",
            Feather.VIDEO,
            Controls.createMenuItem(
                "Named cameras and streams…",
                Feather.GLOBE,
                () -> new SourcesDialog(context).show()),
            Controls.createMenuItem("Photo or video…", Feather.IMAGE, pickFile),
            Controls.createMenuItem("Folder of photos…", Feather.FOLDER, pickDirectory),
            new SeparatorMenuItem(),
            mirror,
            Controls.createMenuItem("Turn the camera off", Feather.VIDEO_OFF, sources::turnOff),
            new SeparatorMenuItem(),
            Controls.createMenuItem(
                "Front desk settings…", Feather.SETTINGS, () -> DeskSettingsDialog.show(context)));
    fixedItemCount = button.getItems().size();
    button.setOnShowing(_ -> {
      mirror.setSelected(sources.selected().get().mirrored().get());
      context.tasks().run(Cameras::list, this::listCameras);
    });
  }

  MenuButton getButton() {
    return button;
  }

  private void listCameras(List<VideoInput.Camera> cameras) {
    ObservableList<MenuItem> items = button.getItems();
    items.remove(0, items.size() - fixedItemCount);
    items.addAll(
        0,
        cameras.stream()
            .map(camera ->
                Controls.createMenuItem(camera.label(), Feather.CAMERA, () -> useCamera(camera)))
            .toList());
  }

  private void useCamera(VideoInput.Camera camera) {
    closePhotos.run();
    context.videoSource().chooseCamera(camera);
  }
}
