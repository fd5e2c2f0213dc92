package app.mien.vision;

import java.util.List;

/** Maps a face crop to a feature vector of norm 1. Implementations are thread-safe. */
public interface FeatureExtractor {
  /** Identifies the model. Vectors of different versions are not comparable. */
  String getVersion();

  int getDimension();

  float[] extract(FaceCrop crop);

  /**
   * A less noisy version of {@code features}, which {@link #extract} returned for {@code crop}. It
   * may cost a second extraction.
   */
  float[] refine(FaceCrop crop, float[] features);

  /** The training samples that one feature vector yields: itself, and any cheap augmentations. */
  List<float[]> augment(float[] features);

  /** {@link #extract}, then {@link #refine}. */
  default float[] extractRefined(FaceCrop crop) {
    return refine(crop, extract(crop));
  }
}
