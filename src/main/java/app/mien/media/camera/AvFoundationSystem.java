package app.mien.media.camera;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.nio.charset.StandardCharsets.UTF_8;

import app.mien.error.MienException;
import app.mien.media.camera.AvFoundationDriver.Permission;
import app.mien.media.camera.CameraDriver.Capture;
import app.mien.platform.NativeFunction;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.util.Optional;
import org.opencv.videoio.VideoCapture;
import org.opencv.videoio.Videoio;

/** The macOS calls of {@link AvFoundationDriver}. */
final class AvFoundationSystem implements AvFoundationDriver.SystemCalls {
  @Override
  public String readCameraReport() {
    var command =
        new ProcessBuilder(
                "/usr/sbin/system_profiler", "-json", "-timeout", "5", "SPCameraDataType")
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    try (BufferedReader output = command.start().inputReader(UTF_8)) {
      return output.readAllAsString();
    } catch (IOException e) {
      throw MienException.of("Cannot list the cameras", e);
    }
  }

  /** {@code [AVCaptureDevice authorizationStatusForMediaType:AVMediaTypeVideo]}. */
  @Override
  public Permission getPermission() {
    SymbolLookup symbols =
        SymbolLookup.libraryLookup(
                "/System/Library/Frameworks/AVFoundation.framework/AVFoundation", Arena.global())
            .or(SymbolLookup.libraryLookup("/usr/lib/libobjc.A.dylib", Arena.global()));
    try (Arena arena = Arena.ofConfined()) {
      long status =
          NativeFunction.call(
              symbols.findOrThrow("objc_msgSend"),
              NativeFunction.call(
                  symbols.findOrThrow("objc_getClass"), arena.allocateFrom("AVCaptureDevice")),
              NativeFunction.call(
                  symbols.findOrThrow("sel_registerName"),
                  arena.allocateFrom("authorizationStatusForMediaType:")),
              symbols.findOrThrow("AVMediaTypeVideo").reinterpret(8).get(ADDRESS, 0));
      return switch ((int) status) {
        case 0 -> Permission.NOT_DETERMINED;
        case 1 -> Permission.RESTRICTED;
        case 2 -> Permission.DENIED;
        default -> Permission.AUTHORISED;
      };
    }
  }

  @Override
  public Optional<Capture> open(int index) {
    return OpenCvCapture.open(new VideoCapture(), index, Videoio.CAP_AVFOUNDATION);
  }
}
