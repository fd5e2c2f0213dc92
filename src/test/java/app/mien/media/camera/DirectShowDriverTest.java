package app.mien.media.camera;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import app.mien.media.BgrImage;
import app.mien.media.ImageFixtures;
import app.mien.media.VideoInput.Camera;
import app.mien.media.camera.CameraDriver.Capture;
import app.mien.media.camera.CameraDriver.CaptureException;
import app.mien.media.camera.DirectShowDriver.Device;
import app.mien.media.video.CancellationToken;
import app.mien.platform.OperatingSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fake follows libavdevice/dshow.c: it matches monikers, and rejects modes before starting. */
class DirectShowDriverTest implements DirectShowDriver.SystemCalls {
  private static final String KEY = "HKEY_CURRENT_USER\\Software\\ConsentStore\\webcam";

  private final Device virtual =
      new Device("OBS Virtual Camera", "@device:sw:{860BB310}\\{A3FCE0F5}");
  private final Device first =
      new Device("Acme", "@device:pnp:\\\\?\\usb#vid_1&pid_2#6&1#{65e8773d}\\global");
  private final Device twin =
      new Device("Acme", "@device:pnp:\\\\?\\usb#vid_1&pid_2#6&2#{65e8773d}\\global");
  private final List<Device> devices = new ArrayList<>(List.of(virtual, first, twin));
  private final List<String> starts = new ArrayList<>();
  private final DirectShowDriver driver = new DirectShowDriver(this);
  private Map<String, Double> maxRateBySize = Map.of("640x480", 30.0);
  private boolean startFails;
  private String consentStore = "";

  @Override
  public List<Device> listDevices() {
    return List.copyOf(devices);
  }

  @Override
  public Optional<Capture> open(String url, Map<String, String> options) {
    String name = url.split("[=:]", -1)[1];
    boolean supported =
        options.isEmpty()
            || maxRateBySize.getOrDefault(options.get("video_size"), 0.0)
                >= Double.parseDouble(options.get("framerate"));
    for (Device device : devices) {
      if (name.equals(device.moniker().replace(':', '_')) && supported && !startFails) {
        starts.add(devices.indexOf(device) + " " + options.getOrDefault("video_size", "default"));
        return Optional.of(new FakeCapture());
      }
    }
    return Optional.empty();
  }

  @Override
  public String queryConsentStore() {
    return consentStore;
  }

  @Test
  void listsHardwareBeforeVirtualCamerasAndOpensTheChosenTwinAfterRenumbering()
      throws CaptureException {
    List<Camera> cameras = driver.listCameras();
    assertThat(cameras).map(Camera::index).containsExactly(1, 2, 0);
    devices.remove(first);
    driver.open(cameras.get(1), new CancellationToken()).close();
    assertThat(starts).containsExactly("1 640x480");
    assertThatThrownBy(() -> driver.open(cameras.getFirst(), new CancellationToken()))
        .hasMessage("it was unplugged.");
  }

  @ParameterizedTest
  @CsvSource({"30, 30, 1280x720", "29.97, 30, 1280x720", "10, 30, 640x480", "0, 15, default"})
  void startsOnceAt720pOnlyIfThatHasFullRate(double rateAt720p, double rateAt480p, String size)
      throws CaptureException {
    maxRateBySize = Map.of("1280x720", rateAt720p, "640x480", rateAt480p);
    driver.open(driver.listCameras().getFirst(), new CancellationToken()).close();
    assertThat(starts).containsExactly("1 " + size);
  }

  @ParameterizedTest
  @CsvSource({
    "Deny, Allow, 0x1db, Windows denies access",
    "Allow, Deny, 0x0, Windows denies access",
    "Allow, Allow, 0x0, another program is using a camera (Zoom.exe)",
    "Allow, Allow, 0x1db, its driver does not start it"
  })
  void namesTheCauseFromTheConsentStore(String all, String desktop, String stopTime, String cause) {
    startFails = true;
    consentStore =
        """
        KEY
            Value    REG_SZ    %s

        KEY\\Microsoft.Maps_8wekyb3d8bbwe
            Value    REG_SZ    Deny

        KEY\\NonPackaged
            Value    REG_SZ    %s

        KEY\\NonPackaged\\C:#Users#a#Zoom.exe
            LastUsedTimeStart    REG_QWORD    0x1da
            LastUsedTimeStop    REG_QWORD    %s
        """
            .formatted(all, desktop, stopTime)
            .replace("KEY", KEY)
            .replace("\n", "\r\n");
    assertThatThrownBy(() -> driver.open(driver.listCameras().getFirst(), new CancellationToken()))
        .hasMessageStartingWith(cause);
  }

  @Test
  void theFfmpegCaptureConvertsGreyFramesAndReportsTheEndOfInputOnEveryPoll() throws Exception {
    assumeTrue(
        OperatingSystem.current() != OperatingSystem.LINUX
            || Files.exists(Path.of("/usr/lib/x86_64-linux-gnu/libpulse.so.0")),
        "libavdevice needs PulseAudio's library");
    try (Capture capture =
            FfmpegCapture.open("lavfi", "color=white:s=64x48:r=1:d=1,format=gray", Map.of());
        BgrImage image = capture.poll()) {
      assertThat(ImageFixtures.measureDifference(image.mat(), ImageFixtures.createGrey(255).mat()))
          .isLessThan(1);
      assertThat(capture.describeMode()).startsWith("wrapped_avframe 64x48");
      assertThatThrownBy(capture::poll).hasMessageContaining("unplugged");
      assertThatThrownBy(capture::poll).hasMessageContaining("unplugged");
    }
  }
}
