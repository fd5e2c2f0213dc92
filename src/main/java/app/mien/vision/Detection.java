package app.mien.vision;

/**
 * A region that may contain a face.
 *
 * @param size the face's width in pixels
 * @param angle radians clockwise from level to the line of the eyes
 * @param score from 0 to 1
 */
public record Detection(Point centre, double size, double angle, double score) {
  public Box box() {
    return new Box(centre.x() - size / 2, centre.y() - size / 2, size, size);
  }

  /** The same region in an image {@code factor} times as large. */
  Detection scale(double factor) {
    var moved = new Point(centre.x() * factor, centre.y() * factor);
    return new Detection(moved, size * factor, angle, score);
  }
}
