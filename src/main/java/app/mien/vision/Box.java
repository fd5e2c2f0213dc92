package app.mien.vision;

import java.util.List;

/** An upright rectangle, in pixels from an image's top left corner. */
public record Box(double x, double y, double width, double height) {
  static Box enclosing(List<Point> points) {
    double left = Double.POSITIVE_INFINITY;
    double top = Double.POSITIVE_INFINITY;
    double right = Double.NEGATIVE_INFINITY;
    double bottom = Double.NEGATIVE_INFINITY;
    for (Point point : points) {
      left = Math.min(left, point.x());
      top = Math.min(top, point.y());
      right = Math.max(right, point.x());
      bottom = Math.max(bottom, point.y());
    }
    return new Box(left, top, right - left, bottom - top);
  }

  public Point centre() {
    return new Point(x + width / 2, y + height / 2);
  }

  public double area() {
    return width * height;
  }

  public boolean contains(Point point) {
    return point.x() >= x && point.x() <= x + width && point.y() >= y && point.y() <= y + height;
  }

  /** The fraction of the smaller box that lies in the other, from 0 to 1. */
  public double computeOverlap(Box other) {
    return intersection(other).area() / Math.min(area(), other.area());
  }

  /** The part that lies in both, which may be empty. */
  public Box intersection(Box other) {
    double left = Math.max(x, other.x);
    double top = Math.max(y, other.y);
    return new Box(
        left,
        top,
        Math.max(0, Math.min(x + width, other.x + other.width) - left),
        Math.max(0, Math.min(y + height, other.y + other.height) - top));
  }

  /** The same box in an image {@code factor} times as large. */
  public Box scale(double factor) {
    return new Box(x * factor, y * factor, width * factor, height * factor);
  }
}
