package app.mien.ui.inspector;

import app.mien.ui.controls.Controls;
import app.mien.ui.controls.UiContext;
import app.mien.ui.controls.View;
import app.mien.ui.model.InspectedFace;
import app.mien.ui.model.VideoSourceModel;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One card for each stage between the inspected face and its name. */
public final class InspectorView implements View {
  private final UiContext context;
  private final InspectorModel model;
  private final ObjectProperty<@Nullable InspectedFace> face;
  private final Node page;
  private Runnable stopCapture = () -> {};

  public InspectorView(UiContext context) {
    this.context = context;
    face = context.navigation().inspectedFace();
    model = new InspectorModel(context.gallery(), face);
    var stages = new FlowPane(12, 12);
    model.trace.subscribe(trace ->
        stages.getChildren().setAll(trace == null ? List.of() : new StageCards(trace).createAll()));
    ObservableValue<Boolean> noVideo =
        context
            .videoSource()
            .status()
            .map(status -> status.state() != VideoSourceModel.State.RUNNING);
    Button capture = Controls.createButton("Face in view", Feather.CAMERA, this::captureFace);
    capture.disableProperty().bind(noVideo);
    page =
        Controls.createPage(
            "Inside",
            new SimpleStringProperty("How a face becomes a name"),
            new StackPane(
                Controls.bindVisibility(face.isNotNull(), Controls.createScrollPane(stages)),
                Controls.bindVisibility(
                    face.isNull(),
                    Controls.createEmptyState(
                        Feather.LAYERS,
                        "Choose a face",
                        "Open a photo, or drop one here. Any face in Live or People also offers Look inside."))),
            capture,
            Controls.createButton(
                "Open a photo",
                Feather.IMAGE,
                () -> context.files().chooseFile("Open a photo").ifPresent(this::openPhoto)));
    Controls.acceptDrops(page, paths -> openPhoto(paths.getFirst()));
  }

  @Override
  public Node getNode() {
    return page;
  }

  @Override
  public void setShowing(boolean showing) {
    stopCapture.run();
    model.setActive(showing);
    if (showing && face.get() == null) {
      captureFace();
    }
  }

  /** Inspects the largest face of the next frame that has one. */
  private void captureFace() {
    stopCapture.run();
    var captured = new AtomicBoolean();
    stopCapture =
        context
            .videoSource()
            .addFrameListener((frame, result) ->
                result.faces().stream()
                    .max(Comparator.comparingDouble(tracked -> tracked.box().area()))
                    .filter(_ -> !captured.getAndSet(true))
                    .map(tracked -> InspectedFace.of(frame.getImage(), tracked.face()))
                    .ifPresent(inspected -> context.tasks().runLater(() -> face.set(inspected))));
  }

  private void openPhoto(Path file) {
    stopCapture.run();
    model.openPhoto(file);
  }
}
