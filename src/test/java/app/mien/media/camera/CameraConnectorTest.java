package app.mien.media.camera;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.media.FrameSource;
import app.mien.media.VideoInput.Camera;
import app.mien.media.video.CancellationToken;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CameraConnectorTest implements CameraDriver {
  private final Camera first = createCamera(0, "Acme Webcam", "", "port 1");
  private final Camera twin = createCamera(2, "Acme Webcam", "", "port 2");
  private final List<Camera> connected = new ArrayList<>(List.of(first, twin));
  private final List<Camera> opened = new ArrayList<>();
  private final Set<Camera> busy = new HashSet<>();
  private final FakeCapture capture = new FakeCapture();

  private static Camera createCamera(int index, String name, String serial, String port) {
    return new Camera(index, name, CameraMatcher.createId(serial, port));
  }

  @Override
  public List<Camera> listCameras() {
    return List.copyOf(connected);
  }

  @Override
  public Capture open(Camera camera, CancellationToken cancellation) throws CaptureException {
    if (busy.contains(camera)) {
      throw new CaptureException("it is busy.");
    }
    opened.add(camera);
    return capture;
  }

  private FrameSource connect(Camera camera) {
    return new CameraConnector(this, camera, capture.clockNanos::get)
        .connect(new CancellationToken());
  }

  @Test
  void waitsForTheChosenTwinAndFindsItUnderAnotherNumber() {
    var connector = new CameraConnector(this, new Camera(2, ""));
    connector.connect(new CancellationToken()).close();
    connected.remove(twin);
    assertThatThrownBy(() -> connector.connect(new CancellationToken()))
        .hasMessage(
            "Cannot find Acme Webcam. Plug it into the same port, or choose from: 0 (Acme Webcam).");
    Camera replugged = createCamera(4, "Acme Webcam", "", "port 2");
    connected.add(replugged);
    connector.connect(new CancellationToken()).close();
    assertThat(opened).containsExactly(twin, replugged);
  }

  @Test
  void aSerialNumberTakesPrecedenceOverThePort() {
    Camera chosen = createCamera(0, "Acme Webcam", "A1", "port 1");
    Camera moved = createCamera(2, "Acme Webcam", "A1", "port 2");
    Camera replacement = createCamera(0, "Acme Webcam", "B2", "port 1");
    assertThat(CameraMatcher.find(chosen, List.of(replacement, moved))).contains(moved);
    assertThat(CameraMatcher.find(chosen, List.of(replacement))).isEmpty();
  }

  @Test
  void findsACameraByPartOfItsNameUnlessThatIsAmbiguous() {
    Camera desk = createCamera(4, "Desk Cam", "", "port 3");
    connected.add(desk);
    assertThat(CameraMatcher.find(new Camera(-1, "desk"), connected)).contains(desk);
    assertThatThrownBy(() -> CameraMatcher.find(new Camera(-1, "cam"), connected))
        .hasMessageEndingWith("Choose one: 0 (Acme Webcam), 2 (Acme Webcam), 4 (Desk Cam).");
  }

  @Test
  void theDefaultIsTheFirstCameraThatDeliversAFrame() {
    busy.add(first);
    assertThat(CameraConnector.selectDefault(this)).isEqualTo(twin);
    assertThat(capture.closed).isTrue();
    busy.add(twin);
    assertThatThrownBy(() -> connect(CameraConnector.selectDefault(this)))
        .hasMessage("Cannot open Acme Webcam: it is busy.");
  }

  @Test
  void aDefaultChosenWithNoCameraTakesOneThatIsPluggedInLater() {
    connected.clear();
    Camera pending = CameraConnector.selectDefault(this);
    assertThatThrownBy(() -> connect(pending)).hasMessageStartingWith("No camera was found.");
    connected.add(twin);
    connect(pending).close();
    assertThat(opened).containsExactly(twin);
  }

  @Test
  void allowsEightSecondsForTheFirstFrame() {
    capture.emptyPollCount = 7;
    connect(first).close();
    capture.emptyPollCount = 8;
    capture.closed = false;
    assertThatThrownBy(() -> connect(first)).hasMessageContaining("no usable frame for 8 seconds");
    assertThat(capture.closed).isTrue();
  }

  @Test
  void reportsAStallAndAnUnplugWithTheirCauses() {
    try (FrameSource source = connect(first)) {
      source.next().close();
      capture.emptyPollCount = 5;
      assertThatThrownBy(source::next)
          .hasMessageStartingWith("Lost Acme Webcam: it sent no usable frame for 5 seconds");
      capture.unplugged = true;
      assertThatThrownBy(source::next).hasMessage("Lost Acme Webcam: it was unplugged.");
    }
  }
}
