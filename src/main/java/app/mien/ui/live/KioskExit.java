package app.mien.ui.live;

import app.mien.ui.controls.Controls;
import app.mien.ui.controls.ModalDialog;
import app.mien.ui.controls.UiContext;
import javafx.animation.PauseTransition;
import javafx.scene.control.PasswordField;
import javafx.util.Duration;

/** Asks for the PIN, if one is set, before the kiosk is left. */
public final class KioskExit {
  /** An abandoned dialog would cover the kiosk. */
  private static final Duration DIALOG_TIMEOUT = Duration.seconds(30);

  private KioskExit() {}

  /** Runs {@code exit} once it is allowed. */
  public static void request(UiContext context, Runnable exit) {
    context
        .gallery()
        .read(
            mien -> mien.live().getSettings().hasPin(),
            hasPin -> {
              if (!hasPin) {
                exit.run();
              } else if (!context.dialogs().isOpen()) {
                showPinDialog(context, exit);
              }
            },
            // A gallery that cannot be read has nothing to protect in the window.
            message -> {
              if (context.gallery().failure().get().isEmpty()) {
                context.notifications().showError(message);
              } else {
                exit.run();
              }
            });
  }

  private static void showPinDialog(UiContext context, Runnable exit) {
    var pin = new PasswordField();
    var dialog = new ModalDialog("Leave the kiosk", 360, Controls.createField("PIN", pin));
    dialog.addDefaultButton(
        "Leave",
        () -> {
          String typed = pin.getText();
          pin.clear();
          dialog.submit(
              context.gallery(),
              mien -> {
                mien.live().getPinGuard().requirePin(typed);
                return true;
              },
              _ -> exit.run());
        });
    var timeout = new PauseTransition(DIALOG_TIMEOUT);
    timeout.setOnFinished(_ -> dialog.close());
    timeout.play();
    dialog.onClose(timeout::stop);
    context.dialogs().show(dialog);
  }
}
