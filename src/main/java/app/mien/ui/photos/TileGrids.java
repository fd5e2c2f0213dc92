package app.mien.ui.photos;

import app.mien.gallery.FaceGroup;
import app.mien.gallery.IndexedFace;
import app.mien.library.PhotoMatch;
import app.mien.ui.controls.Controls;
import app.mien.ui.model.TextFormats;
import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.kordamp.ikonli.feather.Feather;

/** Creates the grids of faces, groups and photos. */
record TileGrids(TileImageLoader images, PhotoDialogs dialogs) {
  private static final double FACE_SIZE = 84;
  private static final double PHOTO_SIZE = 136;
  private static final double TILE_PADDING = 10;

  TileGrid<IndexedFace> createFaceGrid(TileSelection<IndexedFace> faces) {
    var layout = new TileGrid.Layout(FACE_SIZE + TILE_PADDING, FACE_SIZE + TILE_PADDING, false);
    var grid =
        new TileGrid<>(
            "Faces",
            faces,
            layout,
            () -> {
              ImageView view = createFaceView(FACE_SIZE);
              var node = new StackPane(addPlaceholder(view));
              return new TileGrid.Tile<IndexedFace>(
                  node,
                  face -> {
                    node.setAccessibleText("Face in " + face.file().getFileName());
                    images.showFace(face.id(), view);
                  });
            });
    grid.setOnOpen(face -> dialogs.showPhoto(face.file(), List.of(face)));
    return grid;
  }

  /** A single column of groups. */
  TileGrid<FaceGroup> createGroupList(TileSelection<FaceGroup> groups, boolean hasCheckBoxes) {
    return new TileGrid<>(
        "Groups",
        groups,
        new TileGrid.Layout(hasCheckBoxes ? 254 : 226, 60, hasCheckBoxes),
        () -> {
          ImageView view = createFaceView(48);
          Label title = Controls.createLabel("", Styles.TEXT_BOLD);
          title.setWrapText(true);
          Label count = Controls.createLabel("", "caption");
          var labels = new VBox(title, count);
          labels.setAlignment(Pos.CENTER_LEFT);
          HBox node =
              Controls.addStyles(Controls.createRow(10, addPlaceholder(view), labels), "group-row");
          if (hasCheckBoxes) {
            node.getChildren()
                .addFirst(
                    Controls.addStyles(new StackPane(Controls.createIcon(Feather.CHECK)), "check"));
          }
          return new TileGrid.Tile<FaceGroup>(
              node,
              group -> {
                title.setText(formatTitle(group));
                count.setText(TextFormats.formatCount(group.faceCount(), "face"));
                node.setAccessibleText(title.getText());
                images.showFace(group.coverFace(), view);
              });
        });
  }

  static String formatTitle(FaceGroup group) {
    return group.name() == null ? "Group " + group.number() : group.name();
  }

  TileGrid<PhotoMatch> createPhotoGrid(TileSelection<PhotoMatch> photos) {
    var layout =
        new TileGrid.Layout(PHOTO_SIZE + TILE_PADDING, PHOTO_SIZE + 3 * TILE_PADDING, false);
    var grid =
        new TileGrid<>(
            "Photos found",
            photos,
            layout,
            () -> {
              ImageView view = createImageView(PHOTO_SIZE);
              Label name = Controls.createLabel("", "caption");
              var node = new VBox(2, addPlaceholder(view), name);
              node.setAlignment(Pos.CENTER);
              return new TileGrid.Tile<PhotoMatch>(
                  node,
                  photo -> {
                    name.setText(String.valueOf(photo.file().getFileName()));
                    node.setAccessibleText(name.getText());
                    images.showPhoto(photo, view);
                  });
            });
    grid.setOnOpen(photo -> dialogs.showPhoto(photo.file(), photo.faces()));
    return grid;
  }

  static ImageView createFaceView(double size) {
    ImageView view = createImageView(size);
    var corners = new Rectangle(size, size);
    corners.setArcWidth(14);
    corners.setArcHeight(14);
    view.setClip(corners);
    return view;
  }

  private static ImageView createImageView(double size) {
    var view = new ImageView();
    view.setFitWidth(size);
    view.setFitHeight(size);
    view.setPreserveRatio(true);
    return view;
  }

  static Node addPlaceholder(ImageView view) {
    var pane = Controls.addStyles(new StackPane(view), "portrait");
    pane.setMinSize(view.getFitWidth(), view.getFitHeight());
    pane.setMaxSize(view.getFitWidth(), view.getFitHeight());
    return pane;
  }
}
