package app.mien.ui.controls;

import app.mien.identity.Identity;
import app.mien.report.LabelLayout;
import app.mien.ui.model.FaceAnnotation;
import app.mien.ui.model.TextFormats;
import app.mien.vision.Box;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** An image scaled to fit, with a box and a label on each face. Labels are never mirrored. */
public final class AnnotatedImageView extends Region {
  public static final PseudoClass KNOWN = PseudoClass.getPseudoClass("known");
  public static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");

  /** Of a small face's label. A large face's may be wider. */
  private static final double MAX_LABEL_WIDTH = 180;

  private final ImageView view = new ImageView();
  private final ObjectProperty<@Nullable Image> image = new SimpleObjectProperty<>();
  private final Map<Long, FaceOverlay> overlays = new HashMap<>();
  private final BooleanProperty mirrored = new SimpleBooleanProperty();
  private Function<FaceAnnotation, String> caption = AnnotatedImageView::formatCaption;
  private Function<FaceAnnotation, String> shortCaption = FaceAnnotation::name;
  private @Nullable Consumer<FaceAnnotation> onSelect;

  public AnnotatedImageView() {
    getStyleClass().add("face-picture");
    view.setManaged(false);
    view.scaleXProperty().bind(mirrored.map(flipped -> flipped ? -1 : 1));
    image.subscribe(shown -> {
      view.setImage(shown);
      requestLayout();
    });
    mirrored.subscribe((_, _) -> requestLayout());
    getChildren().add(view);
    setMinSize(0, 0);
    setPrefSize(320, 240);
  }

  public ObjectProperty<@Nullable Image> image() {
    return image;
  }

  public BooleanProperty mirrored() {
    return mirrored;
  }

  /** Makes the faces into buttons. */
  public void setOnSelect(Consumer<FaceAnnotation> action) {
    onSelect = action;
  }

  /** Sets what each label says. An empty text shows none. */
  public void setCaptionFormatter(Function<FaceAnnotation, String> caption) {
    this.caption = caption;
    shortCaption = caption;
  }

  /** Outlines these faces, whose boxes are in the image's pixels. */
  public void setAnnotations(List<FaceAnnotation> annotations) {
    var removedIds = new HashSet<>(overlays.keySet());
    for (FaceAnnotation annotation : annotations) {
      removedIds.remove(annotation.id());
      overlays
          .computeIfAbsent(annotation.id(), _ -> new FaceOverlay(annotation))
          .update(annotation);
    }
    for (Long id : removedIds) {
      FaceOverlay overlay = Objects.requireNonNull(overlays.remove(id));
      getChildren().removeAll(overlay.frame, overlay.label);
    }
    // Only this region: laying out the whole window at each frame would cost more than the frame.
    layoutChildren();
  }

  /** Highlights the face with this {@code id}. */
  public void select(long id) {
    overlays.forEach(
        (overlayId, overlay) -> overlay.frame.pseudoClassStateChanged(CHOSEN, overlayId == id));
  }

  private static String formatCaption(FaceAnnotation annotation) {
    return annotation.identity() instanceof Identity.Known known
        ? TextFormats.formatName(known.name()) + "  " + known.percent() + "%"
        : annotation.name();
  }

  @Override
  protected void layoutChildren() {
    Image shown = view.getImage();
    getChildren().forEach(child -> child.setOpacity(shown == null ? 0 : 1));
    if (shown == null || getWidth() == 0) {
      return;
    }
    double scale = Math.min(getWidth() / shown.getWidth(), getHeight() / shown.getHeight());
    double width = Math.floor(scale * shown.getWidth());
    double height = Math.floor(scale * shown.getHeight());
    var area =
        new Box(
            snapPositionX((getWidth() - width) / 2),
            snapPositionY((getHeight() - height) / 2),
            width,
            height);
    view.setFitWidth(width);
    view.setFitHeight(height);
    view.setX(area.x());
    view.setY(area.y());
    List<FaceOverlay> all = List.copyOf(overlays.values());
    // Labels that collide first lose their percentage, then move below the face. Only then are
    // names cut.
    all.forEach(overlay -> overlay.style = LabelStyle.FULL);
    var layouts =
        new ArrayList<>(all.stream().map(overlay -> overlay.layOut(area, scale)).toList());
    for (LabelStyle fallback : List.of(LabelStyle.SHORT, LabelStyle.SHORT_BELOW)) {
      for (int index = 0; index < all.size(); index++) {
        FaceOverlay overlay = all.get(index);
        // A label that is cut below the face too returns above it.
        for (LabelStyle style : List.of(fallback, LabelStyle.SHORT)) {
          if (layouts.get(index).fitAmong(layouts).width() < overlay.getLabelWidth()) {
            overlay.style = style;
            layouts.set(index, overlay.layOut(area, scale));
          }
        }
      }
    }
    for (int index = 0; index < all.size(); index++) {
      all.get(index).placeLabel(layouts.get(index).fitAmong(layouts));
    }
  }

