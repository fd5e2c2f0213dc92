package app.mien.media.camera;

import app.mien.media.BgrImage;
import app.mien.media.VideoInput.Camera;
import app.mien.media.video.CancellationToken;
import app.mien.platform.OperatingSystem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One operating system's camera interface. */
public interface CameraDriver {
  /** A started camera. Only the thread that opened it may use it. */
  interface Capture extends AutoCloseable {
    /** The next image, which the caller closes, or null if none is ready within about a second. */
    @Nullable BgrImage poll() throws CaptureException;

    /** The pixel format, size and rate in use. */
    String describeMode();

    @Override
    void close();
  }

  /** Its message is the cause as a clause, to follow the camera's name and a colon. */
  final class CaptureException extends Exception {
    private static final long serialVersionUID = 1L;

    CaptureException(String reason) {
      super(reason);
    }
  }

  static CameraDriver getDefault() {
    return switch (OperatingSystem.current()) {
      case LINUX -> new V4l2Driver();
      case MAC -> new AvFoundationDriver(new AvFoundationSystem());
      case WINDOWS -> new DirectShowDriver(new DirectShowSystem());
    };
  }

  /** The cameras that can capture, in order of preference. */
  List<Camera> listCameras();

  /** Starts a camera that {@link #listCameras} returned. */
  Capture open(Camera camera, CancellationToken cancellation) throws CaptureException;

  /** The modes that a camera offers; empty where the system does not list them. */
  default List<String> listModes(Camera camera) {
    return List.of();
  }
}
