package app.mien.media;

import app.mien.error.MienException;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.core.Rect;

/** The transform from stored to upright pixels, in the order of EXIF's values 1 to 8. */
public enum Orientation {
  IDENTITY(false, false),
  MIRROR(true, false),
  ROTATE_180(true, true),
  FLIP(false, true),
  TRANSPOSE(false, false),
  ROTATE_90(true, false),
  TRANSVERSE(true, true),
  ROTATE_270(false, true);

  // Applied after the transposition, if there is one.
  private final boolean reversesColumns;
  private final boolean reversesRows;

  Orientation(boolean reversesColumns, boolean reversesRows) {
    this.reversesColumns = reversesColumns;
    this.reversesRows = reversesRows;
  }

  /** Viewers ignore a value out of range, such as the 0 that some cameras write. */
  public static Orientation ofExif(int value) {
    return value >= 1 && value <= 8 ? values()[value - 1] : IDENTITY;
  }

  /** The nearest to an MP4 display matrix, which maps (x, y) to (ax + cy, bx + dy). */
  public static Orientation ofMatrix(long a, long b, long c, long d) {
    if (Math.abs(b) > Math.abs(a)) {
      return b > 0 ? (c > 0 ? TRANSPOSE : ROTATE_90) : (c > 0 ? ROTATE_270 : TRANSVERSE);
    }
    return a >= 0 ? (d >= 0 ? IDENTITY : FLIP) : (d >= 0 ? MIRROR : ROTATE_180);
  }

  static Orientation ofDegrees(int clockwiseDegrees) {
    return switch (Math.floorMod(clockwiseDegrees, 360)) {
      case 0 -> IDENTITY;
      case 90 -> ROTATE_90;
      case 180 -> ROTATE_180;
      case 270 -> ROTATE_270;
      default ->
          throw new MienException(
              "The rotation must be 0, 90, 180 or 270 degrees, not " + clockwiseDegrees + ".");
    };
  }

  public boolean swapsSides() {
    return compareTo(TRANSPOSE) >= 0;
  }

  /** The upright view of {@code stored}, which takes ownership of it. */
  public BgrImage createView(BgrImage stored) {
    return this == IDENTITY ? stored : new OrientedImage(stored, this);
  }

  /** Makes {@code mat} upright in place. */
  void apply(Mat mat) {
    if (swapsSides()) {
      Core.transpose(mat, mat);
    }
    if (reversesColumns || reversesRows) {
      Core.flip(mat, mat, reversesRows ? (reversesColumns ? -1 : 0) : 1);
    }
  }

  /** Maps a region of an upright image of {@code width} by {@code height} to stored pixels. */
  Rect toStored(Rect region, int width, int height) {
    int x = reversesColumns ? width - region.x - region.width : region.x;
    int y = reversesRows ? height - region.y - region.height : region.y;
    return swapsSides()
        ? new Rect(y, x, region.height, region.width)
        : new Rect(x, y, region.width, region.height);
  }
}
