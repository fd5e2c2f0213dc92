package app.mien.media.camera;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import app.mien.media.VideoInput.Camera;
import app.mien.media.camera.DeviceFile.ErrnoException;
import app.mien.media.video.CancellationToken;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Video4Linux, through its ioctls (linux/videodev2.h). Unlike OpenCV's back end this reports the
 * cause of a failure, and unlike FFmpeg's it needs no PulseAudio, ALSA or X11 library.
 */
final class V4l2Driver implements CameraDriver {
  static final int BUFFER_TYPE_CAPTURE = 1;

  private static final long VIDIOC_QUERYCAP = 0x80685600L;
  private static final long VIDIOC_ENUM_FMT = 0xC0405602L;
  private static final long VIDIOC_ENUM_FRAMESIZES = 0xC02C564AL;
  private static final long VIDIOC_ENUM_FRAMEINTERVALS = 0xC034564BL;
  private static final int SIZE_TYPE_DISCRETE = 1;

  private static final int CAP_VIDEO_CAPTURE = 0x1;
  private static final int CAP_VIDEO_M2M = 0x8000;
  private static final int CAP_STREAMING = 0x4000000;

  /** Set on raw sensor nodes, such as Raspberry Pi's and Intel IPU's, which need libcamera. */
  private static final int CAP_IO_MC = 0x20000000;

  private static final Path SYSFS_DIRECTORY = Path.of("/sys/class/video4linux");

  @Override
  public List<Camera> listCameras() {
    var preferred = new ArrayList<Camera>();
    var others = new ArrayList<Camera>();
    for (V4l2Node node : V4l2Node.list(SYSFS_DIRECTORY)) {
      try (var file = new DeviceFile(getDevicePath(node.camera()))) {
        int[] capability = file.control(VIDIOC_QUERYCAP);
        if (canCapture(decodeText(capability, 0, 4), capability[22])) {
          // Infrared sensors and virtual cameras come after real colour cameras.
          boolean isColour =
              CaptureMode.select(listModes(file)).filter(mode -> !mode.isMonochrome()).isPresent();
          (isColour && !node.isVirtual() ? preferred : others).add(node.camera());
        }
      } catch (ErrnoException e) {
        if (node.isPrimary()) {
          others.add(node.camera()); // Opening it reports the cause.
        }
      }
    }
    preferred.addAll(others);
    return List.copyOf(preferred);
  }

  /** Whether a node with these {@code device_caps} delivers images by itself. */
  static boolean canCapture(String driverName, int capabilities) {
    int required = CAP_VIDEO_CAPTURE | CAP_STREAMING;
    // The outputs of Raspberry Pi's image processor claim to be plain capture nodes.
    return (capabilities & (required | CAP_VIDEO_M2M | CAP_IO_MC)) == required
        && !driverName.equals("bcm2835-isp");
  }

  @Override
  public List<String> listModes(Camera camera) {
    try (var file = new DeviceFile(getDevicePath(camera))) {
      return listModes(file).stream().map(CaptureMode::toString).toList();
    } catch (ErrnoException e) {
      return List.of();
    }
  }

  private static List<CaptureMode> listModes(DeviceFile file) {
    var modes = new ArrayList<CaptureMode>();
    for (int[] format : enumerate(file, VIDIOC_ENUM_FMT, BUFFER_TYPE_CAPTURE)) {
      int fourcc = format[11];
      List<int[]> sizes = enumerate(file, VIDIOC_ENUM_FRAMESIZES, fourcc);
      // A driver without a list of sizes adjusts the requested size itself.
      for (int[] size : sizes.isEmpty() ? List.of(new int[3]) : sizes) {
        int width = size[2] == SIZE_TYPE_DISCRETE ? size[3] : CaptureMode.TARGET_WIDTH;
        int height = size[2] == SIZE_TYPE_DISCRETE ? size[4] : CaptureMode.TARGET_HEIGHT;
        double rate =
            enumerate(file, VIDIOC_ENUM_FRAMEINTERVALS, fourcc, width, height).stream()
                .mapToDouble(interval -> (double) interval[6] / Math.max(1, interval[5]))
                .max()
                .orElse(CaptureMode.TARGET_RATE);
        modes.add(new CaptureMode(decodeText(format, 11, 1), width, height, rate));
      }
    }
    return modes;
  }

  /** Repeats an enumerating ioctl, whose first field is the index, until it fails. */
  private static List<int[]> enumerate(DeviceFile file, long request, int... fields) {
    var entries = new ArrayList<int[]>();
    try {
      while (entries.size() < 256) {
        entries.add(
            file.control(
                request,
                IntStream.concat(IntStream.of(entries.size()), IntStream.of(fields)).toArray()));
      }
    } catch (ErrnoException _) {
      // EINVAL marks the end of the list.
    }
    return entries;
  }

  private static String decodeText(int[] struct, int firstField, int fieldCount) {
    byte[] bytes =
        MemorySegment.ofArray(struct).asSlice(4L * firstField, 4L * fieldCount).toArray(JAVA_BYTE);
    return new String(bytes, ISO_8859_1).replaceFirst("(?s)\0.*", "");
  }

  @Override
  public Capture open(Camera camera, CancellationToken cancellation) throws CaptureException {
    try {
      var file = new DeviceFile(getDevicePath(camera));
      try {
        List<CaptureMode> modes = listModes(file);
        String formats =
            modes.stream().map(CaptureMode::fourcc).distinct().collect(Collectors.joining(", "));
        String reason =
            modes.isEmpty()
                ? "it offers no image format. A virtual camera needs its program to be running."
                : "it offers only formats that Mien cannot read: " + formats + ".";
        return new V4l2Capture(
            file, CaptureMode.select(modes).orElseThrow(() -> new CaptureException(reason)));
      } catch (CaptureException | ErrnoException | RuntimeException e) {
        file.close();
        throw e;
      }
    } catch (ErrnoException e) {
      throw e.errno == DeviceFile.ENOENT
          ? new CaptureException(
              getDevicePath(camera)
                  + " is missing. If Mien runs in a container, pass that device in.")
          : createFailure(e);
    }
  }

  static CaptureException createFailure(ErrnoException cause) {
    return new CaptureException(
        switch (cause.errno) {
          case DeviceFile.EBUSY -> "another program is using it. Close that program.";
          case DeviceFile.EACCES ->
              "permission denied. Add your user to the group \"video\", then log in again.";
          case DeviceFile.EPERM -> "a sandbox or container forbids access to it.";
          case DeviceFile.ENODEV -> "it was unplugged.";
          case DeviceFile.ENOSPC ->
              "its USB bus has too little bandwidth. Plug it into another port.";
          case DeviceFile.EIO -> "its driver reports an I/O error. Unplug it and plug it in again.";
          default -> cause.getMessage() + ".";
        });
  }

  private static String getDevicePath(Camera camera) {
    return "/dev/video" + camera.index();
  }
}
