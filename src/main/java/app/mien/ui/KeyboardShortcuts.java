package app.mien.ui;

import app.mien.platform.OperatingSystem;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.ModalDialog;
import app.mien.ui.controls.Theme;
import app.mien.ui.controls.UiContext;
import app.mien.ui.live.KioskExit;
import app.mien.ui.model.ScreenId;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;

/** The window's shortcuts, and the help that lists them. */
final class KeyboardShortcuts {
  private static final String UNDO_KEYS = "Shortcut+Z";

  private final UiContext context;
  private final List<Shortcut> shortcuts = new ArrayList<>();

  private record Shortcut(KeyCombination keys, String description, Runnable action) {}

  KeyboardShortcuts(UiContext context, ScreenRouter screens, Theme theme, Runnable quit) {
    this.context = context;
    for (ScreenId screen : ScreenId.values()) {
      add(
          "Shortcut+" + (shortcuts.size() + 1),
          screen.title(),
          () -> context.navigation().screen().set(screen));
    }
    add("Shortcut+N", "Add a person", () -> screens.showLive().addPerson());
    add("Shortcut+O", "Open a photo or video", () -> screens.showLive().pickFile());
    add("Shortcut+F", "Find a person", () -> screens.showPeople().focusSearch());
    add(UNDO_KEYS, "Undo", context.undo()::undo);
    add("Shortcut+D", "Light or dark", theme::toggle);
    // macOS keeps F11 for itself.
    add(
        OperatingSystem.current() == OperatingSystem.MAC ? "Shortcut+K" : "F11",
        "Kiosk; Esc leaves it",
        () -> context.navigation().kiosk().set(true));
    add("F1", "Help", this::showHelp);
    add("Shortcut+Q", "Quit", quit);
  }

  private void add(String keys, String description, Runnable action) {
    shortcuts.add(new Shortcut(KeyCombination.valueOf(keys), description, action));
  }

  /** Shortcuts are disabled while a dialog or the kiosk is shown. */
  void handleKeyPress(KeyEvent key) {
    boolean isEscape = key.getCode() == KeyCode.ESCAPE;
    if (context.dialogs().isOpen()) {
      if (isEscape) {
        context.dialogs().dismiss();
      }
    } else if (context.navigation().kiosk().get()) {
      if (isEscape || key.getCode() == KeyCode.F11) {
        KioskExit.request(context, () -> context.navigation().kiosk().set(false));
      }
    } else if (!(key.getTarget() instanceof TextInputControl
        && KeyCombination.valueOf(UNDO_KEYS).match(key))) {
      shortcuts.stream()
          .filter(shortcut -> shortcut.keys.match(key))
          .forEach(shortcut -> {
            key.consume();
            shortcut.action.run();
          });
    }
  }

  void showHelp() {
    var table = new GridPane(14, 4);
    int rows = Math.ceilDiv(shortcuts.size(), 2);
    for (int n = 0; n < shortcuts.size(); n++) {
      Shortcut shortcut = shortcuts.get(n);
      table.addRow(
          n % rows,
          Controls.createLabel(shortcut.keys.getDisplayText(), "key"),
          Controls.createLabel(shortcut.description));
    }
    context
        .dialogs()
        .show(
            new ModalDialog(
                    "Mien",
                    540,
                    Controls.createParagraph(
                        "Mien names the faces that you have enrolled, on this computer alone. Enrol people only with their consent."),
                    Controls.createParagraph(
                        "A still photo is logged as unverified, but a replayed video passes, so Mien is not a lock."),
                    table,
                    Controls.createField(
                        "The gallery's folder",
                        Controls.createParagraph(
                            context.gallery().home().toAbsolutePath().toString())))
                .setDismissText("Close"));
  }
}
