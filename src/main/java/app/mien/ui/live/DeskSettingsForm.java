package app.mien.ui.live;

import app.mien.error.MienException;
import app.mien.events.EventPublisher;
import app.mien.live.DeskSettings;
import app.mien.live.LiveService;
import app.mien.live.Receivers;
import java.util.List;

/**
 * The changes that the user has asked for in the front desk's settings.
 *
 * @param pin empty to keep the PIN that is set
 * @param webhook with {@code broker}, empty to keep those that are saved
 */
record DeskSettingsForm(
    boolean checksPhotos,
    boolean requiresPin,
    String pin,
    boolean sendsEvents,
    String webhook,
    String broker,
    boolean usesHomeAssistant) {
  DeskSettingsForm applyTo(LiveService live) {
    DeskSettings settings = live.getSettings();
    Receivers receivers =
        sendsEvents
            ? EventPublisher.validate(mergeReceivers(settings.getReceivers()))
            : Receivers.NONE;
    if (sendsEvents && receivers.isEmpty()) {
      throw new MienException("Give the address of a webhook or a broker.");
    }
    if (requiresPin && pin.isEmpty() && !settings.hasPin()) {
      throw new MienException("Type the PIN that leaves the kiosk.");
    }
    if (!requiresPin || !pin.isEmpty()) {
      settings.setPin(requiresPin ? pin : "");
    }
    settings.setPhotoCheckEnabled(checksPhotos);
    EventPublisher.saveReceivers(live, receivers);
    return this;
  }

  private Receivers mergeReceivers(Receivers saved) {
    String prefix =
        saved.discoveryPrefix().isEmpty()
            ? Receivers.DEFAULT_DISCOVERY_PREFIX
            : saved.discoveryPrefix();
    return new Receivers(
        webhook.isBlank() ? saved.webhooks() : List.of(webhook),
        broker.isBlank() ? saved.brokers() : List.of(broker),
        usesHomeAssistant ? prefix : "");
  }
}
