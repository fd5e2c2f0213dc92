package app.mien.bench.camera;

import static app.mien.bench.camera.Expectations.check;
import static app.mien.bench.camera.Expectations.checkContains;
import static app.mien.bench.camera.Expectations.waitUntil;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.util.Objects.requireNonNull;

import app.mien.media.BgrImage;
import app.mien.media.Cameras;
import app.mien.media.Frame;
import app.mien.media.FrameSource;
import app.mien.media.OpenCvLoader;
import app.mien.media.SourceStatus;
import app.mien.platform.NativeFunction;
import app.mien.ui.DesktopApplication;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.text.Text;
import javafx.stage.Window;
import org.opencv.core.Rect;

/** Runs Mien on cameras that the kernel's uvcvideo driver serves. The arguments select checks. */
public final class CameraCheck {
  static final String GALLERY = "/tmp/gallery";

  private interface Check {
    void run() throws Exception;
  }

  private CameraCheck() {}

  public static void main(String[] args) {
    var checks = new LinkedHashMap<String, Check>();
    checks.put("formats", CameraCheck::checkFormats);
    checks.put("modes", CameraCheck::checkModeSelection);
    checks.put("busy", CameraCheck::checkBusyDevice);
    checks.put("permission", CameraCheck::checkPermission);
    checks.put("stall", CameraCheck::checkStall);
    checks.put("twins", CameraCheck::checkTwinsAndReplug);
    checks.put("virtual", CameraCheck::checkVirtualCameraFirst);
    checks.put("enrolment", CameraCheck::checkUnplugDuringEnrolment);
    checks.put("interrupt", CameraCheck::checkInterruptedEnrolment);
    checks.put("window", CameraCheck::checkWindow);
    int failureCount = 0;
    for (String name : args.length == 0 ? checks.keySet() : List.of(args)) {
      try {
        requireNonNull(checks.get(name), "no such check").run();
        System.out.println("ok      " + name);
      } catch (Exception | AssertionError e) {
        System.out.println("FAILED  " + name + ": " + e);
        failureCount++;
      }
      EmulatedCamera.detachAll();
    }
    Runtime.getRuntime().halt(failureCount == 0 ? 0 : 1);
  }

  /** The frames' corner is blue 32, green 128, red 224, whose luminance is 146. */
  private static void checkFormats() throws IOException {
    for (String fourcc : List.of("YUY2", "UYVY", "NV12", "I420", "MJPG", "Y800")) {
      double[] expected =
          fourcc.equals("Y800") ? new double[] {146, 146, 146} : new double[] {32, 128, 224};
      try (var _ = new EmulatedCamera(0, "Acme Webcam", "A", fourcc + ":640x480@30");
          FrameSource source = FrameSource.open(Cameras.first());
          Frame frame = source.next()) {
        BgrImage image = requireNonNull(frame).getImage();
        check(image.width() == 640 && image.height() == 480, fourcc + " of width " + image.width());
        for (double[] actual :
            List.of(
                image.extract(new Rect(16, 16, 32, 32), 32).get(0, 0), image.mat().get(32, 32))) {
          check(
              IntStream.range(0, 3).allMatch(i -> Math.abs(actual[i] - expected[i]) < 6),
              fourcc + Arrays.toString(actual));
        }
      }
    }
  }

  private static void checkModeSelection() throws Exception {
    try (var _ = new EmulatedCamera(0, "Slow HD", "A", "YUY2:1280x720@10", "MJPG:640x480@30");
        var _ = new EmulatedCamera(1, "Fast HD", "A", "YUY2:640x480@30", "MJPG:1280x720@30");
        var doctor = new RunningCommand("doctor")) {
      doctor.expect(
          "0: Slow HD.*\\s+a frame arrives: MJPG 640x480 at 30 fps\\s+offers YUYV 1280x720 at 10");
      doctor.expect("2: Fast HD.*\\s+a frame arrives: MJPG 1280x720 at 30 fps");
      doctor.expectExit(0);
      System.out.print(doctor.getOutput());
    }
  }

  private static void checkBusyDevice() throws Exception {
    try (var _ = EmulatedCamera.attachYuyv(0, "A");
        var _ = EmulatedCamera.attachYuyv(1, "B");
        var _ = FrameSource.open(Cameras.find("0"));
        var watch = new RunningCommand("watch --camera 0")) {
      watch.expect("Cannot open Acme Webcam: another program is using it");
      watch.expectExit(1);
      check(Cameras.first().index() == 2, "the busy camera as the default");
    }
  }

  /** Without udev, the nodes belong to root with mode 0600. */
  private static void checkPermission() throws IOException {
    NativeFunction setUser = NativeFunction.ofLibc("seteuid", JAVA_INT, JAVA_INT);
    try (var _ = EmulatedCamera.attachYuyv(0, "A");
        Arena arena = Arena.ofConfined()) {
      OpenCvLoader.load();
      setUser.callCapturing(arena.allocate(16, 4), 1000);
      try {
        check(Cameras.list().size() == 1, Cameras.list());
        checkContains(Cameras.diagnose(Cameras.first()).result(), "permission denied");
      } finally {
        setUser.callCapturing(arena.allocate(16, 4), 0);
      }
    }
  }

