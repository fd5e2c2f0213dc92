package app.mien.ui.controls;

import app.mien.Mien;
import app.mien.ui.model.GalleryModel;
import atlantafx.base.theme.Styles;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A question or task shown over the window: a title, content, a line for failures, and buttons. */
public final class ModalDialog {
  // Both sides together, as in window.css.
  private static final double SCRIM_MARGINS = 32;
  private static final double PADDING = 40;

  private final StringProperty error = new SimpleStringProperty("");
  private final BooleanProperty busy = new SimpleBooleanProperty();
  private final BooleanProperty closed = new SimpleBooleanProperty();
  private final Button dismiss = Controls.createButton("Cancel", this::close);
  private final HBox buttons = Controls.createRow(8, Controls.createSpacer(), dismiss);
  private final VBox view;

  public ModalDialog(String title, double width, Node... content) {
    VBox body = new VBox(12, content);
    // A scroll pane's own guess at its height takes no account of text that wraps.
    var scroller =
        new ScrollPane(body) {
          @Override
          protected double computePrefHeight(double ignored) {
            double availableWidth =
                Math.min(width, getScene().getWidth() - SCRIM_MARGINS) - PADDING;
            return Math.ceil(body.prefHeight(availableWidth)) + 2;
          }
        };
    scroller.setFitToWidth(true);
    scroller.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);

    view =
        new VBox(
            Controls.createParagraph(title, "dialog-title"),
            Controls.setGrowing(scroller),
            Controls.createWarning(error, Styles.DANGER),
            buttons);
    view.getStyleClass().add("dialog-box");
    view.setAccessibleRole(AccessibleRole.DIALOG);
    view.setAccessibleText(title);
    view.setPrefWidth(width);
    view.setMinSize(0, 0);
    view.setMaxSize(width, Region.USE_PREF_SIZE);
    buttons.disableProperty().bind(busy);
  }

  /** Adds the button that Enter presses. */
  public Button addDefaultButton(String text, Runnable action) {
    Button button = Controls.createButton(text, action, Styles.ACCENT);
    button.setDefaultButton(true);
    buttons.getChildren().add(button);
    return button;
  }

  /** Adds a button for what cannot be undone, which Enter does not press. */
  public void addDestructiveButton(String text, Runnable action) {
    buttons.getChildren().add(Controls.createButton(text, action, Styles.DANGER));
  }

  /** Adds a lesser button on the left. */
  public Button addSecondaryButton(Button button) {
    buttons.getChildren().addFirst(button);
    return button;
  }

  /** Renames the Cancel button. */
  public ModalDialog setDismissText(String text) {
    dismiss.setText(text);
    return this;
  }

  /** Looks something up before a change. The dialog stays open, and says why if that fails. */
  public <T> void prepare(GalleryModel galleryModel, Function<Mien, T> query, Consumer<T> done) {
    busy.set(true);
    error.set("");
    galleryModel.read(
        query,
        result -> {
          busy.set(false);
          if (!closed.get()) {
            done.accept(result);
          }
        },
        this::showError);
  }

  /** Makes a change. The dialog closes if it works, and otherwise stays open and says why. */
  public <T> void submit(GalleryModel galleryModel, Function<Mien, T> change, Consumer<T> done) {
    busy.set(true);
    error.set("");
    galleryModel.change(
        change,
        result -> {
          close();
          done.accept(result);
        },
        this::showError);
  }

  public void showError(String reason) {
    busy.set(false);
    error.set(reason);
  }

  public void close() {
    closed.set(true);
  }

  /** A button's action that closes the dialog, and then runs {@code action}. */
  public Runnable closeAndRun(Runnable action) {
    return () -> {
      close();
      action.run();
    };
  }

  public void onClose(Runnable action) {
    closed.subscribe(action);
  }

  /** Puts the keyboard in the first text field, or else on a button that destroys nothing. */
  void focus() {
    view.applyCss();
    Stream.of(view.lookup(".text-field"), buttons.lookup(".accent"), dismiss)
        .filter(node -> node != null && !node.isDisabled())
        .findFirst()
        .ifPresent(Node::requestFocus);
  }

  VBox getView() {
    return view;
  }
}
