package app.mien.vision;

import app.mien.media.BgrImage;
import app.mien.media.MatScope;
import java.util.List;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/**
 * A rotated and scaled window onto an image.
 *
 * @param centre where the window's middle lies in the image
 * @param scale image pixels for each pixel of the window
 * @param angle radians clockwise from the image's x axis to the window's
 */
record SimilarityTransform(Point centre, double scale, double angle, int width, int height) {
  /** The square window that puts {@code points} closest to {@code targets}, by least squares. */
  static SimilarityTransform aligning(List<Point> points, List<Point> targets, int size) {
    Point from = mean(targets);
    Point to = mean(points);
    double dotSum = 0;
    double crossSum = 0;
    double variance = 0;
    for (int n = 0; n < points.size(); n++) {
      double u = targets.get(n).x() - from.x();
      double v = targets.get(n).y() - from.y();
      double x = points.get(n).x() - to.x();
      double y = points.get(n).y() - to.y();
      dotSum += u * x + v * y;
      crossSum += u * y - v * x;
      variance += u * u + v * v;
    }
    var onMean =
        new SimilarityTransform(
            to, Math.hypot(dotSum, crossSum) / variance, Math.atan2(crossSum, dotSum), size, size);
    return new SimilarityTransform(
        onMean.toSource(size - from.x(), size - from.y()), onMean.scale, onMean.angle, size, size);
  }

  static Point mean(List<Point> points) {
    double x = 0;
    double y = 0;
    for (Point point : points) {
      x += point.x();
      y += point.y();
    }
    return new Point(x / points.size(), y / points.size());
  }

  /** Where a place in the window lies in the image. */
  Point toSource(double x, double y) {
    double u = (x - width / 2.0) * scale;
    double v = (y - height / 2.0) * scale;
    double cos = Math.cos(angle);
    double sin = Math.sin(angle);
    return new Point(centre.x() + u * cos - v * sin, centre.y() + u * sin + v * cos);
  }

  /** What the window shows. Beyond the image's edge, the edge is repeated. */
  BgrImage warp(BgrImage image) {
    try (var scope = new MatScope()) {
      Box bounds = getSourceBounds();
      int left = Math.clamp((long) bounds.x(), 0, image.width() - 1);
      int top = Math.clamp((long) bounds.y(), 0, image.height() - 1);
      int columns =
          Math.clamp((long) Math.ceil(bounds.x() + bounds.width()), left + 1, image.width()) - left;
      int rows =
          Math.clamp((long) Math.ceil(bounds.y() + bounds.height()), top + 1, image.height()) - top;
      // Sampling more than two pixels apart would alias, so the region is averaged first.
      int shrink = Math.clamp((long) scale, 1, Math.min(columns, rows));
      var region = new Rect(left, top, columns - columns % shrink, rows - rows % shrink);
      Mat source = scope.own(image.extract(region, shrink));
      // OpenCV counts from the middle of the first pixel, not from its corner.
      Point origin = toSource(0.5, 0.5);
      double x = (origin.x() - left) / shrink - 0.5;
      double y = (origin.y() - top) / shrink - 0.5;
      double cos = Math.cos(angle) * scale / shrink;
      double sin = Math.sin(angle) * scale / shrink;
      Mat transform = scope.own(new Mat(2, 3, CvType.CV_64F));
      transform.put(0, 0, cos, -sin, x, sin, cos, y);
      var result = new BgrImage(new Mat());
      Imgproc.warpAffine(
          source,
          result.mat(),
          transform,
          new Size(width, height),
          Imgproc.INTER_LINEAR | Imgproc.WARP_INVERSE_MAP,
          Core.BORDER_REPLICATE);
      return result;
    }
  }

  private Box getSourceBounds() {
    return Box.enclosing(
        List.of(
            toSource(-2, -2),
            toSource(width + 2, -2),
            toSource(-2, height + 2),
            toSource(width + 2, height + 2)));
  }
}
