package app.mien.vision;

import app.mien.media.BgrImage;
import app.mien.media.MatScope;
import java.util.Locale;
import java.util.Optional;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDouble;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/**
 * Image quality measures of a face crop. The ratios are of band-pass energy in the inner face.
 *
 * @param size see {@link FaceCrop#sourceSize}; the face itself is about three quarters as wide
 * @param sharpness the ratio of fine to coarse detail
 * @param brightness the grey level of the brighter parts of the face, from 0 to 255
 * @param noise the ratio of the finest band, which is mostly sensor noise, to coarse detail
 * @param isotropy the ratio of fine detail in its weakest direction to that in its strongest;
 *     motion blur lowers it
 */
public record FaceQuality(
    int size, double sharpness, double brightness, double noise, double isotropy) {
  private static final int INNER_SIZE = 72;
  private static final int GOOD_SIZE = 104;
  private static final double GOOD_SHARPNESS = 0.38;

  // Each limit rejects at most about 2% of any FairFace background cohort.
  private static final int MIN_SIZE = 56;
  private static final double MIN_SHARPNESS = 0.25;
  private static final double MIN_BRIGHTNESS = 40;
  private static final double MAX_NOISE = 0.85;
  private static final double MIN_ISOTROPY = 0.4;

  /** Why a face is too poor to enrol. */
  public enum Defect {
    SMALL,
    DARK,
    NOISY,
    BLURRED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static FaceQuality of(FaceCrop crop) {
    try (BgrImage inner = crop.cropCentre(INNER_SIZE);
        var scope = new MatScope()) {
      Mat grey = scope.createMat();
      Imgproc.cvtColor(inner.mat(), grey, Imgproc.COLOR_BGR2GRAY);
      grey.convertTo(grey, CvType.CV_32F);
      Mat fine = blur(grey, 0.8, scope);
      Mat medium = blur(grey, 1.6, scope);
      double coarseEnergy = Core.norm(medium, blur(grey, 4, scope)) + 1;
      Mat fineBand = scope.createMat();
      Core.subtract(fine, medium, fineBand);
      MatOfDouble mean = scope.own(new MatOfDouble());
      MatOfDouble deviation = scope.own(new MatOfDouble());
      Core.meanStdDev(grey, mean, deviation);
      // The mean alone would classify dark skin in good light as underexposed.
      double brightness = mean.get(0, 0)[0] + deviation.get(0, 0)[0];
      return new FaceQuality(
          crop.sourceSize(),
          Core.norm(fineBand) / coarseEnergy,
          brightness,
          Core.norm(grey, fine) / coarseEnergy,
          measureIsotropy(fineBand, scope));
    }
  }

  private static Mat blur(Mat grey, double sigma, MatScope scope) {
    Mat result = scope.createMat();
    Imgproc.GaussianBlur(grey, result, new Size(), sigma);
    return result;
  }

  /** The square root of the ratio of the structure tensor's eigenvalues. */
  private static double measureIsotropy(Mat band, MatScope scope) {
    Mat dx = scope.createMat();
    Mat dy = scope.createMat();
    Imgproc.Sobel(band, dx, -1, 1, 0);
    Imgproc.Sobel(band, dy, -1, 0, 1);
    double trace = dx.dot(dx) + dy.dot(dy) + 1e-6;
    double gap = Math.hypot(dx.dot(dx) - dy.dot(dy), 2 * dx.dot(dy));
    return Math.sqrt(Math.max(0, trace - gap) / (trace + gap));
  }

  /** The weight of this face when several observations are averaged, from about 0.2 to 1. */
  public double computeWeight() {
    double smallness = (double) (GOOD_SIZE - size) / (GOOD_SIZE - MIN_SIZE);
    double blur = (GOOD_SHARPNESS - sharpness) / (GOOD_SHARPNESS - MIN_SHARPNESS);
    double weight = 1 - 0.45 * Math.clamp(Math.max(smallness, blur), 0, 1.4);
    return findDefect().isPresent() ? weight / 2 : weight;
  }

  public Optional<Defect> findDefect() {
    if (size < MIN_SIZE) {
      return Optional.of(Defect.SMALL);
    }
    if (brightness < MIN_BRIGHTNESS) {
      return Optional.of(Defect.DARK);
    }
    if (noise > MAX_NOISE) {
      return Optional.of(Defect.NOISY);
    }
    return sharpness < MIN_SHARPNESS || isotropy < MIN_ISOTROPY
        ? Optional.of(Defect.BLURRED)
        : Optional.empty();
  }
}
