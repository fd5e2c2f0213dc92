package app.mien.ui.controls;

import app.mien.vision.FaceCrop;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Rectangle2D;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A face as a rounded square, with an outline of a person until its image has come. */
public final class FaceThumbnail extends StackPane {
  /** A crop's rim is mostly background, and is smeared where the photo was cut tight. */
  private static final int MARGIN = 24;

  private final ImageView view = new ImageView();
  private final ObjectProperty<@Nullable Image> image = new SimpleObjectProperty<>();

  public FaceThumbnail(double size) {
    int inner = FaceCrop.SIZE - 2 * MARGIN;
    view.setViewport(new Rectangle2D(MARGIN, MARGIN, inner, inner));
    image.subscribe(crop -> view.setImage(crop));
    view.setFitWidth(size);
    view.setFitHeight(size);
    var corners = new Rectangle(size, size);
    corners.setArcWidth(16);
    corners.setArcHeight(16);
    view.setClip(corners);
    setMinSize(size, size);
    setMaxSize(size, size);
    getStyleClass().add("portrait");
    getChildren().addAll(Controls.createIcon(Feather.USER), view);
  }

  public FaceThumbnail(double size, Image crop) {
    this(size);
    image.set(crop);
  }

  public void highlight(boolean on) {
    pseudoClassStateChanged(AnnotatedImageView.CHOSEN, on);
  }

  public ObjectProperty<@Nullable Image> image() {
    return image;
  }
}
