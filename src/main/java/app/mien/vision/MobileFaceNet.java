package app.mien.vision;

import app.mien.math.Vectors;
import app.mien.media.BgrImage;
import java.util.List;
import org.opencv.core.Core;

/** The MobileFaceNet embedder: 192 values, with a high cosine between photos of one person. */
public record MobileFaceNet() implements FeatureExtractor {
  @Override
  public String getVersion() {
    return "mobilefacenet-1";
  }

  @Override
  public int getDimension() {
    return 192;
  }

  @Override
  public float[] extract(FaceCrop crop) {
    try (BgrImage face = crop.cropFace()) {
      return embed(face);
    }
  }

  /** Averages with the embedding of the mirrored crop. */
  @Override
  public float[] refine(FaceCrop crop, float[] features) {
    try (BgrImage face = crop.cropFace()) {
      Core.flip(face.mat(), face.mat(), 1);
      return Vectors.normalise(Vectors.sumScaled(embed(face), 1, features));
    }
  }

  @Override
  public List<float[]> augment(float[] features) {
    return List.of(features);
  }

  private static float[] embed(BgrImage face) {
    return Vectors.normalise(OnnxModel.EMBEDDER.run(face)[0]);
  }
}
