package app.mien.media.image;

import app.mien.error.MienException;
import app.mien.media.Orientation;

/** An image's stored size and orientation. The constructor enforces the size limits. */
public record ImageHeader(long width, long height, Orientation orientation) {
  /** A 200 MP phone photo is 16,384 x 12,288, or 201 million pixels. */
  static final long MAX_PIXELS = 250_000_000;

  /** libjpeg's own limit, and twice the width of the widest phone panorama. */
  static final int MAX_SIDE = 65_500;

  public ImageHeader {
    if (width <= 0 || height <= 0) {
      throw new MienException("the picture has no pixels");
    }
    if (width > MAX_SIDE || height > MAX_SIDE || width * height > MAX_PIXELS) {
      throw new MienException(
          "the picture is %d x %d pixels; the limits are %d megapixels and %d pixels a side"
              .formatted(width, height, MAX_PIXELS / 1_000_000, MAX_SIDE));
    }
  }

  public int getUprightWidth() {
    return (int) (orientation.swapsSides() ? height : width);
  }

  public int getUprightHeight() {
    return (int) (orientation.swapsSides() ? width : height);
  }

  public long getPixelCount() {
    return width * height;
  }

  /** The largest of 1, 2, 4 and 8 that leaves a long side of at least {@code minLongSide}. */
  public int computeReduction(int minLongSide) {
    int factor = 1;
    while (factor < 8 && Math.max(width, height) / (2L * factor) >= minLongSide) {
      factor *= 2;
    }
    return factor;
  }
}
