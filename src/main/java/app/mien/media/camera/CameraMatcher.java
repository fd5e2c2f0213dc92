package app.mien.media.camera;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.mien.error.MienException;
import app.mien.media.VideoInput.Camera;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/** Stable camera identifiers, and the lookup of a requested camera among the connected ones. */
public final class CameraMatcher {
  private static final String SEPARATOR = "-";

  private CameraMatcher() {}

  /**
   * An identifier that reveals neither argument.
   *
   * @param serialKey identifies the device on any port; empty if it has no unique serial number
   * @param portKey identifies the model and where it is connected
   */
  static String createId(String serialKey, String portKey) {
    return (serialKey.isEmpty() ? "" : hash(serialKey) + SEPARATOR) + hash(portKey);
  }

  private static String hash(String key) {
    return UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).toString().substring(0, 8);
  }

  /** The connected camera that {@code requested} refers to. Never another of the same model. */
  public static Optional<Camera> find(Camera requested, List<Camera> connected) {
    if (!requested.id().isEmpty()) {
      return connected.stream()
          .filter(camera -> isSameDevice(requested.id(), camera.id()))
          .findFirst();
    }
    if (requested.name().isEmpty()) {
      return connected.stream()
          .filter(camera -> requested.index() < 0 || camera.index() == requested.index())
          .findFirst();
    }
    String name = requested.name().toLowerCase(Locale.ROOT);
    List<Camera> matches =
        connected.stream()
            .filter(camera -> camera.name().toLowerCase(Locale.ROOT).contains(name))
            .toList();
    Optional<Camera> exact =
        matches.stream().filter(camera -> camera.name().equalsIgnoreCase(name)).findFirst();
    if (exact.isEmpty() && matches.stream().map(Camera::name).distinct().count() > 1) {
      throw new MienException(
          "\"" + requested.name() + "\" fits several cameras. Choose one: " + formatList(matches));
    }
    return exact.or(() -> matches.stream().findFirst());
  }

  /** Compares serial numbers if both identifiers have one, and otherwise ports. */
  private static boolean isSameDevice(String firstId, String secondId) {
    List<String> first = List.of(firstId.split(SEPARATOR, -1));
    List<String> second = List.of(secondId.split(SEPARATOR, -1));
    return (first.size() > 1 && second.size() > 1)
        ? first.getFirst().equals(second.getFirst())
        : first.getLast().equals(second.getLast());
  }

  static String describeAbsence(Camera requested, List<Camera> connected) {
    if (connected.isEmpty()) {
      return "No camera was found. Plug one in, or open a video or a photo instead.";
    }
    boolean isKnownByPort = !requested.id().isEmpty() && !requested.id().contains(SEPARATOR);
    return "Cannot find %s. Plug it %s, or choose from: %s"
        .formatted(
            requested.label(), isKnownByPort ? "into the same port" : "in", formatList(connected));
  }

  private static String formatList(List<Camera> cameras) {
    return cameras.stream()
        .map(camera -> camera.index() + " (" + camera.label() + ")")
        .collect(Collectors.joining(", ", "", "."));
  }
}
