package app.mien.tracking;

import app.mien.math.Vectors;
import app.mien.media.BgrImage;
import app.mien.media.MatScope;
import app.mien.vision.FaceCrop;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/**
 * The band-passed inner face of one crop, at half its resolution, and what a photo of it could do
 * between two frames: warp smoothly, and change in contrast and blur.
 */
final class FaceTexture {
  private static final int SIZE = FaceCrop.SIZE / 2;

  // The inner face is a superellipse from the eyebrows to the chin. Units are this class's pixels.
  private static final double CENTRE_X = 43.5;
  private static final double CENTRE_Y = 47.5;
  private static final double RADIUS_X = 20;
  private static final double RADIUS_Y = 22;
  private static final int[] PIXELS =
      IntStream.range(0, SIZE * SIZE)
          .filter(index ->
              Math.pow(Math.abs(getU(index)), 2.5) + Math.pow(Math.abs(getV(index)), 2.5) <= 1)
          .toArray();

  private static final List<float[]> QUADRATIC_TERMS =
      List.of(
          createTerm(0, 0),
          createTerm(1, 0),
          createTerm(0, 1),
          createTerm(2, 0),
          createTerm(1, 1),
          createTerm(0, 2));
  private static final List<float[]> CUBIC_TERMS = List.of(createTerm(3, 0), createTerm(0, 3));

  /**
   * Vertical displacement fields of a living face, each as its left half and its right half: the
   * eyes, their opening, the eyebrows, the nose's parallax in a nod, the mouth and its opening.
   */
  private static final List<float[]> HALF_MODES =
      Stream.<DoubleBinaryOperator>of(
              (x, y) -> gaussian(x - 8.75, 3.5) * gaussian(y - 41.5, 2.2),
              (x, y) -> gaussian(x - 8.75, 3.5) * gaussian(y - 41.5, 2.2) * (y - 41.5),
              (x, y) -> gaussian(x - 9.75, 5) * gaussian(y - 36, 2),
              (x, y) -> gaussian(x, 4) * gaussian(y - 52, 4),
              (x, y) -> gaussian(x, 6) * gaussian(y - 61, 3),
              (x, y) -> gaussian(x, 6) * gaussian(y - 61, 3) * (y - 61.5))
          .flatMap(mode -> Stream.of(createHalfMode(mode, -1), createHalfMode(mode, 1)))
          .toList();

  private static final int WARP_COLUMN_COUNT = 12;
  private static final int ALIGNMENT_COLUMN_COUNT = 24;
  private static final int PHOTO_COLUMN_COUNT = 28;
  private static final int ALIGNMENT_ITERATIONS = 6;

  /** A greater change of coarse shading, in units of the texture's contrast, is a hand or glare. */
  private static final double MAX_SHADING_CHANGE = 1.4;

  /** The natural logarithm of a ratio of fine detail. A greater one is motion blur. */
  private static final double MAX_SHARPNESS_CHANGE = 0.6;

  /** Added to the unexplained energy, so that a video codec's small errors count for little. */
  private static final double NOISE_FLOOR = 0.02;

  private final float[] band;
  private final float[] shading;
  private final float[] innerBand;
  private final double logSharpnessX;
  private final double logSharpnessY;
  private final OrthonormalBasis photoBasis = new OrthonormalBasis(PHOTO_COLUMN_COUNT);
  private final OrthonormalBasis shadingBasis = new OrthonormalBasis(4);
  private final List<float[]> modes = new ArrayList<>();

