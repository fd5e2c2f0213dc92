package app.mien.vision;

/** A position in an image, in pixels from its top left corner. */
public record Point(double x, double y) {
  public double distanceTo(Point other) {
    return Math.hypot(x - other.x, y - other.y);
  }

  /** The direction of {@code other}, in radians clockwise from the right. */
  double angleTo(Point other) {
    return Math.atan2(other.y - y, other.x - x);
  }
}
