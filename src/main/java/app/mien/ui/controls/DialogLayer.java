package app.mien.ui.controls;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The layer that shows dialogs, one at a time, and keeps the keyboard inside the one it shows. */
public final class DialogLayer {
  private final StackPane layer = Controls.addStyles(new StackPane(), "scrim");
  private final Deque<ModalDialog> queue = new ArrayDeque<>();
  private @Nullable Node focusBefore;

  public DialogLayer() {
    layer.setVisible(false);
    layer
        .focusWithinProperty()
        .subscribe(within -> {
          if (!within && layer.isVisible()) {
            Platform.runLater(this::regainFocus);
          }
        });
  }

  public Node getNode() {
    return layer;
  }

  public boolean isOpen() {
    return !queue.isEmpty();
  }

  /** Shows a dialog, after those that are open or waiting. */
  public void show(ModalDialog dialog) {
    if (queue.isEmpty()) {
      focusBefore = layer.getScene().getFocusOwner();
    }
    queue.add(dialog);
    dialog.onClose(() -> {
      queue.remove(dialog);
      showFirst();
    });
    if (queue.size() == 1) {
      showFirst();
    }
  }

  /** Asks before something that cannot be undone, and then does it. */
  public void confirm(
      String question, String consequence, String verb, Consumer<ModalDialog> action) {
    var dialog = new ModalDialog(question, 460, Controls.createParagraph(consequence));
    dialog.addDestructiveButton(verb, () -> action.accept(dialog));
    show(dialog);
  }

  /** Closes the dialog that is open, as its Cancel button does. */
  public void dismiss() {
    if (isOpen()) {
      queue.getFirst().close();
    }
  }

  private void showFirst() {
    layer.setVisible(isOpen());
    if (isOpen()) {
      VBox view = queue.getFirst().getView();

      layer.getChildren().setAll(wrapInColumn(view));
      queue.getFirst().focus();
    } else {
      layer.getChildren().clear();
      if (focusBefore != null) {
        focusBefore.requestFocus();
      }
      focusBefore = null;
    }
  }

  /** A column shrinks its child to the window's height, which a stack would not. */
  private static VBox wrapInColumn(VBox view) {
    var column = new VBox(view);
    column.setAlignment(Pos.CENTER);
    return column;
  }

  private void regainFocus() {
    if (isOpen() && !layer.isFocusWithin() && layer.getScene().getWindow().isFocused()) {
      queue.getFirst().focus();
    }
  }
}
