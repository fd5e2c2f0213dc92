package app.mien.media.camera;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.mien.media.VideoInput.Camera;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A Video4Linux device node as sysfs describes it.
 *
 * @param isPrimary whether it is its device's first node; a USB camera's second carries metadata
 */
record V4l2Node(Camera camera, boolean isPrimary, boolean isVirtual) {
  /** The nodes in {@code directory}, by number. */
  static List<V4l2Node> list(Path directory) {
    try (Stream<Path> entries = Files.list(directory)) {
      List<Path> nodes =
          entries.filter(node -> node.getFileName().toString().matches("video\\d+")).toList();
      List<String> serialKeys = nodes.stream().map(V4l2Node::readSerialKey).toList();
      return nodes.stream()
          .map(node -> read(node, serialKeys))
          .sorted(Comparator.comparingInt(node -> node.camera.index()))
          .toList();
    } catch (IOException e) {
      return List.of(); // The directory appears with the first camera.
    }
  }

  private static V4l2Node read(Path node, List<String> serialKeys) {
    int number = Integer.parseInt(node.getFileName().toString().substring("video".length()));
    String name = readAttribute(node, "name");
    String index = readAttribute(node, "index");
    Optional<Path> device = resolveDevice(node);
    // Cheap cameras of one model often share a serial number.
    String serialKey = readSerialKey(node);
    String id =
        CameraMatcher.createId(
            Collections.frequency(serialKeys, serialKey) == 1 ? serialKey : "",
            name + index + device.map(V4l2Node::getPortPath).orElse("virtual" + number));
    return new V4l2Node(new Camera(number, name, id), index.equals("0"), device.isEmpty());
  }

  /** The device's path without USB bus numbers, which can change at a reboot. */
  private static String getPortPath(Path device) {
    return device.toString().replaceAll("usb\\d+|(?<=/)\\d+-", "");
  }

  private static String readSerialKey(Path node) {
    // A USB camera's device is one interface, whose parent has the serial number.
    return resolveDevice(node)
        .filter(device -> !readAttribute(device, "../serial").isEmpty())
        .map(device ->
            Stream.of("../idVendor", "../idProduct", "../serial", "bInterfaceNumber")
                .map(attribute -> readAttribute(device, attribute))
                .collect(Collectors.joining(":", "", readAttribute(node, "index"))))
        .orElse("");
  }

  private static Optional<Path> resolveDevice(Path node) {
    try {
      return Optional.of(node.resolve("device").toRealPath());
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static String readAttribute(Path directory, String name) {
    try {
      return new String(Files.readAllBytes(directory.resolve(name)), UTF_8).strip();
    } catch (IOException e) {
      return ""; // The attribute is optional, or the device is being unplugged.
    }
  }
}
