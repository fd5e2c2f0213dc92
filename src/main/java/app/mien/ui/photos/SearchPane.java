package app.mien.ui.photos;

import app.mien.ui.controls.Controls;
import app.mien.ui.controls.View;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The named people with check boxes, beside the photos that show all the ticked ones. */
final class SearchPane implements View {
  private final Node root;

  SearchPane(SearchViewModel model, TileGrids grids) {
    Label caption = Controls.setGrowing(Controls.createParagraph("", "heading"));
    caption.setMaxWidth(Double.MAX_VALUE);
    caption.textProperty().bind(model.captionProperty());
    Button copy =
        Controls.createButton(
            "Copy paths", Feather.COPY, () -> grids.dialogs().copyText(model.formatPaths()));
    copy.disableProperty().bind(Bindings.isEmpty(model.getResults().getItems()));
    var results =
        new VBox(
            8,
            Controls.createRow(8, caption, copy),
            Controls.setGrowing(grids.createPhotoGrid(model.getResults()).getNode()));
    results.setMinWidth(0);
    BooleanBinding isEmpty = Bindings.isEmpty(model.getPeople().getItems());
    root =
        new StackPane(
            Controls.bindVisibility(
                isEmpty,
                Controls.createEmptyState(
                    Feather.SEARCH,
                    "Nobody to look for yet",
                    "Name a group, and you can find that person's photos here.")),
            Controls.bindVisibility(
                isEmpty.not(),
                new HBox(
                    12,
                    grids.createGroupList(model.getPeople(), true).getNode(),
                    Controls.setGrowing(results))));
  }

  @Override
  public Node getNode() {
    return root;
  }
}
