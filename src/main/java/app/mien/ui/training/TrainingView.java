package app.mien.ui.training;

import app.mien.ui.controls.Controls;
import app.mien.ui.controls.RepeatingTimer;
import app.mien.ui.controls.UiContext;
import app.mien.ui.controls.View;
import app.mien.ui.enrol.SamplePeopleAction;
import app.mien.ui.model.GallerySnapshot;
import app.mien.ui.model.ScreenId;
import atlantafx.base.theme.Styles;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The training options, their held-out results beside those in use, and the error curve. */
public final class TrainingView implements View {
  private final TrainingModel model;
  private final ErrorCurve curve = new ErrorCurve();
  private final Node page;

  public TrainingView(UiContext context) {
    model = new TrainingModel(context.gallery());
    ObservableValue<GallerySnapshot> snapshot = context.gallery().snapshot();
    ObservableValue<Boolean> hasPeople = snapshot.map(latest -> !latest.people().isEmpty());
    var timer = new RepeatingTimer(0.1, this::drawCurve);
    model.monitor.subscribe(_ -> drawCurve());
    model.running.subscribe(running -> {
      timer.setRunning(running);
      drawCurve();
    });
    Node emptyState =
        Controls.createEmptyState(
            Feather.ACTIVITY,
            "Nothing to train on yet",
            "Once someone is enrolled, you can choose how the network learns, and watch it here.",
            Controls.createButton(
                "Go to People",
                Feather.USERS,
                () -> context.navigation().screen().set(ScreenId.PEOPLE),
                Styles.ACCENT),
            new SamplePeopleAction(context).createButton());
    Button compare =
        Controls.createButton("Train and compare", Feather.PLAY, model::compare, Styles.ACCENT);
    compare.disableProperty().bind(hasPeople.map(value -> !value));
    page =
        Controls.createPage(
            "Training",
            snapshot.map(TrainingModel::formatSummary),
            new StackPane(
                Controls.bindVisibility(snapshot.map(GallerySnapshot::isEmpty), emptyState),
                Controls.bindVisibility(hasPeople, Controls.createScrollPane(createBody()))),
            Controls.bindVisibility(model.task.isNull(), compare),
            Controls.bindVisibility(
                model.task.isNotNull(), Controls.createButton("Cancel", Feather.X, model::cancel)));
  }

  private Node createBody() {
    VBox form = OptionsForm.create(model.options);
    form.disableProperty().bind(model.task.isNotNull());
    VBox options = Controls.addStyles(Controls.createCard("Options", form), "options");
    options.setMaxHeight(Region.USE_PREF_SIZE);
    Label status = Controls.createHint("");
    status.textProperty().bind(model.status);
    VBox results = Controls.bindVisibility(model.comparison.isNotNull(), new VBox());
    model.comparison.subscribe(comparison ->
        results
            .getChildren()
            .setAll(
                Stream.ofNullable(comparison)
                    .map(shown -> ComparisonCard.create(shown, model))
                    .toList()));
    var output =
        new VBox(
            12,
            Controls.createWarning(model.error, Styles.DANGER),
            results,
            Controls.createCard("Mean squared error", curve.getNode(), status));
    output.setMinWidth(0);
    output.setPrefWidth(300);
    return Controls.addStyles(new HBox(12, options, Controls.setGrowing(output)), "scrolled");
  }

  @Override
  public Node getNode() {
    return page;
  }

  private void drawCurve() {
    curve.show(model.monitor.get().getErrorCurve());
  }
}
