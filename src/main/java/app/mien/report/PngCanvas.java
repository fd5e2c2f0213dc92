package app.mien.report;

import app.mien.media.BgrImage;
import app.mien.media.MatScope;
import app.mien.media.OpenCvLoader;
import app.mien.report.Plot.Point;
import java.util.List;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/** Draws a plot with OpenCV, whose stroke font is built in. */
final class PngCanvas implements PlotCanvas, AutoCloseable {
  /** Image pixels for each of the plot's. The stroke font is rough at small sizes. */
  private static final int ZOOM = 2;

  private static final int FONT = Imgproc.FONT_HERSHEY_SIMPLEX;

  /** The size at which OpenCV's font scale is 1, judged by the width of its letters. */
  private static final double FONT_SIZE = 32;

  private final BgrImage image;

  PngCanvas() {
    OpenCvLoader.load();
    image = new BgrImage(new Mat(HEIGHT * ZOOM, WIDTH * ZOOM, CvType.CV_8UC3, toBgr(0xffffff)));
  }

  @Override
  public void drawLine(List<Point> points, int colour, int width) {
    Point from = points.getFirst();
    for (Point to : points) {
      Imgproc.line(
          image.mat(), toPixel(from), toPixel(to), toBgr(colour), width * ZOOM, Imgproc.LINE_AA);
      from = to;
    }
  }

  @Override
  public void drawText(String text, Point at, Anchor anchor, int size) {
    if (anchor != Anchor.UPWARD) {
      write(image.mat(), text, at, anchor, size);
      return;
    }
    // OpenCV writes only from left to right, so the image is rotated while the text is drawn.
    try (var scope = new MatScope()) {
      Mat turned = scope.createMat();
      Core.rotate(image.mat(), turned, Core.ROTATE_90_CLOCKWISE);
      write(turned, text, new Point(HEIGHT - at.y(), at.x()), Anchor.MIDDLE, size);
      Core.rotate(turned, image.mat(), Core.ROTATE_90_COUNTERCLOCKWISE);
    }
  }

  private static void write(Mat mat, String text, Point at, Anchor anchor, int size) {
    double scale = size * ZOOM / FONT_SIZE;
    Size box = Imgproc.getTextSize(text, FONT, scale, ZOOM, new int[1]);
    double before =
        switch (anchor) {
          case START -> 0;
          case MIDDLE, UPWARD -> box.width / 2;
          case END -> box.width;
        };
    var origin = toPixel(new Point(at.x() - before / ZOOM, at.y() + box.height / 2 / ZOOM));
    Imgproc.putText(mat, text, origin, FONT, scale, toBgr(INK), ZOOM, Imgproc.LINE_AA);
  }

  private static org.opencv.core.Point toPixel(Point point) {
    return new org.opencv.core.Point(point.x() * ZOOM, point.y() * ZOOM);
  }

  private static Scalar toBgr(int rgb) {
    return new Scalar(rgb & 0xff, (rgb >> 8) & 0xff, rgb >> 16);
  }

  byte[] toPng() {
    return image.toPng();
  }

  @Override
  public void close() {
    image.close();
  }
}
