package app.mien.report;

import app.mien.vision.Box;
import java.util.List;

/**
 * Where a face's label would lie if it were alone. In a crowd it is narrowed, because a label that
 * covers its neighbour's seems to name the wrong face.
 */
public record LabelLayout(Box face, Box preferred) {
  /** Pixels that a narrowed label stays back from the line between it and its neighbour. */
  private static final int MARGIN = 1;

  /** The part of the preferred box that it keeps among {@code all}, which may include itself. */
  public Box fitAmong(List<LabelLayout> all) {
    double left = preferred.x();
    double right = left + preferred.width();
    for (LabelLayout other : all) {
      Box shared = preferred.intersection(other.preferred);
      if (shared.area() > 0 && !other.equals(this)) {
        double own = face.centre().x();
        double theirs = other.face.centre().x();
        double line = Math.clamp((own + theirs) / 2, shared.x(), shared.x() + shared.width());
        if (own < theirs || (own == theirs && face.y() < other.face.y())) {
          right = Math.min(right, line - MARGIN);
        } else {
          left = Math.max(left, line + MARGIN);
        }
      }
    }
    return new Box(left, preferred.y(), Math.max(0, right - left), preferred.height());
  }
}
