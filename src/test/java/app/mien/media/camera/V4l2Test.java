package app.mien.media.camera;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.media.VideoInput.Camera;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class V4l2Test {
  @TempDir Path sysfs;

  @ParameterizedTest
  @CsvSource({
    "YUYV 1280 720 10; YUYV 640 480 30; MJPG 1920 1080 30; MJPG 1280 720 30, MJPG 1280x720 at 30 fps",
    "YUYV 1280 720 10; MJPG 640 480 30, MJPG 640x480 at 30 fps",
    "MJPG 1280 720 60; NV12 1280 720 30, NV12 1280x720 at 30 fps",
    "YUYV 320 240 30; YUYV 640 480 15, YUYV 640x480 at 15 fps",
    "GREY 1280 720 30; H264 1280 720 30; YUYV 640 480 30, YUYV 640x480 at 30 fps"
  })
  void selects720pOnlyAtFullRate(String offered, String expected) {
    List<CaptureMode> modes =
        Stream.of(offered.split("; ", -1))
            .map(mode -> mode.split(" ", -1))
            .map(part ->
                new CaptureMode(
                    part[0],
                    Integer.parseInt(part[1]),
                    Integer.parseInt(part[2]),
                    Integer.parseInt(part[3])))
            .toList();
    assertThat(CaptureMode.select(modes).orElseThrow()).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "uvcvideo, 0x04200001, true",
    "uvcvideo, 0x04a00000, false",
    "v4l2 loopback, 0x05200002, false",
    "unicam, 0x25200001, false",
    "bcm2835-isp, 0x04200001, false",
    "isys, 0x24a00001, false",
    "codec, 0x04208003, false"
  })
  void listsOnlyNodesThatCanCapture(String driver, int capabilities, boolean expected) {
    assertThat(V4l2Driver.canCapture(driver, capabilities)).isEqualTo(expected);
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "sysfs has symbolic links")
  void twinsWithOneSerialNumberAreKnownByPortAndOthersBySerialNumber() throws IOException {
    addNode("before", 0, "usb1/1-1", "0001");
    addNode("before", 2, "usb1/1-2", "0001");
    addNode("before", 4, "usb1/1-3", "F00D");
    addNode("after", 0, "usb3/3-2", "0001");
    addNode("after", 2, "usb3/3-4", "F00D");
    List<Camera> after = listCameras("after");
    assertThat(listCameras("before"))
        .map(camera -> CameraMatcher.find(camera, after).map(Camera::index).orElse(-1))
        .containsExactly(-1, 0, 2);
    assertThat(listCameras("absent")).isEmpty();
  }

  private List<Camera> listCameras(String directory) {
    return V4l2Node.list(sysfs.resolve(directory)).stream().map(V4l2Node::camera).toList();
  }

  private void addNode(String directory, int number, String port, String serial)
      throws IOException {
    Path device = Files.createDirectories(sysfs.resolve(port).resolve("interface"));
    Files.writeString(device.resolveSibling("serial"), serial + "\n");
    Path node = Files.createDirectories(sysfs.resolve(directory).resolve("video" + number));
    Files.writeString(node.resolve("name"), "Acme Webcam\n");
    Files.writeString(node.resolve("index"), "0\n");
    Files.createSymbolicLink(node.resolve("device"), device);
  }
}
