package app.mien.media.camera;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A pixel format, size and maximum frame rate that a Video4Linux camera offers.
 *
 * @param fourcc the format's four-character code
 */
record CaptureMode(String fourcc, int width, int height, double framesPerSecond) {
  /** FFmpeg's pixel format for each uncompressed format. */
  private static final Map<String, String> RAW_FORMATS =
      Map.of(
          "YUYV",
          "yuyv422",
          "UYVY",
          "uyvy422",
          "NV12",
          "nv12",
          "NV21",
          "nv21",
          "YU12",
          "yuv420p",
          "RGB3",
          "rgb24",
          "BGR3",
          "bgr24",
          "GREY",
          "gray",
          "Y16 ",
          "gray16le");

  private static final Set<String> JPEG_FORMATS = Set.of("MJPG", "JPEG");
  private static final Set<String> MONOCHROME_FORMATS = Set.of("GREY", "Y16 ");

  /** 720p names people a few metres away. More pixels would only cost time. */
  static final int TARGET_WIDTH = 1280;

  static final int TARGET_HEIGHT = 720;
  static final int TARGET_RATE = 30;

  /** Rates from this one up count as equally fast. */
  private static final double FULL_RATE = 24;

  /** The best supported mode: colour, then full rate, then nearest to 720p, then uncompressed. */
  static Optional<CaptureMode> select(List<CaptureMode> modes) {
    // A thumbnail-sized mode must not win on its rate alone.
    return modes.stream()
        .filter(mode -> mode.isJpeg() || RAW_FORMATS.containsKey(mode.fourcc))
        .min(
            Comparator.comparing(CaptureMode::isMonochrome)
                .thenComparing(mode -> mode.width < 640)
                .thenComparingDouble(mode -> -Math.min(mode.framesPerSecond, FULL_RATE))
                .thenComparingDouble(CaptureMode::computeSizeDistance)
                .thenComparing(CaptureMode::isJpeg));
  }

  private double computeSizeDistance() {
    return Math.abs(Math.log((double) width * height / (TARGET_WIDTH * TARGET_HEIGHT)));
  }

  boolean isJpeg() {
    return JPEG_FORMATS.contains(fourcc);
  }

  boolean isMonochrome() {
    return MONOCHROME_FORMATS.contains(fourcc);
  }

  /** FFmpeg's name of an uncompressed format; "none" for JPEG. */
  String getPixelFormatName() {
    return RAW_FORMATS.getOrDefault(fourcc, "none");
  }

  @Override
  public String toString() {
    return fourcc.strip()
        + " "
        + width
        + "x"
        + height
        + " at "
        + Math.round(framesPerSecond)
        + " fps";
  }
}