  FaceTexture(FaceCrop crop) {
    float[] coarseBand;
    try (BgrImage image = crop.toImage();
        var scope = new MatScope()) {
      Mat grey = scope.createMat();
      Imgproc.cvtColor(image.mat(), grey, Imgproc.COLOR_BGR2GRAY);
      Imgproc.resize(grey, grey, new Size(SIZE, SIZE), 0, 0, Imgproc.INTER_AREA);
      grey.convertTo(grey, CvType.CV_32F);
      float[] blurred = blur(grey, 3, scope);
      float[] difference = subtract(blur(grey, 1, scope), blurred);
      float gain = (float) (1 / Math.sqrt(computeMeanSquare(selectInner(difference)) + 1e-3));
      band = Vectors.scale(difference, gain);
      shading = Vectors.scale(blurred, gain);
      grey.put(0, 0, band);
      coarseBand = blur(grey, 1.5, scope);
    }
    innerBand = selectInner(band);
    float[] gradientX = selectInner(differentiate(band, 1));
    float[] gradientY = selectInner(differentiate(band, SIZE));
    for (float[] gradient : List.of(gradientX, gradientY)) {
      QUADRATIC_TERMS.forEach(term -> photoBasis.add(multiply(gradient, term)));
    }
    QUADRATIC_TERMS.forEach(term -> photoBasis.add(multiply(innerBand, term)));
    // A change of blur adds second derivatives.
    for (float[] image : List.of(band, coarseBand)) {
      photoBasis.add(computeSecondDerivative(image, 1, 1));
      photoBasis.add(computeSecondDerivative(image, 1, SIZE));
      photoBasis.add(computeSecondDerivative(image, SIZE, SIZE));
    }
    for (float[] gradient : List.of(gradientX, gradientY)) {
      CUBIC_TERMS.forEach(term -> photoBasis.add(multiply(gradient, term)));
    }
    for (float[] field : HALF_MODES) {
      float[] mode = multiply(gradientY, field);
      photoBasis.removeProjection(mode, PHOTO_COLUMN_COUNT);
      modes.add(Vectors.scale(mode, (float) (1 / Math.sqrt(Vectors.dot(mode, mode) + 1e-6))));
    }
    float[] innerShading = selectInner(shading);
    shadingBasis.add(QUADRATIC_TERMS.getFirst().clone());
    shadingBasis.removeProjection(innerShading, 1);
    double shadingVariance = computeMeanSquare(innerShading) + 1e-6;
    logSharpnessX =
        Math.log(computeMeanSquare(computeSecondDerivative(band, 1, 1)) / shadingVariance + 1e-9);
    logSharpnessY =
        Math.log(
            computeMeanSquare(computeSecondDerivative(band, SIZE, SIZE)) / shadingVariance + 1e-9);
    shadingBasis.add(QUADRATIC_TERMS.get(1).clone());
    shadingBasis.add(QUADRATIC_TERMS.get(2).clone());
    shadingBasis.add(innerShading);
  }

  /**
   * How much of the difference from {@code other} is a facial movement that both halves of the face
   * share, relative to the unexplained rest. It is 0 for a pair that cannot be compared.
   */
  double measureDeformation(FaceTexture other) {
    if (Math.max(
            Math.abs(logSharpnessX - other.logSharpnessX),
            Math.abs(logSharpnessY - other.logSharpnessY))
        > MAX_SHARPNESS_CHANGE) {
      return 0;
    }
    var shiftX = new float[PIXELS.length];
    var shiftY = new float[PIXELS.length];
    // Gauss-Newton, with this texture's gradients in place of the other's.
    for (int iteration = 1; iteration < ALIGNMENT_ITERATIONS; iteration++) {
      float[] step =
          photoBasis.removeProjection(
              subtract(warp(other.band, shiftX, shiftY), innerBand), ALIGNMENT_COLUMN_COUNT);
      for (int term = 0; term < WARP_COLUMN_COUNT / 2; term++) {
        Vectors.addScaled(shiftX, -step[term], QUADRATIC_TERMS.get(term));
        Vectors.addScaled(shiftY, -step[WARP_COLUMN_COUNT / 2 + term], QUADRATIC_TERMS.get(term));
      }
    }
    float[] shadingChange = warp(other.shading, shiftX, shiftY);
    shadingBasis.removeProjection(shadingChange, 4);
    for (float change : shadingChange) {
      if (Math.abs(change) > MAX_SHADING_CHANGE) {
        return 0;
      }
    }
    float[] residual = subtract(warp(other.band, shiftX, shiftY), innerBand);
    photoBasis.removeProjection(residual, PHOTO_COLUMN_COUNT);
    // Noise and one-sided occlusion give the two halves independent signs, and so sum to about 0.
    double symmetricEnergy = 0;
    for (int index = 0; index < modes.size(); index += 2) {
      symmetricEnergy +=
          2 * Vectors.dot(residual, modes.get(index)) * Vectors.dot(residual, modes.get(index + 1));
    }
    for (float[] mode : modes) {
      Vectors.addScaled(residual, -Vectors.dot(residual, mode), mode);
    }
    return symmetricEnergy / PIXELS.length / (computeMeanSquare(residual) + NOISE_FLOOR);
  }

