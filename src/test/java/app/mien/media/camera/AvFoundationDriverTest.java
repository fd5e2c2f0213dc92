package app.mien.media.camera;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.media.ImageFixtures;
import app.mien.media.OpenCvLoader;
import app.mien.media.VideoInput.Camera;
import app.mien.media.camera.AvFoundationDriver.Permission;
import app.mien.media.camera.CameraDriver.Capture;
import app.mien.media.camera.CameraDriver.CaptureException;
import app.mien.media.video.CancellationToken;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opencv.core.Mat;
import org.opencv.videoio.VideoCapture;
import org.opencv.videoio.Videoio;

/** The fake follows OpenCV's cap_avfoundation_mac.mm: without permission, opening fails at once. */
class AvFoundationDriverTest implements AvFoundationDriver.SystemCalls {
  private final Deque<Permission> permissions = new ArrayDeque<>();
  private final AvFoundationDriver driver = new AvFoundationDriver(this);
  private final Camera camera = new Camera(0, "Camera");
  private boolean startFails;

  @Override
  public String readCameraReport() {
    return """
    {"SPCameraDataType": [
      {"_name": "FaceTime HD Camera", "spcamera_model-id": "FaceTime HD Camera", "spcamera_unique-id": "EAB7A68F"},
      {"_name": "Phone Camera", "spcamera_model-id": "iPhone15,2", "spcamera_unique-id": "47B4B64B"},
      {"_name": "Desk Camera", "spcamera_model-id": "UVC Camera", "spcamera_unique-id": "0x1410000046d"}]}
    """;
  }

  @Override
  public Permission getPermission() {
    return permissions.size() > 1 ? permissions.remove() : permissions.element();
  }

  @Override
  public Optional<Capture> open(int index) {
    return permissions.element() == Permission.AUTHORISED && !startFails
        ? Optional.of(new FakeCapture())
        : Optional.empty();
  }

  @Test
  void listsTheBuiltInCameraFirstAndAPhoneLastWithOpenCvsNumbers() {
    assertThat(driver.listCameras())
        .map(listed -> listed.index() + " " + listed.name())
        .containsExactly("2 FaceTime HD Camera", "0 Desk Camera", "1 Phone Camera");
  }

  @Test
  void opensOnceThePermissionDialogIsAnswered() throws CaptureException {
    permissions.addAll(
        List.of(Permission.NOT_DETERMINED, Permission.NOT_DETERMINED, Permission.AUTHORISED));
    assertThat(driver.open(camera, new CancellationToken())).isInstanceOf(FakeCapture.class);
  }

  @ParameterizedTest
  @CsvSource({
    "DENIED, System Settings",
    "RESTRICTED, Screen Time",
    "NOT_DETERMINED, not answered",
    "AUTHORISED, does not start it"
  })
  void namesTheCauseFromThePermissionState(Permission permission, String cause) {
    permissions.add(permission);
    startFails = true;
    var cancelled = new CancellationToken();
    cancelled.cancel();
    assertThatThrownBy(() -> driver.open(camera, cancelled)).hasMessageContaining(cause);
  }

  @Test
  void theOpenCvCaptureKeepsTheAspectRatioAndChecksBothGrabAndRetrieve() {
    OpenCvLoader.load();
    var results = new ArrayDeque<>(List.of(true, true, true, false, false));
    var properties =
        new HashMap<>(
            Map.of(Videoio.CAP_PROP_FRAME_WIDTH, 1920.0, Videoio.CAP_PROP_FRAME_HEIGHT, 1440.0));
    var device =
        new VideoCapture() {
          @Override
          public boolean open(int index, int backEnd) {
            return true;
          }

          @Override
          public double get(int property) {
            return properties.get(property);
          }

          @Override
          public boolean set(int property, double value) {
            return properties.put(property, value) != null;
          }

          @Override
          public boolean grab() {
            return results.remove();
          }

          @Override
          public boolean retrieve(Mat image) {
            ImageFixtures.createFace().copyTo(image);
            return results.remove();
          }
        };
    try (var capture = (OpenCvCapture) OpenCvCapture.open(device, 0, 0).orElseThrow()) {
      assertThat(properties).containsValues(1280.0, 960.0);
      assertThat(capture.poll()).isNotNull();
      assertThat(capture.poll()).isNull();
      assertThat(capture.poll()).isNull();
    }
  }
}