  private enum LabelStyle {
    FULL,
    SHORT,
    SHORT_BELOW
  }

  private final class FaceOverlay {
    final Button frame = new Button();
    final Label label = Controls.createLabel("", "face-tag");
    FaceAnnotation annotation;
    LabelStyle style = LabelStyle.FULL;
    String fullText = "";
    String shortText = "";
    double fullWidth;
    double shortWidth;
    double maxWidth;

    FaceOverlay(FaceAnnotation first) {
      annotation = first;
      frame.getStyleClass().setAll("face-box");
      frame.setManaged(false);
      frame.setMouseTransparent(onSelect == null);
      frame.setFocusTraversable(onSelect != null);
      frame.setOnAction(_ -> Objects.requireNonNull(onSelect).accept(annotation));
      // In front of every frame.
      label.setViewOrder(-1);
      label.setManaged(false);
      label.setMouseTransparent(true);
      getChildren().addAll(frame, label);
      label.applyCss();
    }

    void update(FaceAnnotation now) {
      annotation = now;
      if (fullWidth == 0 || !fullText.equals(caption.apply(now))) {
        fullText = caption.apply(now);
        shortText = shortCaption.apply(now);
        fullWidth = 0;
      }
      label.setVisible(!fullText.isEmpty());
      frame.setAccessibleText("Face: " + now.name());
      frame.pseudoClassStateChanged(KNOWN, now.isKnown());
      label.pseudoClassStateChanged(KNOWN, now.isKnown());
    }

    /** A label has no size until it is in a scene, so it is measured on demand. */
    double getLabelWidth() {
      if (fullWidth == 0) {
        label.applyCss();
        shortWidth = measureWidth(shortText);
        fullWidth = measureWidth(fullText);
      }
      return style == LabelStyle.FULL ? fullWidth : Math.min(shortWidth, maxWidth);
    }

    private double measureWidth(String text) {
      label.setText(text);
      return Math.ceil(label.prefWidth(-1));
    }

    void placeLabel(Box bounds) {
      label.setText(style == LabelStyle.FULL ? fullText : shortText);
      label.resizeRelocate(
          Math.rint(bounds.x()), bounds.y(), Math.rint(bounds.width()), bounds.height());
    }

    /** Moves the frame, and returns the label's preferred bounds. */
    LabelLayout layOut(Box area, double scale) {
      Box face = annotation.box().scale(scale);
      double left = mirrored.get() ? area.width() - face.x() - face.width() : face.x();
      Box box =
          new Box(area.x() + left, area.y() + face.y(), face.width(), face.height())
              .intersection(area);
      frame.resizeRelocate(box.x(), box.y(), box.width(), box.height());
      // A wider label would lie over other faces, so a long name wraps.
      maxWidth = Math.floor(Math.min(getWidth(), Math.max(MAX_LABEL_WIDTH, 3 * box.width())));
      double width = Math.min(getLabelWidth(), maxWidth);
      boolean wraps = style != LabelStyle.FULL && shortWidth > width;
      label.setWrapText(wraps);
      if (wraps) {
        label.setText(shortText);
      }
      double height = label.isVisible() ? Math.ceil(label.prefHeight(wraps ? width : -1)) : 0;
      double above = box.y() - height - 4;
      double x = Math.clamp(box.centre().x() - width / 2, 0, getWidth() - width);
      double y =
          above >= 0 && style != LabelStyle.SHORT_BELOW
              ? above
              : Math.min(box.y() + box.height() + 4, getHeight() - height);
      return new LabelLayout(box, new Box(Math.rint(x), Math.rint(y), width, height));
    }
  }
}
