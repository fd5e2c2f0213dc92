package app.mien.identity;

import app.mien.math.SquareResampler;
import app.mien.math.Vectors;
import app.mien.network.Layer;
import app.mien.network.Trainer;
import app.mien.network.TrainerSettings;
import app.mien.vision.FeatureExtractor;
import app.mien.vision.MobileFaceNet;
import app.mien.vision.PixelExtractor;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A feature extractor with its impostor model, thresholds and training hyperparameters. Another
 * embedder needs a {@link FeatureExtractor}, a fitted model and a factory method here. Instances
 * are thread-safe.
 */
public final class FeatureSpace {
  /** The size of the pixel features that their impostor model was fitted to. */
  public static final int FITTED_PIXEL_SIZE = 32;

  private static final int SYNTHETIC_IMPOSTOR_COUNT = 4096;

  private final FeatureExtractor extractor;
  private final Supplier<ImpostorModel> modelLoader;
  private final SimilarityThresholds thresholds;
  private final TrainingProfile profile;
  private final SquareResampler resampler;
  private volatile @Nullable ImpostorModel model;
  private @Nullable List<FaceTemplate> syntheticImpostors;
  private @Nullable Layer sharedUnits;

  private FeatureSpace(
      FeatureExtractor extractor,
      Supplier<ImpostorModel> modelLoader,
      SimilarityThresholds thresholds,
      TrainingProfile profile,
      SquareResampler resampler) {
    this.extractor = extractor;
    this.modelLoader = modelLoader;
    this.thresholds = thresholds;
    this.profile = profile;
    this.resampler = resampler;
  }

  /** MobileFaceNet embeddings. docs/accuracy.md gives the error rates at these thresholds. */
  public static FeatureSpace createEmbeddingSpace() {
    return new FeatureSpace(
        new MobileFaceNet(),
        () -> ImpostorModel.load("embedding"),
        new SimilarityThresholds(-0.12f, -0.03f, 0.138f, 0.2f, 0.28f, 0.04f),
        new TrainingProfile(
            0,
            false,
            new TrainingProfile.SelfSimilarityTerm(0.35f, 0.87f, -0.025f, 0.005f),
            0,
            Map.of(
                Trainer.BATCH, new TrainerSettings(0.002, 0.01, 20, 1),
                Trainer.ONLINE, new TrainerSettings(0.005, 0.01, 20, 1),
                Trainer.LM, new TrainerSettings(1, 0.01, 10, 1))),
        new SquareResampler(1, 1));
  }

  /** Pixel features of {@code size} pixels a side. */
  public static FeatureSpace createPixelSpace(int size) {
    // A very small image has so few dimensions that impostors reach higher scores.
    float match = size < FITTED_PIXEL_SIZE / 2 ? 0.01f : -0.015f;
    return new FeatureSpace(
        new PixelExtractor(size),
        () -> ImpostorModel.load("pixels"),
        new SimilarityThresholds(-0.2f, -0.1f, match, 0.4f, 0.5f, 0.1f),
        new TrainingProfile(
            -1,
            true,
            new TrainingProfile.SelfSimilarityTerm(0.45f, 0.4f, 0, 1),
            0.025f,
            Map.of(
                Trainer.BATCH, new TrainerSettings(0.0002, 0.01, 20, 1),
                Trainer.ONLINE, new TrainerSettings(0.005, 0.01, 20, 1),
                Trainer.LM, new TrainerSettings(1, 0.01, 10, 1))),
        new SquareResampler(size, FITTED_PIXEL_SIZE));
  }

  /** This space with another impostor model, for ablation. */
  FeatureSpace withModel(ImpostorModel replacement) {
    return new FeatureSpace(extractor, () -> replacement, thresholds, profile, resampler);
  }

  public FeatureExtractor extractor() {
    return extractor;
  }

  public SimilarityThresholds thresholds() {
    return thresholds;
  }

  public TrainingProfile profile() {
    return profile;
  }

  /** Loaded on first use, because many commands compare no faces. A race only loads it twice. */
  ImpostorModel getModel() {
    ImpostorModel loaded = model;
    if (loaded == null) {
      loaded = modelLoader.get();
      model = loaded;
    }
    return loaded;
  }

  public FaceTemplate createTemplate(float[] features) {
    float[] vector = whiten(features);
    return new FaceTemplate(vector, getModel().computeLevel(vector));
  }

  /** The normalised mean of one or more templates. */
  public FaceTemplate computeCentroid(List<FaceTemplate> templates) {
    return createCentroid(Vectors.mean(templates.stream().map(FaceTemplate::vector).toList()));
  }

  /** The template in the direction of {@code mean}, a mean of template vectors. */
  public FaceTemplate createCentroid(float[] mean) {
    float[] vector = Vectors.normalise(mean);
    return new FaceTemplate(vector, getModel().computeLevel(vector));
  }

  float[] whiten(float[] features) {
    return getModel().whitening().apply(resampler.apply(features));
  }

  /**
   * The layer that gives, on features, the activations that {@code layer} gives on whitened ones.
   */
  Layer foldWhitening(Layer layer) {
    Whitening whitening = getModel().whitening();
    float[][] weights = new float[layer.getUnitCount()][];
    float[] biases = new float[weights.length];
    for (int unit = 0; unit < weights.length; unit++) {
      float[] folded = whitening.applyLinearPart(layer.getWeights(unit));
      weights[unit] = resampler.transpose().apply(folded);
      biases[unit] = layer.getBias(unit) - Vectors.dot(folded, whitening.mean());
    }
    return new Layer(weights, biases);
  }

  /** The hidden units that compute the impostor level from features. */
  synchronized Layer getSharedUnits() {
    if (sharedUnits == null) {
      sharedUnits = foldWhitening(getModel().levelNetwork().hidden());
    }
    return sharedUnits;
  }

  synchronized List<FaceTemplate> getSyntheticImpostors() {
    if (syntheticImpostors == null) {
      syntheticImpostors =
          IntStream.range(0, SYNTHETIC_IMPOSTOR_COUNT)
              .parallel()
              .mapToObj(getModel()::sampleImpostor)
              .toList();
    }
    return syntheticImpostors;
  }
}
