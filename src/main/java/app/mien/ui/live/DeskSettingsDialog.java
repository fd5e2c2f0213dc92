package app.mien.ui.live;

import app.mien.error.Messages;
import app.mien.live.Autostart;
import app.mien.live.DeskSettings;
import app.mien.live.Receivers;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.ModalDialog;
import app.mien.ui.controls.UiContext;
import java.util.List;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The still-photo check, the kiosk's PIN, where events are sent, and starting at login. */
final class DeskSettingsDialog {
  private record SavedSettings(
      boolean checksPhotos, boolean hasPin, Receivers receivers, boolean isInstalled) {}

  private final UiContext context;
  private final CheckBox checksPhotos = new CheckBox("Count a visit only once the face has moved");
  private final CheckBox requiresPin = new CheckBox("Ask for a PIN to leave the kiosk");
  private final CheckBox sendsEvents = new CheckBox("Send events");
  private final CheckBox usesHomeAssistant =
      new CheckBox("Announce doors and people to Home Assistant");
  private final PasswordField pin = new PasswordField();
  private final TextField webhook = new TextField();
  private final TextField broker = new TextField();
  private final Label serviceState = Controls.createHint("");
  private final ModalDialog dialog;

  private DeskSettingsDialog(UiContext context, SavedSettings saved) {
    this.context = context;
    checksPhotos.setSelected(saved.checksPhotos);
    requiresPin.setSelected(saved.hasPin);
    sendsEvents.setSelected(!saved.receivers.isEmpty());
    usesHomeAssistant.setSelected(!saved.receivers.discoveryPrefix().isEmpty());

    webhook.setPromptText(formatPrompt(saved.receivers.webhooks(), "https://HOST/PATH"));
    broker.setPromptText(formatPrompt(saved.receivers.brokers(), "mqtt://USER:PASSWORD@HOST"));
    serviceState.setText(
        saved.isInstalled ? "Mien starts by itself." : "Mien does not start by itself.");
    dialog =
        new ModalDialog(
            "Front desk settings",
            560,
            checksPhotos,
            Controls.createHint(
                "A still photo is then logged as unverified. A replayed video passes."),
            requiresPin,
            Controls.bindVisibility(
                requiresPin.selectedProperty(),
                Controls.createField(
                    saved.hasPin ? "New PIN, if you want to change it" : "PIN of 4 to 12 digits",
                    pin)),
            sendsEvents,
            Controls.bindVisibility(
                sendsEvents.selectedProperty(),
                new VBox(
                    8,
                    Controls.createField("Webhook", webhook),
                    Controls.createField("MQTT broker", broker),
                    usesHomeAssistant)),
            Controls.createRow(
                8,
                Controls.createMenu(
                    "At each login",
                    Feather.POWER,
                    Controls.createMenuItem(
                        "Open the kiosk",
                        Feather.MONITOR,
                        () -> installService(Autostart.Mode.KIOSK)),
                    Controls.createMenuItem(
                        "Log visits with no window",
                        Feather.EYE,
                        () -> installService(Autostart.Mode.WATCH)),
                    Controls.createMenuItem("Start nothing", Feather.X, this::removeService)),
                serviceState));
    dialog.addDefaultButton("Save", this::save);
  }

  static void show(UiContext context) {
    context
        .gallery()
        .read(
            mien -> {
              DeskSettings settings = mien.live().getSettings();
              return new SavedSettings(
                  settings.isPhotoCheckEnabled(),
                  settings.hasPin(),
                  settings.getReceivers(),
                  mien.live().getAutostart().isInstalled());
            },
            saved -> context.dialogs().show(new DeskSettingsDialog(context, saved).dialog));
  }

  /** A saved URL is never shown whole, because it may hold a password. */
  private static String formatPrompt(List<String> savedUrls, String example) {
    return savedUrls.isEmpty()
        ? example
        : "Unchanged: " + Messages.redact(String.join(", ", savedUrls));
  }

  private void installService(Autostart.Mode mode) {
    dialog.prepare(
        context.gallery(),
        mien -> mien.live().getAutostart().install(mode, false),
        startsAtBoot ->
            serviceState.setText(
                (mode == Autostart.Mode.KIOSK ? "The kiosk opens" : "Logging starts")
                    + (startsAtBoot ? " at each boot." : " at each login.")));
  }

  private void removeService() {
    dialog.prepare(
        context.gallery(),
        mien -> mien.live().getAutostart().remove(false),
        _ -> serviceState.setText("Mien does not start by itself."));
  }

  private void save() {
    var form =
        new DeskSettingsForm(
            checksPhotos.isSelected(),
            requiresPin.isSelected(),
            pin.getText(),
            sendsEvents.isSelected(),
            webhook.getText(),
            broker.getText(),
            usesHomeAssistant.isSelected());
    dialog.submit(
        context.gallery(),
        mien -> form.applyTo(mien.live()),
        _ -> context.notifications().showSuccess("Saved the settings."));
  }
}
