package app.mien.ui.live;

import app.mien.identity.Identity;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.FaceThumbnail;
import app.mien.ui.controls.UiContext;
import app.mien.ui.enrol.SamplePeopleAction;
import app.mien.ui.model.FaceAnnotation;
import app.mien.ui.model.FxImages;
import app.mien.ui.model.GallerySnapshot;
import app.mien.ui.model.TextFormats;
import app.mien.ui.model.VideoSourceModel;
import app.mien.vision.FaceCrop;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import javafx.geometry.Pos;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The faces in view as a list, whose rows stay in position and can be read by a screen reader. */
final class VisibleFaceList {

  private final UiContext context;
  private final Consumer<FaceAnnotation> onSelect;
  private final Label title = Controls.createLabel("Here now", "heading");
  private final Label hint = Controls.createHint("");
  private final VBox rows = new VBox(4);
  private final VBox panel;
  private List<Object> displayedKeys = List.of();
  private List<FaceAnnotation> annotations = List.of();

  VisibleFaceList(UiContext context, Consumer<FaceAnnotation> onSelect) {
    this.context = context;
    this.onSelect = onSelect;
    Button samplesButton =
        Controls.bindVisibility(
            context.gallery().snapshot().map(GallerySnapshot::isEmpty),
            new SamplePeopleAction(context).createButton());
    samplesButton.setGraphic(null);
    samplesButton.setMinSize(0, Region.USE_PREF_SIZE);
    samplesButton.setWrapText(true);
    panel =
        Controls.addStyles(
            new VBox(
                10,
                title,
                Controls.setGrowing(
                    Controls.createScrollPane(new VBox(8, rows, hint, samplesButton)))),
            "panel",
            "present");
    context.gallery().snapshot().subscribe(_ -> updateHint());
  }

  Node getNode() {
    return panel;
  }

  /** The rows are rebuilt only when their text changes, or {@code imageKey}. */
  void show(
      String heading,
      Object imageKey,
      List<FaceAnnotation> faces,
      LongFunction<Optional<FaceCrop>> crops,
      Set<Long> unverifiedIds) {
    title.setText(heading);
    annotations = faces.stream().filter(face -> face.identity() != null).toList();
    List<Object> keys =
        List.of(
            imageKey,
            unverifiedIds,
            annotations.stream()
                .map(face -> List.of(face.id(), face.name(), formatCode(face)))
                .toList());
    if (!keys.equals(displayedKeys)) {
      displayedKeys = keys;
      rows.getChildren()
          .setAll(
              annotations.stream()
                  .map(face ->
                      createRow(face, crops.apply(face.id()), unverifiedIds.contains(face.id())))
                  .toList());
      updateHint();
    }
  }

  private Node createRow(FaceAnnotation face, Optional<FaceCrop> crop, boolean isUnverified) {
    var thumbnail = new FaceThumbnail(44);
    crop.ifPresent(present -> thumbnail.image().set(FxImages.of(present)));
    Label name = Controls.createParagraph(face.name(), Styles.TEXT_BOLD);
    name.setPrefWidth(112);
    var text = new VBox(name);
    if (!formatCode(face).isEmpty()) {
      text.getChildren().add(Controls.createLabel(formatCode(face), "code"));
    }
    if (isUnverified && face.isKnown()) {
      text.getChildren().add(Controls.createLabel("Unverified", Styles.WARNING));
    }
    text.setAlignment(Pos.CENTER_LEFT);
    Button row = Controls.createButton("", () -> onSelect.accept(face));
    row.getStyleClass().setAll("list-row");
    // A Group lays its child out at the preferred size, so that a long name wraps.
    row.setGraphic(new Group(Controls.createRow(8, thumbnail, text)));
    row.setMinWidth(0);
    row.setMaxWidth(Double.MAX_VALUE);
    row.setAccessibleText("In view: " + face.name());
    return row;
  }

  private static String formatCode(FaceAnnotation face) {
    Identity identity = face.identity();
    return identity == null ? "" : TextFormats.formatCode(identity.code());
  }

  private void updateHint() {
    boolean hasFrames =
        context.videoSource().status().get().state() == VideoSourceModel.State.RUNNING;
    if (annotations.stream().anyMatch(face -> !face.isKnown())) {
      hint.setText("Click an unknown face to give it a name.");
    } else if (context.getSnapshot().isEmpty()) {
      hint.setText(
          "Mien knows nobody yet. Choose Add person, and "
              + (hasFrames ? "look at the camera." : "pick their photos."));
    } else {
      hint.setText(
          !annotations.isEmpty()
              ? "Click a face to confirm or correct it."
              : hasFrames ? "Nobody is in view." : "");
    }
  }
}
