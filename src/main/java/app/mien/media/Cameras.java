package app.mien.media;

import app.mien.error.MienException;
import app.mien.media.VideoInput.Camera;
import app.mien.media.camera.CameraConnector;
import app.mien.media.camera.CameraDriver;
import app.mien.media.camera.CameraMatcher;
import java.util.List;

/** This computer's cameras. Each method can take a second or more, so keep it off a UI thread. */
public final class Cameras {
  static final String ID_PREFIX = "id:";

  /**
   * The result of trying one camera.
   *
   * @param formats every mode that it offers, where the system lists them
   * @param result the mode in which a frame arrived, or the reason why none did
   */
  public record Diagnosis(List<String> formats, boolean deliversFrames, String result) {}

  private Cameras() {}

  /** The connected cameras that can capture, in order of preference. None is started by this. */
  public static List<Camera> list() {
    return CameraDriver.getDefault().listCameras();
  }

  /** The first camera that delivers a frame. If none does, opening the result says why. */
  public static Camera first() {
    return CameraConnector.selectDefault(CameraDriver.getDefault());
  }

  /**
   * The camera with this number, name, part of a name or {@linkplain Camera#selector selector}. One
   * that is not connected is returned too: opening it says so, or waits for it.
   */
  public static Camera find(String selector) {
    return find(selector, list());
  }

  static Camera find(String selector, List<Camera> connected) {
    String text = selector.strip();
    if (text.isEmpty()) {
      throw new MienException("Give the camera's number or name.");
    }
    Camera requested;
    if (text.startsWith(ID_PREFIX)) {
      requested = new Camera(-1, "", text.substring(ID_PREFIX.length()));
    } else {
      requested =
          text.matches("\\d{1,3}") ? new Camera(Integer.parseInt(text), "") : new Camera(-1, text);
    }
    return CameraMatcher.find(requested, connected).orElse(requested);
  }

  /** Starts {@code camera}, waits for one frame, and discards it. */
  public static Diagnosis diagnose(Camera camera) {
    return CameraConnector.diagnose(CameraDriver.getDefault(), camera);
  }
}
