package app.mien.media;

import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;

/** Replaces transparency with a grey background. */
public final class AlphaCompositor {
  /** Both dark and fair hair contrast with this level. */
  public static final double BACKGROUND_LEVEL = 128;

  private AlphaCompositor() {}

  /** Converts 8-bit BGRA to BGR in place. The colour under a transparent pixel is arbitrary. */
  public static void flatten(Mat mat) {
    Imgproc.cvtColor(mat, mat, Imgproc.COLOR_RGBA2mRGBA);
    try (var scope = new MatScope()) {
      Mat addBackground = scope.own(Mat.eye(3, 5, CvType.CV_32F));
      for (int channel = 0; channel < 3; channel++) {
        addBackground.put(channel, 3, -BACKGROUND_LEVEL / 255, BACKGROUND_LEVEL);
      }
      Core.transform(mat, mat, addBackground);
    }
  }
}
