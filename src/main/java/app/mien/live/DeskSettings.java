package app.mien.live;

import app.mien.error.MienException;
import app.mien.gallery.Gallery;
import app.mien.gallery.NamedSource;
import app.mien.media.VideoInput;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.OptionalInt;
import java.util.UUID;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** The front desk's settings. They stay in the private database, and are never exported. */
public final class DeskSettings {
  private static final String PHOTO_CHECK_KEY = "desk.photo-check";
  private static final String WEBHOOKS_KEY = "desk.webhooks";
  private static final String BROKERS_KEY = "desk.brokers";
  private static final String DISCOVERY_KEY = "desk.discovery-prefix";
  private static final String PIN_KEY = "desk.pin";
  private static final String ID_KEY = "desk.id";
  private static final int PIN_HASH_ITERATIONS = 100_000;

  private final Gallery gallery;

  DeskSettings(Gallery gallery) {
    this.gallery = gallery;
  }

  private String getValue(String key) {
    return gallery.settings().getAll().getOrDefault(key, "");
  }

  /** Whether a visit is unverified until its face has moved non-rigidly. It is on by default. */
  public boolean isPhotoCheckEnabled() {
    return !getValue(PHOTO_CHECK_KEY).equals("false");
  }

  public void setPhotoCheckEnabled(boolean enabled) {
    gallery.settings().put(PHOTO_CHECK_KEY, enabled);
  }

  /** Where the window, the kiosk and the service send events. */
  public Receivers getReceivers() {
    return gallery.read(() ->
        new Receivers(
            getValue(WEBHOOKS_KEY).lines().toList(),
            getValue(BROKERS_KEY).lines().toList(),
            getValue(DISCOVERY_KEY)));
  }

  /** Stores URLs without validating them; see {@code EventPublisher.saveReceivers}. */
  public void setReceivers(Receivers receivers) {
    gallery.write(() -> {
      gallery.settings().put(WEBHOOKS_KEY, String.join("\n", receivers.webhooks()));
      gallery.settings().put(BROKERS_KEY, String.join("\n", receivers.brokers()));
      gallery.settings().put(DISCOVERY_KEY, receivers.discoveryPrefix());
      return receivers;
    });
  }

  public boolean hasPin() {
    return !getValue(PIN_KEY).isEmpty();
  }

  /** Sets the PIN that leaves the kiosk, or with an empty one removes it. Only a hash is stored. */
  public void setPin(String pin) {
    if (!pin.matches("([0-9]{4,12})?")) {
      throw new MienException("A PIN has 4 to 12 digits.");
    }
    String salt = UUID.randomUUID().toString();
    gallery.settings().put(PIN_KEY, pin.isEmpty() ? null : salt + " " + hashPin(pin, salt));
  }

  /** True also if no PIN is set. */
  boolean acceptsPin(String pin) {
    String[] saltAndHash = getValue(PIN_KEY).split(" ", 2);
    return saltAndHash.length < 2 || hashPin(pin, saltAndHash[0]).equals(saltAndHash[1]);
  }

  private static String hashPin(String pin, String salt) {
    var spec =
        new PBEKeySpec(
            pin.toCharArray(), salt.getBytes(StandardCharsets.UTF_8), PIN_HASH_ITERATIONS, 256);
    try {
      return HexFormat.of()
          .formatHex(
              SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                  .generateSecret(spec)
                  .getEncoded());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A random id, made at the first call, that separates this gallery's MQTT topics from others. */
  public String getOrCreateId() {
    return gallery.write(() -> {
      if (getValue(ID_KEY).isEmpty()) {
        gallery.settings().put(ID_KEY, UUID.randomUUID().toString().substring(0, 8));
      }
      return getValue(ID_KEY);
    });
  }

  int getDetectedRotation(VideoInput input) {
    String degrees = getValue(getRotationKey(input));
    return degrees.isEmpty() ? 0 : Integer.parseInt(degrees);
  }

  void setDetectedRotation(VideoInput input, int degrees) {
    if (!(input instanceof VideoInput.VideoFile)) {
      gallery.settings().put(getRotationKey(input), degrees == 0 ? null : degrees);
    }
  }

  /** The key is a short hash of the address without its credentials. */
  private static String getRotationKey(VideoInput input) {
    String address = NamedSource.of("", input, OptionalInt.empty()).address();
    return "desk.rotation."
        + Integer.toHexString(address.replaceFirst("//[^/]*@", "//").hashCode());
  }
}
