package app.mien.ui.photos;

import app.mien.gallery.FaceGroup;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.NameField;
import app.mien.ui.controls.UiContext;
import app.mien.ui.controls.View;
import atlantafx.base.theme.Styles;
import java.util.Set;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/**
 * A list of groups beside the faces of the selected ones, and the actions for that kind of group.
 */
final class GroupsPane implements View {
  private final GroupsViewModel model;
  private final TileGrid<FaceGroup> groupList;
  private final Node root;
  private Runnable focusAction;

  GroupsPane(UiContext context, GroupsViewModel model, GroupsViewModel.Kind kind, TileGrids grids) {
    this.model = model;
    groupList = grids.createGroupList(model.getGroups(), false);
    focusAction = groupList.getNode()::requestFocus;
    Node header =
        switch (kind) {
          case UNNAMED -> createUnnamedHeader(context);
          case NAMED -> createNamedHeader();
          case IGNORED ->
              createActionRow(
                  "Mien neither names nor suggests these faces.",
                  Controls.createButton(
                      "Stop ignoring", Feather.EYE, () -> model.setSelectedGroupsIgnored(false)));
        };
    var details =
        new VBox(8, header, Controls.setGrowing(grids.createFaceGrid(model.getFaces()).getNode()));
    details.setMinWidth(0);
    BooleanBinding isEmpty = Bindings.isEmpty(model.getGroups().getItems());
    root =
        new StackPane(
            Controls.bindVisibility(isEmpty, createEmptyState(kind)),
            Controls.bindVisibility(
                isEmpty.not(), new HBox(12, groupList.getNode(), Controls.setGrowing(details))));
  }

  private static Node createEmptyState(GroupsViewModel.Kind kind) {
    return switch (kind) {
      case UNNAMED ->
          Controls.createEmptyState(
              Feather.CHECK, "No face is waiting for a name", "Rescan when you have added photos.");
      case NAMED ->
          Controls.createEmptyState(
              Feather.USERS, "Nobody is named yet", "Type a name for a group under Unnamed.");
      case IGNORED ->
          Controls.createEmptyState(
              Feather.EYE_OFF,
              "Nothing is ignored",
              "Ignore a group to keep strangers out of the way.");
    };
  }

  private Node createUnnamedHeader(UiContext context) {
    var nameField = new NameField("Who is this?", "", context.gallery());
    nameField.getText().bindBidirectional(model.nameProperty());
    focusAction = nameField::focus;
    groupList.setOnOpen(_ -> nameField.focus());
    groupList
        .getNode()
        .addEventHandler(javafx.scene.input.MouseEvent.MOUSE_CLICKED, _ -> nameField.focus());
    nameField.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.UP || key.getCode() == KeyCode.DOWN) {
            groupList.handleKeyPress(key);
          } else if (key.getCode() == KeyCode.ENTER && key.getTarget() instanceof TextField) {
            model.nameSelectedGroups();
            key.consume();
          }
        });
    Button name = createFocusingButton("Name", Feather.CHECK, model::nameSelectedGroups);
    name.getStyleClass().add(Styles.ACCENT);
    name.disableProperty().bind(nameField.blank());
    Button ignore =
        createFocusingButton("Ignore", Feather.EYE_OFF, () -> model.setSelectedGroupsIgnored(true));
    ignore.disableProperty().bind(model.getGroups().selectedProperty().map(Set::isEmpty));
    Button merge =
        createFocusingButton("Merge groups", Feather.GIT_MERGE, model::mergeSelectedGroups);
    merge
        .disableProperty()
        .bind(model.getGroups().selectedProperty().map(groups -> groups.size() < 2));
    Button split =
        createFocusingButton("Split off faces", Feather.SCISSORS, model::splitSelectedFaces);
    split
        .disableProperty()
        .bind(
            model
                .getFaces()
                .selectedProperty()
                .map(faces ->
                    faces.isEmpty() || faces.size() == model.getFaces().getItems().size()));
    return new VBox(nameField, new FlowPane(8, 8, name, ignore, merge, split));
  }

  private Button createFocusingButton(String text, Feather icon, Runnable action) {
    return Controls.createButton(
        text,
        icon,
        () -> {
          action.run();
          focusAction.run();
        });
  }

  private Node createNamedHeader() {
    Button reject =
        createFocusingButton("Not this person", Feather.USER_X, model::rejectSelectedFaces);
    reject.disableProperty().bind(model.getFaces().selectedProperty().map(Set::isEmpty));
    return createActionRow("Double-click a face to see its photo.", reject);
  }

  private static Node createActionRow(String hint, Button button) {
    Label label = Controls.setGrowing(Controls.createHint(hint));
    label.setMaxWidth(Double.MAX_VALUE);
    return Controls.createRow(8, label, button);
  }

  @Override
  public Node getNode() {
    return root;
  }

  @Override
  public void setShowing(boolean showing) {
    if (showing) {
      focusAction.run();
    }
  }
}
