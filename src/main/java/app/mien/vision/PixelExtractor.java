package app.mien.vision;

import app.mien.math.Vectors;
import app.mien.media.BgrImage;
import app.mien.media.MatScope;
import java.util.List;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/**
 * The classic features: the face in greyscale, downsampled to {@code size} pixels a side, with
 * local brightness and contrast normalised. The vector is row-major and has mean 0.
 */
public record PixelExtractor(int size) implements FeatureExtractor {
  /** The Gaussian sigma of the local normalisation, as a fraction of the face's width. */
  private static final double NORMALISATION_SIGMA = 0.08;

  @Override
  public String getVersion() {
    return "pixels-1";
  }

  @Override
  public int getDimension() {
    return size * size;
  }

  @Override
  public float[] extract(FaceCrop crop) {
    try (BgrImage face = crop.cropFace();
        var scope = new MatScope()) {
      Mat grey = scope.createMat();
      Imgproc.cvtColor(face.mat(), grey, Imgproc.COLOR_BGR2GRAY);
      grey.convertTo(grey, CvType.CV_32F);
      Mat detail = scope.createMat();
      Imgproc.resize(grey, detail, new Size(size, size), 0, 0, Imgproc.INTER_AREA);

      double sigma = NORMALISATION_SIGMA * size;
      Mat local = scope.createMat();
      Imgproc.GaussianBlur(detail, local, new Size(), sigma, sigma, Core.BORDER_REFLECT);
      Core.subtract(detail, local, detail);
      Core.multiply(detail, detail, local);
      Imgproc.GaussianBlur(local, local, new Size(), sigma, sigma, Core.BORDER_REFLECT);
      Core.sqrt(local, local);
      // Adding half the mean contrast limits the amplification of noise on smooth skin.
      Core.add(local, new Scalar(0.5 * Core.mean(local).val[0] + 1e-3), local);
      Core.divide(detail, local, detail);
      Core.subtract(detail, Core.mean(detail), detail);

      float[] values = new float[size * size];
      detail.get(0, 0, values);
      return Vectors.normalise(values);
    }
  }

  @Override
  public float[] refine(FaceCrop crop, float[] features) {
    return features;
  }

  /** The image and its mirror image. */
  @Override
  public List<float[]> augment(float[] features) {
    float[] mirrored = new float[features.length];
    for (int rowStart = 0; rowStart < features.length; rowStart += size) {
      for (int x = 0; x < size; x++) {
        mirrored[rowStart + x] = features[rowStart + size - 1 - x];
      }
    }
    return List.of(features, mirrored);
  }
}
