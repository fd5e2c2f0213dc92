package app.mien.tracking;

import app.mien.media.Frame;
import app.mien.vision.Box;
import java.util.List;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.imgproc.Imgproc;

/** An image of one face with enough of its surroundings to show a photo's edges. */
public final class ArrivalSnapshot {
  /** In face widths and heights, on each side. */
  private static final double MARGIN = 1.25;

  private static final int MAX_LONG_SIDE = 480;
  private static final int JPEG_QUALITY = 80;

  private ArrivalSnapshot() {}

  /** A JPEG in which every face of {@code allFaces} but {@code face} is masked. */
  public static byte[] capture(Frame frame, TrackedFace face, List<TrackedFace> allFaces) {
    Box bounds = FrameRegion.expand(face.box(), MARGIN);
    int shrinkFactor = (int) Math.ceil(Math.max(bounds.width(), bounds.height()) / MAX_LONG_SIDE);
    try (FrameRegion region = FrameRegion.copy(frame, bounds, shrinkFactor)) {
      for (TrackedFace other : allFaces) {
        if (other.track() != face.track()) {
          Box mask = FrameRegion.expand(region.toLocal(other.face()).box(), 0.15);
          Imgproc.rectangle(
              region.image().mat(),
              new Rect((int) mask.x(), (int) mask.y(), (int) mask.width(), (int) mask.height()),
              Scalar.all(128),
              Imgproc.FILLED);
        }
      }
      return region.image().toJpeg(JPEG_QUALITY);
    }
  }
}
