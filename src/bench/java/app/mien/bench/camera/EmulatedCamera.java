package app.mien.bench.camera;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A running {@code uvccam} process. Closing unplugs it. */
final class EmulatedCamera implements AutoCloseable {
  private static final File NODES = new File("/sys/class/video4linux");
  private static final List<EmulatedCamera> ATTACHED = new ArrayList<>();

  private final Process process;

  /**
   * Plugs a camera into {@code port}.
   *
   * @param face the prefix of the frame files that it shows
   * @param modes each as {@code FOURCC:SIZE@RATE}
   */
  EmulatedCamera(int port, String name, String face, String... modes) throws IOException {
    var command = new ArrayList<>(List.of("uvccam", String.valueOf(port), name));
    for (String mode : modes) {
      command.add(
          mode + ":/share/frames/" + face + "-" + mode.replace(':', '-').replaceFirst("@.*", ""));
    }
    int nodeCount = countNodes();
    process = new ProcessBuilder(command).inheritIO().start();
    ATTACHED.add(this);
    Expectations.waitUntil("the video and metadata nodes", () -> countNodes() == nodeCount + 2);
  }

  static EmulatedCamera attachYuyv(int port, String face) throws IOException {
    return new EmulatedCamera(port, "Acme Webcam", face, "YUY2:640x480@30");
  }

  static void detachAll() {
    List.copyOf(ATTACHED).forEach(EmulatedCamera::close);
  }

  private static int countNodes() {
    String[] nodes = NODES.list();
    return nodes == null ? 0 : nodes.length;
  }

  void toggleStall() throws IOException, InterruptedException {
    Expectations.run("kill", "-USR1", String.valueOf(process.pid()));
  }

  @Override
  public void close() {
    if (ATTACHED.remove(this)) {
      int nodeCount = countNodes();
      process.destroy();
      Expectations.waitUntil("the nodes' removal", () -> countNodes() <= nodeCount - 2);
    }
  }
}
