package app.mien.recognition;

import app.mien.gallery.NegativeSample;
import app.mien.identity.FeatureSpace;
import app.mien.math.SquareResampler;
import app.mien.math.Vectors;
import app.mien.vision.FeatureKind;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The embedding space, which all comparisons outside the network use, and each network's space. */
public final class FeatureSpaces {
  private final FeatureSpace embedding;
  private final Map<Integer, FeatureSpace> pixelSpaces = new ConcurrentHashMap<>();

  public FeatureSpaces(FeatureSpace embedding) {
    this.embedding = embedding;
  }

  public FeatureSpace embedding() {
    return embedding;
  }

  /** The space of a network trained with {@code options}. */
  public FeatureSpace get(TrainingOptions options) {
    return options.features() == FeatureKind.PIXELS
        ? pixelSpaces.computeIfAbsent(options.size(), FeatureSpace::createPixelSpace)
        : embedding;
  }

  /** A negative sample's features for such a network; empty if it is inactive there. */
  public Optional<float[]> getFeatures(NegativeSample sample, TrainingOptions options) {
    if (options.features() == FeatureKind.EMBEDDING) {
      return Optional.of(sample.embedding())
          .filter(_ -> sample.embedder().equals(embedding.extractor().getVersion()));
    }
    int size = (int) Math.sqrt(sample.pixels().length);
    return size == 0 || size * size != sample.pixels().length
        ? Optional.empty()
        : Optional.of(
            Vectors.normalise(new SquareResampler(size, options.size()).apply(sample.pixels())));
  }
}
