package app.mien.media.camera;

import app.mien.media.VideoInput.Camera;
import app.mien.media.video.CancellationToken;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Windows cameras. The decisions are here; every system call is behind {@link SystemCalls}. */
final class DirectShowDriver implements CameraDriver {
  /** A video input device. Its {@code moniker} is unique, and holds its serial number or port. */
  record Device(String name, String moniker) {}

  /** The calls that need Windows. */
  interface SystemCalls {
    List<Device> listDevices();

    /** Opens FFmpeg's dshow input. It is empty for any failure, since dshow reports all as EIO. */
    Optional<Capture> open(String url, Map<String, String> options);

    /** The output of {@code reg query /s} for the camera's keys in the consent store. */
    String queryConsentStore();
  }

  /**
   * In order of preference. dshow rejects a mode that the camera lacks before starting it, so the
   * camera starts once. A request for 25 fps also fits a camera whose limit is 29.97.
   */
  private static final List<Map<String, String>> MODES =
      List.of(
          Map.of("video_size", "1280x720", "framerate", "30"),
          Map.of("video_size", "1280x720", "framerate", "25"),
          Map.of("video_size", "640x480", "framerate", "30"),
          Map.of());

  /** The switches for the whole computer or user, and for desktop programs. */
  private static final Pattern ACCESS_DENIED =
      Pattern.compile(
          "(?i)\\\\webcam(\\\\NonPackaged)?\\R(?:[ \\t].*\\R)*?\\s+Value\\s+REG_SZ\\s+Deny");

  /** A program that has started to use a camera, and has not stopped. */
  private static final Pattern CURRENT_USER =
      Pattern.compile(
          "(?i)[\\\\#]([^\\\\#\\r\\n]+)\\R(?:[ \\t].*\\R)*?\\s+LastUsedTimeStop\\s+REG_QWORD\\s+0x0\\b");

  private final SystemCalls system;

  DirectShowDriver(SystemCalls system) {
    this.system = system;
  }

  @Override
  public List<Camera> listCameras() {
    List<Device> devices = system.listDevices();
    // An idle virtual camera shows a placeholder, so hardware comes first.
    return IntStream.range(0, devices.size())
        .boxed()
        .sorted(
            Comparator.comparing(index -> !devices.get(index).moniker.startsWith("@device:pnp:")))
        .map(index -> new Camera(index, devices.get(index).name, createId(devices.get(index))))
        .toList();
  }

  private static String createId(Device device) {
    return CameraMatcher.createId("", device.moniker);
  }

  @Override
  public Capture open(Camera camera, CancellationToken cancellation) throws CaptureException {
    Device device =
        system.listDevices().stream()
            .filter(candidate -> createId(candidate).equals(camera.id()))
            .findFirst()
            .orElseThrow(() -> new CaptureException("it was unplugged."));
    // FFmpeg separates devices with colons, and so writes those of a moniker as underscores.
    String url = "video=" + device.moniker.replace(':', '_');
    for (Map<String, String> mode : MODES) {
      Optional<Capture> capture = system.open(url, mode);
      if (capture.isPresent()) {
        return capture.get();
      }
    }
    throw new CaptureException(describeFailure(system.queryConsentStore()));
  }

  private static String describeFailure(String consentStore) {
    if (ACCESS_DENIED.matcher(consentStore).find()) {
      return "Windows denies access. Let desktop apps use it in Settings > Privacy & security > Camera.";
    }
    Matcher user = CURRENT_USER.matcher(consentStore);
    return user.find()
        ? "another program is using a camera (" + user.group(1) + "). Close that program."
        : "its driver does not start it. Try it in Windows' Camera app, and check its privacy shutter.";
  }
}
