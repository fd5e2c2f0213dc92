package app.mien.tracking;

import app.mien.math.Vectors;
import app.mien.media.BgrImage;
import app.mien.media.MatScope;
import app.mien.vision.FaceCrop;
import java.util.ArrayDeque;
import java.util.Deque;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/**
 * Tiny images of a track's recently embedded crops. A crop that looks like one of them would give
 * about the same embedding, at thirty times the cost of the comparison.
 */
final class AppearanceCache {
  private static final int CAPACITY = 12;
  private static final int SIZE = 20;
  private static final Rect INNER_FACE = new Rect(48, 56, 80, 80);

  /** Aligned crops of different people stay well below this correlation. */
  private static final float MIN_CORRELATION = 0.9f;

  private final Deque<float[]> signatures = new ArrayDeque<>();

  void add(FaceCrop crop) {
    signatures.addFirst(computeSignature(crop));
    if (signatures.size() > CAPACITY) {
      signatures.removeLast();
    }
  }

  boolean contains(FaceCrop crop) {
    float[] signature = computeSignature(crop);
    return signatures.stream().anyMatch(other -> Vectors.dot(other, signature) > MIN_CORRELATION);
  }

  /** High-passed, because coarse shading is alike in all faces under one light. Unit length. */
  private static float[] computeSignature(FaceCrop crop) {
    try (BgrImage image = crop.toImage();
        var scope = new MatScope()) {
      Mat grey = scope.createMat();
      Mat blurred = scope.createMat();
      Imgproc.cvtColor(scope.own(image.mat().submat(INNER_FACE)), grey, Imgproc.COLOR_BGR2GRAY);
      Imgproc.resize(grey, grey, new Size(SIZE, SIZE), 0, 0, Imgproc.INTER_AREA);
      grey.convertTo(grey, CvType.CV_32F);
      Imgproc.GaussianBlur(grey, blurred, new Size(), 1.5);
      Core.subtract(grey, blurred, grey);
      Core.normalize(grey, grey);
      var signature = new float[SIZE * SIZE];
      grey.get(0, 0, signature);
      return signature;
    }
  }
}
