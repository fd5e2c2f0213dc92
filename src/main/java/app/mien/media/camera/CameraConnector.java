package app.mien.media.camera;

import app.mien.error.MienException;
import app.mien.media.Cameras;
import app.mien.media.FrameSource;
import app.mien.media.OpenCvLoader;
import app.mien.media.VideoInput.Camera;
import app.mien.media.camera.CameraDriver.CaptureException;
import app.mien.media.video.CancellationToken;
import app.mien.media.video.LiveSource;
import java.util.List;
import java.util.function.LongSupplier;

/** Connects to a requested camera, and afterwards only ever to that same device. */
public final class CameraConnector implements LiveSource.Connector {
  private final CameraDriver driver;
  private final LongSupplier nanoClock;
  private Camera requested;

  public CameraConnector(CameraDriver driver, Camera requested) {
    this(driver, requested, System::nanoTime);
  }

  CameraConnector(CameraDriver driver, Camera requested, LongSupplier nanoClock) {
    this.driver = driver;
    this.requested = requested;
    this.nanoClock = nanoClock;
  }

  /** The first camera that delivers a frame, or else the first listed, or else any future one. */
  public static Camera selectDefault(CameraDriver driver) {
    List<Camera> connected = driver.listCameras();
    return connected.stream()
        .filter(camera -> connected.size() == 1 || diagnose(driver, camera).deliversFrames())
        .findFirst()
        .or(() -> connected.stream().findFirst())
        .orElse(new Camera(-1, ""));
  }

  public static Cameras.Diagnosis diagnose(CameraDriver driver, Camera camera) {
    List<String> modes = driver.listModes(camera);
    try (var reader = new CameraConnector(driver, camera).open(camera, new CancellationToken())) {
      return new Cameras.Diagnosis(modes, true, reader.describeMode());
    } catch (CaptureException e) {
      return new Cameras.Diagnosis(modes, false, String.valueOf(e.getMessage()));
    }
  }

  @Override
  public FrameSource connect(CancellationToken cancellation) {
    List<Camera> connected = driver.listCameras();
    Camera camera =
        CameraMatcher.find(requested, connected)
            .orElseThrow(
                () -> new MienException(CameraMatcher.describeAbsence(requested, connected)));
    try {
      CameraReader reader = open(camera, cancellation);
      requested = camera;
      return reader;
    } catch (CaptureException e) {
      throw new MienException("Cannot open " + camera.label() + ": " + e.getMessage(), e);
    }
  }

  private CameraReader open(Camera camera, CancellationToken cancellation) throws CaptureException {
    OpenCvLoader.load();
    return new CameraReader(camera, driver.open(camera, cancellation), cancellation, nanoClock);
  }
}
