package app.mien.ui.photos;

import app.mien.gallery.IndexedFace;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.FaceThumbnail;
import app.mien.ui.controls.UiContext;
import app.mien.ui.controls.View;
import app.mien.ui.model.TextFormats;
import atlantafx.base.theme.Styles;
import java.util.Set;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/**
 * "Is this NAME?": the selected face beside a reference photo, above that person's other near
 * misses.
 */
final class SuggestionsPane implements View {
  private static final double COMPARISON_SIZE = 132;

  private final SuggestionsViewModel model;
  private final TileGrid<IndexedFace> grid;
  private final Node root;

  SuggestionsPane(UiContext context, SuggestionsViewModel model, TileGrids grids) {
    this.model = model;
    grid = grids.createFaceGrid(model.getFaces());
    var reference = new FaceThumbnail(COMPARISON_SIZE);
    Label question = Controls.createParagraph("", "page-title");
    model
        .personProperty()
        .subscribe(person -> {
          if (person != null) {
            context.thumbnails().show(person, reference.image());
            question.setText("Is this " + TextFormats.formatName(person.name()) + "?");
          }
        });
    ImageView candidate = TileGrids.createFaceView(COMPARISON_SIZE);
    model
        .getFaces()
        .selectedProperty()
        .subscribe(faces -> {
          candidate.setVisible(!faces.isEmpty());
          faces.stream()
              .findFirst()
              .ifPresent(face -> grids.images().showFace(face.id(), candidate));
        });
    var controls =
        new VBox(
            8,
            question,
            new FlowPane(
                8,
                8,
                Controls.addStyles(createAnswerButton("Yes", Feather.CHECK, true), Styles.ACCENT),
                createAnswerButton("No", Feather.X, false),
                createButton("Select all", Feather.GRID, model.getFaces()::selectAll),
                createButton("Next person", Feather.SKIP_FORWARD, model::skipPerson)),
            Controls.createHint("Press Y or N. Select several faces to answer for them at once."));
    controls.setMinWidth(0);
    var header =
        new HBox(
            12,
            addCaption(reference, "Enrolled"),
            addCaption(TileGrids.addPlaceholder(candidate), "In your photos"),
            Controls.setGrowing(controls));
    var content =
        new VBox(12, Controls.addStyles(header, "panel"), Controls.setGrowing(grid.getNode()));
    VBox.setVgrow(header, Priority.NEVER);
    content.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if ((key.getCode() == KeyCode.Y || key.getCode() == KeyCode.N) && !key.isShortcutDown()) {
            model.answer(key.getCode() == KeyCode.Y);
            key.consume();
          }
        });
    root =
        new StackPane(
            Controls.bindVisibility(
                model.personProperty().isNull(),
                Controls.createEmptyState(
                    Feather.CHECK,
                    "No questions",
                    "When an unnamed face resembles someone you have named, Mien asks here.")),
            Controls.bindVisibility(model.personProperty().isNotNull(), content));
  }

  private static Node addCaption(Node image, String caption) {
    var box = new VBox(4, image, Controls.createLabel(caption, "caption"));
    box.setAlignment(Pos.TOP_CENTER);
    return box;
  }

  private Button createAnswerButton(String text, Feather icon, boolean isPerson) {
    Button button = createButton(text, icon, () -> model.answer(isPerson));
    ObservableValue<Integer> count = model.getFaces().selectedProperty().map(Set::size);
    button
        .textProperty()
        .bind(count.map(selected -> selected > 1 ? text + " to " + selected : text));
    button.disableProperty().bind(count.map(selected -> selected == 0));
    return button;
  }

  private Button createButton(String text, Feather icon, Runnable action) {
    return Controls.createButton(
        text,
        icon,
        () -> {
          action.run();
          grid.getNode().requestFocus();
        });
  }

  @Override
  public Node getNode() {
    return root;
  }

  @Override
  public void setShowing(boolean showing) {
    model.setShowing(showing);
    if (showing) {
      grid.getNode().requestFocus();
    }
  }
}
