package app.mien.ui.live;

import app.mien.ui.controls.Controls;
import app.mien.ui.controls.VideoPreviewView;
import app.mien.ui.controls.View;
import app.mien.ui.model.FaceAnnotation;
import app.mien.ui.model.FeedStatus;
import app.mien.ui.model.Preview;
import app.mien.ui.model.SourceFeed;
import app.mien.ui.model.VideoSourceModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.RowConstraints;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;

/** Every camera as a tile. A click selects one, and a double click enlarges it. */
final class CameraGrid implements View {
  private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");
  private static final PseudoClass OFFLINE = PseudoClass.getPseudoClass("offline");

  private final VideoSourceModel sources;
  private final Consumer<FaceAnnotation> onFaceSelected;
  private final Runnable onEnlarge;
  private final GridPane grid = new GridPane(4, 4);
  private final List<Subscription> subscriptions = new ArrayList<>();
  private boolean showing;

  /** {@code onFaceSelected} is called after the face's camera has been selected. */
  CameraGrid(
      VideoSourceModel sources, Consumer<FaceAnnotation> onFaceSelected, Runnable onEnlarge) {
    this.sources = sources;
    this.onFaceSelected = onFaceSelected;
    this.onEnlarge = onEnlarge;
    grid.setMinSize(0, 0);
    sources.getCameras().subscribe(this::rebuildTiles);
  }

  @Override
  public Node getNode() {
    return grid;
  }

  @Override
  public void setShowing(boolean showing) {
    if (this.showing != showing) {
      this.showing = showing;
      rebuildTiles();
    }
  }

  private void rebuildTiles() {
    subscriptions.forEach(Subscription::unsubscribe);
    subscriptions.clear();
    grid.getChildren().clear();
    if (!showing) {
      return;
    }
    List<SourceFeed> cameras = sources.getCameras();
    int columnCount = (int) Math.ceil(Math.sqrt(cameras.size()));
    int rowCount = Math.ceilDiv(cameras.size(), columnCount);
    var column = new ColumnConstraints();
    column.setPercentWidth(100.0 / columnCount);
    grid.getColumnConstraints().setAll(Collections.nCopies(columnCount, column));
    var row = new RowConstraints();
    row.setPercentHeight(100.0 / rowCount);
    grid.getRowConstraints().setAll(Collections.nCopies(rowCount, row));
    for (int index = 0; index < cameras.size(); index++) {
      grid.add(
          createTile(cameras.get(index), Preview.MAX_LONG_SIDE / columnCount),
          index % columnCount,
          index / columnCount);
    }
  }

  private Node createTile(SourceFeed feed, int longSide) {
    var preview =
        new VideoPreviewView(
            new SimpleObjectProperty<>(feed), longSide, CameraGrid::createPlaceholder);
    preview
        .getImageView()
        .setOnSelect(face -> {
          sources.select(feed);
          onFaceSelected.accept(face);
        });
    Button title =
        Controls.createButton(
            "",
            Feather.MAXIMIZE_2,
            () -> {
              sources.select(feed);
              onEnlarge.run();
            });
    title.setMinWidth(0);
    title.setMaxWidth(Double.MAX_VALUE);
    VBox tile =
        Controls.addStyles(new VBox(title, Controls.setGrowing(preview.getNode())), "camera-tile");
    tile.setMinSize(0, 0);
    preview
        .getNode()
        .setOnMouseClicked(click -> {
          sources.select(feed);
          if (click.getClickCount() > 1) {
            onEnlarge.run();
          }
        });
    preview.setShowing(true);
    subscriptions.add(
        Subscription.combine(
            () -> preview.setShowing(false),
            sources
                .selected()
                .subscribe(
                    selected -> tile.pseudoClassStateChanged(SELECTED, feed.equals(selected))),
            feed.status()
                .subscribe(status -> {
                  title.setText(feed.getLabel());
                  tile.pseudoClassStateChanged(OFFLINE, isOffline(status));
                })));
    return tile;
  }

  private static boolean isOffline(FeedStatus status) {
    return status.state() == VideoSourceModel.State.WAITING || status.hasEnded();
  }

  private static Node createPlaceholder(FeedStatus status) {
    Label label =
        Controls.createLabel(
            isOffline(status)
                ? "Camera offline"
                : status.state() == VideoSourceModel.State.OFF ? "Turned off" : "Starting…",
            "tile-placeholder");
    label.setGraphic(Controls.createIcon(Feather.VIDEO_OFF));
    return label;
  }
}
