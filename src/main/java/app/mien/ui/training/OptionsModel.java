package app.mien.ui.training;

import app.mien.error.MienException;
import app.mien.identity.Strictness;
import app.mien.network.NetworkChoices;
import app.mien.network.Trainer;
import app.mien.recognition.TrainingOptions;
import app.mien.ui.model.GalleryModel;
import app.mien.vision.FeatureKind;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The training options as typed. An empty field selects the default. */
final class OptionsModel {
  final ObjectProperty<FeatureKind> features = new SimpleObjectProperty<>(FeatureKind.EMBEDDING);
  final ObjectProperty<Trainer> trainer = new SimpleObjectProperty<>(Trainer.BATCH);
  final ObjectProperty<Strictness> strictness = new SimpleObjectProperty<>(Strictness.NORMAL);
  final StringProperty size = new SimpleStringProperty("");
  final StringProperty hiddenUnits = new SimpleStringProperty("");
  final StringProperty rate = new SimpleStringProperty("");
  final StringProperty goal = new SimpleStringProperty("");
  final StringProperty maxEpochs = new SimpleStringProperty("");

  // What each field means when it is empty, for these features and this trainer.
  final StringProperty defaultRate = new SimpleStringProperty("");
  final StringProperty defaultGoal = new SimpleStringProperty("");
  final StringProperty defaultMaxEpochs = new SimpleStringProperty("");

  private final GalleryModel gallery;
  private @Nullable Long seed;

  OptionsModel(GalleryModel gallery) {
    this.gallery = gallery;
    features.subscribe((_, _) -> resetTrainerSettings());
    trainer.subscribe(_ -> resetTrainerSettings());
  }

  void setOptions(TrainingOptions options) {
    NetworkChoices network = options.network();
    features.set(options.features());
    trainer.set(network.getTrainerOrDefault());
    strictness.set(options.strictness());
    size.set(options.size() == TrainingOptions.DEFAULT.size() ? "" : formatNumber(options.size()));
    hiddenUnits.set(formatNumber(network.hidden()));
    rate.set(formatNumber(network.rate()));
    goal.set(formatNumber(network.goal()));
    maxEpochs.set(formatNumber(network.maxEpochs()));
    seed = network.seed();
  }

  /** Throws a {@link MienException} that names the field if a value is invalid. */
  TrainingOptions parseOptions() {
    return new TrainingOptions(
        features.get(),
        Objects.requireNonNullElse(
            parseInteger(size, "Pixels a side"), TrainingOptions.DEFAULT.size()),
        strictness.get(),
        new NetworkChoices(
            trainer.get(),
            parseInteger(hiddenUnits, "Hidden units"),
            parseDecimal(rate, "The learning rate"),
            parseDecimal(goal, "The error goal"),
            parseInteger(maxEpochs, "Most epochs"),
            seed));
  }

  /** A rate that suits one trainer or feature kind diverges with another. */
  private void resetTrainerSettings() {
    List.of(rate, goal, maxEpochs).forEach(field -> field.set(""));
    TrainingOptions method = getMethod();
    gallery.read(
        mien -> mien.training().resolveSettings(method),
        settings -> {
          if (method.equals(getMethod())) {
            defaultRate.set(
                trainer.get() == Trainer.LM ? "not used" : formatNumber(settings.rate()));
            defaultGoal.set(formatNumber(settings.goal()));
            defaultMaxEpochs.set(formatNumber(settings.maxEpochs()));
          }
        },
        // GalleryModel.failure reports a gallery that cannot be opened.
        _ -> {});
  }

  private TrainingOptions getMethod() {
    return TrainingOptions.DEFAULT
        .withFeatures(features.get())
        .withNetwork(new NetworkChoices(trainer.get(), null, null, null, null, null));
  }

  private static @Nullable Integer parseInteger(StringProperty field, String name) {
    return parseNumber(field, Integer::valueOf, name + " must be a whole number.");
  }

  private static @Nullable Double parseDecimal(StringProperty field, String name) {
    return parseNumber(
        field,
        text -> Double.valueOf(text.replace(',', '.')),
        name + " must be a number, such as 0.01.");
  }

  private static <N> @Nullable N parseNumber(
      StringProperty field, Function<String, N> parser, String message) {
    try {
      return field.get().isBlank() ? null : parser.apply(field.get().strip());
    } catch (NumberFormatException e) {
      throw new MienException(message, e);
    }
  }

  private static String formatNumber(@Nullable Number number) {
    return number == null
        ? ""
        : new java.math.BigDecimal(number.toString()).stripTrailingZeros().toPlainString();
  }
}
