package app.mien.media.camera;

import app.mien.media.VideoInput.Camera;
import app.mien.media.video.CancellationToken;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** macOS cameras. The decisions are here; every system call is behind {@link SystemCalls}. */
final class AvFoundationDriver implements CameraDriver {
  /** AVFoundation's {@code AVAuthorizationStatus}. */
  enum Permission {
    NOT_DETERMINED,
    RESTRICTED,
    DENIED,
    AUTHORISED
  }

  /** The calls that need macOS. */
  interface SystemCalls {
    /** The JSON of {@code system_profiler SPCameraDataType}, which needs no permission. */
    String readCameraReport();

    Permission getPermission();

    /** Without permission, it shows the system's dialog once, and fails without waiting. */
    Optional<Capture> open(int index);
  }

  private static final Duration PERMISSION_POLL_INTERVAL = Duration.ofMillis(250);

  /** Five minutes. A process without a login session never gets the dialog. */
  private static final int MAX_PERMISSION_POLLS = 1200;

  private static final Pattern BUILT_IN = Pattern.compile("FaceTime|MacBook|iMac|Built-in");
  private static final Pattern CONTINUITY = Pattern.compile("iPhone|iPad|Desk View");

  private final SystemCalls system;

  AvFoundationDriver(SystemCalls system) {
    this.system = system;
  }

  @Override
  public List<Camera> listCameras() {
    // OpenCV numbers the cameras in the order of their unique identifiers.
    List<JsonNode> entries =
        JsonMapper.shared()
            .readTree(system.readCameraReport())
            .path("SPCameraDataType")
            .valueStream()
            .sorted(Comparator.comparing(AvFoundationDriver::getUniqueId))
            .toList();
    return IntStream.range(0, entries.size())
        .boxed()
        .sorted(Comparator.comparingInt(index -> computeRank(entries.get(index))))
        .map(index ->
            new Camera(
                index,
                entries.get(index).path("_name").asString(""),
                CameraMatcher.createId("", getUniqueId(entries.get(index)))))
        .toList();
  }

  private static String getUniqueId(JsonNode entry) {
    return entry.path("spcamera_unique-id").asString("");
  }

  /** The built-in camera first, then other hardware, and a phone last. */
  private static int computeRank(JsonNode entry) {
    String description =
        entry.path("spcamera_model-id").asString("") + entry.path("_name").asString("");
    return CONTINUITY.matcher(description).find()
        ? 2
        : BUILT_IN.matcher(description).find() ? 0 : 1;
  }

  @Override
  public Capture open(Camera camera, CancellationToken cancellation) throws CaptureException {
    Optional<Capture> capture = system.open(camera.index());
    if (capture.isPresent()) {
      return capture.get();
    }
    for (int count = 0;
        count < MAX_PERMISSION_POLLS
            && system.getPermission() == Permission.NOT_DETERMINED
            && !cancellation.isCancelled();
        count++) {
      cancellation.sleep(PERMISSION_POLL_INTERVAL);
    }
    return switch (system.getPermission()) {
      case AUTHORISED ->
          system
              .open(camera.index())
              .orElseThrow(() ->
                  new CaptureException(
                      "macOS does not start it. Try it in Photo Booth; a laptop's lid must be open."));
      case NOT_DETERMINED ->
          throw new CaptureException("the request for permission to use it was not answered.");
      case RESTRICTED ->
          throw new CaptureException("Screen Time or a device management profile forbids cameras.");
      case DENIED ->
          throw new CaptureException(
              "permission denied. Allow the program that started Mien, such as Terminal, in System Settings > Privacy & Security > Camera, then start it again.");
    };
  }
}