  private static void checkStall() throws Exception {
    var statuses = new LinkedBlockingQueue<SourceStatus>();
    try (var camera = EmulatedCamera.attachYuyv(0, "A");
        var _ = FrameSource.open(Cameras.first(), statuses::add)) {
      statuses.clear();
      camera.toggleStall();
      checkContains(String.valueOf(statuses.poll(10, TimeUnit.SECONDS)), "sent no usable frame");
      camera.toggleStall();
      checkContains(String.valueOf(statuses.poll(20, TimeUnit.SECONDS)), "Connected");
    }
  }

  /** The chosen twin returns under another number and with another format. */
  private static void checkTwinsAndReplug() throws Exception {
    EmulatedCamera.attachYuyv(0, "B");
    EmulatedCamera chosen = EmulatedCamera.attachYuyv(1, "A");
    try (var watch = new RunningCommand("watch --camera 2")) {
      watch.expect("arrived +Anna");
      chosen.close();
      watch.expect("Lost Acme Webcam: it was unplugged");
      watch.expect("Cannot find Acme Webcam");
      watch.expect("left +Anna");
      EmulatedCamera.attachYuyv(2, "B");
      var _ = new EmulatedCamera(1, "Acme Webcam", "A", "MJPG:1280x720@30");
      watch.expect("arrived +Anna");
      check(!watch.getOutput().matches("(?s).*arrived +B.*"), watch.getOutput());
    }
  }

  /**
   * OBS and its kin load the driver with exclusive_caps; without it, the node claims to capture.
   */
  private static void checkVirtualCameraFirst() throws Exception {
    Expectations.run("insmod", "/share/v4l2loopback.ko", "devices=2", "exclusive_caps=1,0");
    try (var _ = EmulatedCamera.attachYuyv(0, "A");
        var watch = new RunningCommand("watch")) {
      watch.expect("Connected to Acme Webcam");
      watch.expect("arrived +Anna");
      check(Cameras.list().stream().noneMatch(camera -> camera.index() == 0), Cameras.list());
    } finally {
      Expectations.run("rmmod", "v4l2loopback");
    }
  }

  private static void checkUnplugDuringEnrolment() throws Exception {
    EmulatedCamera camera = EmulatedCamera.attachYuyv(0, "stranger");
    try (var enrol = new RunningCommand("enrol --name E --camera 0 --no-train")) {
      enrol.expect("to your left");
      camera.close();
      enrol.expect("E: 1 photo added");
      enrol.expectExit(0);
    }
  }

  /** Ctrl-C and TERM take the same path, and a child of init ignores the former. */
  private static void checkInterruptedEnrolment() throws Exception {
    EmulatedCamera.attachYuyv(0, "A");
    Process enrol =
        new ProcessBuilder(
                "/jdk/bin/java -XX:TieredStopAtLevel=1 -jar /share/mien/mien.jar --home /tmp/other enrol --name A --camera 0 --no-train"
                    .split(" ", -1))
            .redirectErrorStream(true)
            .start();
    var output = new StringBuilder();
    try (BufferedReader reader = enrol.inputReader()) {
      for (String line; (line = reader.readLine()) != null; output.append(line).append('\n')) {
        if (line.contains("to your left")) {
          enrol.toHandle().destroy();
        }
      }
    }
    checkContains(output, "A: 1 photo added");
    check(output.indexOf("Tilt your head down") < 0, output);
  }

  /** The window starts with no camera, and must name the face once one is plugged in. */
  private static void checkWindow() throws Exception {
    Thread.ofPlatform()
        .daemon()
        .start(() -> DesktopApplication.open(Path.of(GALLERY), false, null));
    waitUntil("the window's notice", () -> readWindowText().contains("No camera"));
    check(!readWindowText().contains("Anna"), readWindowText());
    EmulatedCamera.attachYuyv(0, "A");
    waitUntil("the name in the window", () -> readWindowText().contains("Anna"));
  }

  private static String readWindowText() {
    try {
      return CompletableFuture.supplyAsync(
              () ->
                  Window.getWindows().stream()
                      .map(window -> readVisibleText(window.getScene().getRoot()))
                      .collect(Collectors.joining()),
              Platform::runLater)
          .join();
    } catch (IllegalStateException e) {
      return ""; // JavaFX has not started yet.
    }
  }

  private static String readVisibleText(Node node) {
    return switch (node) {
      case Node hidden when !hidden.isVisible() -> "";
      case Text text -> text.getText() + "\n";
      case Parent parent ->
          parent.getChildrenUnmodifiable().stream()
              .map(CameraCheck::readVisibleText)
              .collect(Collectors.joining());
      default -> "";
    };
  }
}
