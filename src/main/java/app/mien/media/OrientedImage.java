package app.mien.media;

import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Size;

/** A rotated or mirrored view of another image, which it owns. */
final class OrientedImage extends LazyImage {
  private final BgrImage source;
  private final Orientation orientation;

  OrientedImage(BgrImage source, Orientation orientation) {
    boolean swap = orientation.swapsSides();
    super(swap ? source.height() : source.width(), swap ? source.width() : source.height());
    this.source = source;
    this.orientation = orientation;
  }

  @Override
  protected Mat convert() {
    return orient(source.mat().clone());
  }

  @Override
  public Mat extract(Rect region, int shrinkFactor) {
    try (var scope = new MatScope()) {
      Rect stored = orientation.toStored(region, width(), height());
      return orient(scope.own(source.extract(stored, shrinkFactor)).clone());
    }
  }

  @Override
  public Mat sampleLuminance(Size size) {
    return orient(
        source.sampleLuminance(
            orientation.swapsSides() ? new Size(size.height, size.width) : size));
  }

  private Mat orient(Mat pixels) {
    orientation.apply(pixels);
    return pixels;
  }

  @Override
  protected void releaseSource() {
    source.close();
  }
}
