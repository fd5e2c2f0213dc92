package app.mien.recognition;

import app.mien.error.MienException;
import app.mien.gallery.SettingsRepository;
import app.mien.identity.Strictness;
import app.mien.network.NetworkChoices;
import app.mien.network.Trainer;
import app.mien.vision.FeatureKind;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a gallery is trained. The gallery stores them.
 *
 * @param size pixels a side, for pixel features
 */
public record TrainingOptions(
    FeatureKind features, int size, Strictness strictness, NetworkChoices network) {
  public static final int MIN_SIZE = 8;
  public static final int MAX_SIZE = 112;
  public static final TrainingOptions DEFAULT =
      new TrainingOptions(FeatureKind.EMBEDDING, 32, Strictness.NORMAL, NetworkChoices.NONE);

  public TrainingOptions {
    if (size < MIN_SIZE || size > MAX_SIZE) {
      throw new MienException(
          "The size must be from %d to %d pixels a side.".formatted(MIN_SIZE, MAX_SIZE));
    }
  }

  public TrainingOptions withFeatures(FeatureKind kind) {
    return new TrainingOptions(kind, size, strictness, network);
  }

  public TrainingOptions withStrictness(Strictness level) {
    return new TrainingOptions(features, size, level, network);
  }

  public TrainingOptions withNetwork(NetworkChoices choices) {
    return new TrainingOptions(features, size, strictness, choices);
  }

  /** The options in a gallery's settings. */
  public static TrainingOptions from(Map<String, String> settings) {
    FeatureKind features = read(settings, "features", s -> FeatureKind.valueOf(toUpperCase(s)));
    Integer size = read(settings, "size", Integer::valueOf);
    Strictness strictness = read(settings, "strictness", s -> Strictness.valueOf(toUpperCase(s)));
    return new TrainingOptions(
        features == null ? DEFAULT.features : features,
        size == null ? DEFAULT.size : size,
        strictness == null ? DEFAULT.strictness : strictness,
        new NetworkChoices(
            read(settings, "trainer", s -> Trainer.valueOf(toUpperCase(s))),
            read(settings, "hidden", Integer::valueOf),
            read(settings, "rate", Double::valueOf),
            read(settings, "goal", Double::valueOf),
            read(settings, "max-epochs", Integer::valueOf),
            read(settings, "seed", Long::valueOf)));
  }

  private static <T> @Nullable T read(
      Map<String, String> settings, String key, Function<String, T> parse) {
    String text = settings.get("training." + key);
    try {
      return text == null ? null : parse.apply(text);
    } catch (IllegalArgumentException e) {
      throw new MienException("The training setting " + key + " cannot be \"" + text + "\".", e);
    }
  }

  private static String toUpperCase(String text) {
    return text.toUpperCase(Locale.ROOT);
  }

  public void storeIn(SettingsRepository settings) {
    settings.put("training.features", features);
    settings.put("training.size", size);
    settings.put("training.strictness", strictness);
    settings.put("training.trainer", network.trainer());
    settings.put("training.hidden", network.hidden());
    settings.put("training.rate", network.rate());
    settings.put("training.goal", network.goal());
    settings.put("training.max-epochs", network.maxEpochs());
    settings.put("training.seed", network.seed());
  }
}
