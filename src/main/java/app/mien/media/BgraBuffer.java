package app.mien.media;

import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/** An image in a display's pixel format: opaque blue, green, red and alpha bytes, row by row. */
public final class BgraBuffer {
  private byte[] bgra = new byte[0];
  private int width;
  private int height;

  /** Loads {@code image}, reduced to at most {@code longSide}. An array of equal size is reused. */
  public BgraBuffer fill(BgrImage image, int longSide) {
    try (var scope = new MatScope()) {
      int factor =
          Math.clamp(image.longSide() / longSide, 1, Math.min(image.width(), image.height()));
      var region =
          new Rect(0, 0, image.width() / factor * factor, image.height() / factor * factor);
      Mat source = scope.own(image.extract(region, factor));
      double scale = (double) longSide / image.longSide();
      if (scale < 1) {
        var size = new Size(Math.ceil(scale * image.width()), Math.ceil(scale * image.height()));
        Imgproc.resize(source, source, size);
      }
      Mat converted = scope.createMat();
      Imgproc.cvtColor(source, converted, Imgproc.COLOR_BGR2BGRA);
      width = converted.cols();
      height = converted.rows();
      if (bgra.length != 4 * width * height) {
        bgra = new byte[4 * width * height];
      }
      converted.get(0, 0, bgra);
      return this;
    }
  }

  /** Loads the luminance of {@code image}. */
  public BgraBuffer fillGrey(BgrImage image) {
    try (var grey = new BgrImage(new Mat())) {
      Imgproc.cvtColor(image.mat(), grey.mat(), Imgproc.COLOR_BGR2GRAY);
      Imgproc.cvtColor(grey.mat(), grey.mat(), Imgproc.COLOR_GRAY2BGR);
      return fill(grey, grey.longSide());
    }
  }

  public byte[] bgra() {
    return bgra;
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }
}
