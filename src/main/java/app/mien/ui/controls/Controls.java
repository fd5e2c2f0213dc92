package app.mien.ui.controls;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Factories for the controls that every screen shares. */
public final class Controls {
  private Controls() {}

  public static <N extends Node> N addStyles(N node, String... classes) {
    node.getStyleClass().addAll(classes);
    return node;
  }

  /** One line of text, cut short if it does not fit. */
  public static Label createLabel(String text, String... classes) {
    return addStyles(new Label(text), classes);
  }

  /** Text that wraps, and always shows whole. */
  public static Label createParagraph(String text, String... classes) {
    Label label = createLabel(text, classes);
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    return label;
  }

  public static Label createHint(String text) {
    return createParagraph(text, Styles.TEXT_MUTED);
  }

  /** A warning that is visible only while {@code text} is not empty. */
  public static Label createWarning(ObservableValue<String> text, String... classes) {
    Label label = createParagraph("", "callout");
    label.setGraphic(createIcon(Feather.ALERT_TRIANGLE));
    label.setMaxWidth(Double.MAX_VALUE);
    label.textProperty().bind(text);
    return bindVisibility(
        text.map(description -> !description.isEmpty()), addStyles(label, classes));
  }

  public static FontIcon createIcon(Feather icon) {
    return new FontIcon(icon);
  }

  public static Button createButton(String text, Runnable action, String... classes) {
    var button = new Button(text);
    // An underscore in a name is not a keyboard shortcut.
    button.setMnemonicParsing(false);
    button.setMinWidth(Region.USE_PREF_SIZE);
    button.setOnAction(_ -> action.run());
    return addStyles(button, classes);
  }

  public static Button createButton(String text, Feather icon, Runnable action, String... classes) {
    Button button = createButton(text, action, classes);
    button.setGraphic(createIcon(icon));
    return button;
  }

  /** A button whose words are in its tooltip, and are read out by screen readers. */
  public static Button createIconButton(
      String description, Feather icon, Runnable action, String... classes) {
    Button button = createButton("", icon, action, Styles.BUTTON_ICON);
    return addStyles(addTooltip(button, description), classes);
  }

  public static <C extends Control> C addTooltip(C control, String description) {
    control.setAccessibleText(description);
    // Created on the first hover, because a tooltip is a window of its own.
    control.setOnMouseEntered(_ -> {
      if (control.getTooltip() == null) {
        control.setTooltip(new Tooltip(description));
      }
    });
    return control;
  }

  public static MenuItem createMenuItem(String text, Feather icon, Runnable action) {
    var item = new MenuItem(text, createIcon(icon));
    item.setMnemonicParsing(false);
    item.setOnAction(_ -> action.run());
    return item;
  }

  public static MenuButton createMenu(String text, Feather icon, MenuItem... items) {
    var menu = new MenuButton(text, createIcon(icon), items);
    menu.setMnemonicParsing(false);
    menu.setMinWidth(Region.USE_PREF_SIZE);
    return menu;
  }

  /** A menu behind three dots. */
  public static MenuButton createOverflowMenu(String description, MenuItem... items) {
    MenuButton menu = addTooltip(createMenu("", Feather.MORE_HORIZONTAL, items), description);
    return addStyles(menu, Styles.BUTTON_ICON, Tweaks.NO_ARROW);
  }

  public static HBox createRow(double gap, Node... nodes) {
    var row = new HBox(gap, nodes);
    row.setAlignment(Pos.CENTER_LEFT);
    return row;
  }

  /** Lets a node take the remaining space in its row or column. */
  public static <N extends Node> N setGrowing(N node) {
    HBox.setHgrow(node, Priority.ALWAYS);
    VBox.setVgrow(node, Priority.ALWAYS);
    return node;
  }

  public static Region createSpacer() {
    return setGrowing(new Region());
  }

  /** Hides a node, and frees its space, while a condition is false. */
  public static <N extends Node> N bindVisibility(ObservableValue<Boolean> condition, N node) {
    node.visibleProperty().bind(condition);
    node.managedProperty().bind(node.visibleProperty());
    return node;
  }

  /** A control under its caption. */
  public static VBox createField(String caption, Node control) {
    Label label = createLabel(caption, "caption");
    label.setLabelFor(control);
    if (control instanceof Region region && !(control instanceof FaceThumbnail)) {
      region.setMaxWidth(Double.MAX_VALUE);
    }
    return new VBox(4, label, control);
  }

  public static VBox createCard(String title, Node... content) {
    var card = new VBox(10, createLabel(title, "heading"));
    card.getChildren().addAll(content);
    return addStyles(card, "panel");
  }

  public static ScrollPane createScrollPane(Node content) {
    var pane = new ScrollPane(content);
    pane.setFitToWidth(true);
    pane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    return pane;
  }

  /** A screen: its title and actions above its body. */
  public static VBox createPage(
      String title, ObservableValue<String> summary, Node body, Node... actions) {
    Label subtitle = createLabel("", Styles.TEXT_MUTED);
    subtitle.textProperty().bind(summary);
    var titles = new VBox(createLabel(title, "page-title"), subtitle);
    titles.setMinWidth(110);
    titles.setPrefWidth(110);
    HBox header = createRow(8, setGrowing(titles));
    header.getChildren().addAll(actions);
    if (body instanceof Region region) {
      region.setMinSize(0, 0);
    }
    return addStyles(new VBox(header, setGrowing(body)), "page");
  }

  /** The placeholder for missing content, with the next actions. */
  public static VBox createEmptyState(Feather icon, String title, String advice, Node... actions) {
    var buttons = new FlowPane(8, 8, actions);
    buttons.setAlignment(Pos.CENTER);
    return addStyles(
        new VBox(
            addStyles(new StackPane(createIcon(icon)), "emblem"),
            createParagraph(title, "heading"),
            createParagraph(advice, Styles.TEXT_MUTED, "advice"),
            buttons),
        "empty-state");
  }

  /** Passes files that are dropped on a node to {@code action}. */
  public static void acceptDrops(Node node, Consumer<List<Path>> action) {
    PseudoClass target = PseudoClass.getPseudoClass("drop-target");
    node.setOnDragOver(event -> {
      if (event.getDragboard().hasFiles()) {
        event.acceptTransferModes(TransferMode.COPY);
        node.pseudoClassStateChanged(target, true);
        event.consume();
      }
    });
    node.setOnDragExited(_ -> node.pseudoClassStateChanged(target, false));
    node.setOnDragDropped(event -> {
      List<Path> files = event.getDragboard().getFiles().stream().map(File::toPath).toList();
      event.setDropCompleted(true);
      event.consume();
      if (!files.isEmpty()) {
        // What was dropped may lead to a question, and the keyboard is still with its source.
        node.getScene().getWindow().requestFocus();
        action.accept(files);
      }
    });
  }
}
