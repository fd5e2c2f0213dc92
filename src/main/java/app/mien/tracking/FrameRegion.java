package app.mien.tracking;

import app.mien.media.BgrImage;
import app.mien.media.Frame;
import app.mien.vision.Box;
import app.mien.vision.Detection;
import app.mien.vision.FaceLandmarks;
import app.mien.vision.Point;
import java.util.function.UnaryOperator;

/** A rectangle of a frame, converted to colour on its own, and the mapping between the two. */
record FrameRegion(BgrImage image, int left, int top, int shrinkFactor) implements AutoCloseable {
  /** About the part of {@code bounds} that is in the frame, and never empty. */
  static FrameRegion copy(Frame frame, Box bounds, int shrinkFactor) {
    int factor =
        Math.clamp(shrinkFactor, 1, Math.max(1, Math.min(frame.width(), frame.height()) / 2));
    int step = 2 * factor;
    if (frame.width() < step || frame.height() < step) {
      return new FrameRegion(frame.getImage().copy(), 0, 0, 1);
    }
    int left = Math.clamp((long) bounds.x(), 0, frame.width() - step) & ~1;
    int top = Math.clamp((long) bounds.y(), 0, frame.height() - step) & ~1;
    int width = Math.clamp((long) (bounds.x() + bounds.width()) - left, step, frame.width() - left);
    int height =
        Math.clamp((long) (bounds.y() + bounds.height()) - top, step, frame.height() - top);
    return new FrameRegion(
        frame.copyRegion(left, top, width / step * step, height / step * step, factor),
        left,
        top,
        factor);
  }

  /** {@code box} with {@code margin} times its size added on each side. */
  static Box expand(Box box, double margin) {
    return new Box(
        box.x() - margin * box.width(),
        box.y() - margin * box.height(),
        (1 + 2 * margin) * box.width(),
        (1 + 2 * margin) * box.height());
  }

  FaceLandmarks toLocal(FaceLandmarks face) {
    return transform(
        face, 1.0 / shrinkFactor, (double) -left / shrinkFactor, (double) -top / shrinkFactor);
  }

  FaceLandmarks toFrame(FaceLandmarks face) {
    return transform(face, shrinkFactor, left, top);
  }

  /** Scales, then translates. */
  static FaceLandmarks transform(FaceLandmarks face, double scale, double shiftX, double shiftY) {
    UnaryOperator<Point> map =
        point -> new Point(point.x() * scale + shiftX, point.y() * scale + shiftY);
    Box box = face.box().scale(scale);
    Detection region = face.region();
    return new FaceLandmarks(
        new Box(box.x() + shiftX, box.y() + shiftY, box.width(), box.height()),
        face.landmarks().stream().map(map).toList(),
        face.pose(),
        new Detection(
            map.apply(region.centre()), region.size() * scale, region.angle(), region.score()),
        face.presence());
  }

  @Override
  public void close() {
    image.close();
  }
}