  /** Samples the inner face at shifted positions, by Catmull-Rom interpolation. */
  private static float[] warp(float[] image, float[] shiftX, float[] shiftY) {
    var result = new float[PIXELS.length];
    for (int index = 0; index < result.length; index++) {
      int row = PIXELS[index] / SIZE;
      float x = Math.max(1, Math.min(PIXELS[index] % SIZE + shiftX[index], SIZE - 3));
      float y = Math.max(1, Math.min(row + shiftY[index], SIZE - 3));
      int origin = ((int) y) * SIZE + (int) x;
      float fraction = x - (int) x;
      result[index] =
          interpolate(
              interpolateRow(image, origin - SIZE, fraction),
              interpolateRow(image, origin, fraction),
              interpolateRow(image, origin + SIZE, fraction),
              interpolateRow(image, origin + 2 * SIZE, fraction),
              y - (int) y);
    }
    return result;
  }

  private static float interpolateRow(float[] image, int index, float fraction) {
    return interpolate(
        image[index - 1], image[index], image[index + 1], image[index + 2], fraction);
  }

  private static float interpolate(float a, float b, float c, float d, float t) {
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
  }

  private static float[] blur(Mat grey, double sigma, MatScope scope) {
    Mat blurred = scope.createMat();
    Imgproc.GaussianBlur(grey, blurred, new Size(), sigma);
    var values = new float[SIZE * SIZE];
    blurred.get(0, 0, values);
    return values;
  }

  /** Central differences along x, with a {@code stride} of 1, or along y. */
  private static float[] differentiate(float[] image, int stride) {
    var result = new float[image.length];
    for (int index = stride; index < image.length - stride; index++) {
      result[index] = (image[index + stride] - image[index - stride]) / 2;
    }
    return result;
  }

  private static float[] computeSecondDerivative(float[] image, int firstStride, int secondStride) {
    return selectInner(differentiate(differentiate(image, firstStride), secondStride));
  }

  private static float[] selectInner(float[] image) {
    return createField(index -> image[index]);
  }

  private static float[] createTerm(int powerOfU, int powerOfV) {
    return createField(index -> Math.pow(getU(index), powerOfU) * Math.pow(getV(index), powerOfV));
  }

  /** {@code mode} takes the distance from the face's axis, and y. */
  private static float[] createHalfMode(DoubleBinaryOperator mode, int side) {
    return createField(index -> {
      double distance = side * getU(index) * RADIUS_X;
      return distance > 0 ? mode.applyAsDouble(distance, CENTRE_Y + getV(index) * RADIUS_Y) : 0;
    });
  }

  private static float[] createField(IntToDoubleFunction valueAtPixel) {
    var field = new float[PIXELS.length];
    for (int index = 0; index < field.length; index++) {
      field[index] = (float) valueAtPixel.applyAsDouble(PIXELS[index]);
    }
    return field;
  }

  private static double getU(int pixel) {
    return (pixel % SIZE - CENTRE_X) / RADIUS_X;
  }

  private static double getV(int pixel) {
    int row = pixel / SIZE;
    return (row - CENTRE_Y) / RADIUS_Y;
  }

  private static double gaussian(double offset, double sigma) {
    return Math.exp(-offset * offset / (2 * sigma * sigma));
  }

  private static float[] multiply(float[] first, float[] second) {
    var product = new float[first.length];
    for (int index = 0; index < product.length; index++) {
      product[index] = first[index] * second[index];
    }
    return product;
  }

  private static float[] subtract(float[] first, float[] second) {
    float[] difference = first.clone();
    Vectors.addScaled(difference, -1, second);
    return difference;
  }

  private static double computeMeanSquare(float[] values) {
    return Vectors.dot(values, values) / values.length;
  }
}
