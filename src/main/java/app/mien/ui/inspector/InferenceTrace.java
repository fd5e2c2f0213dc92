package app.mien.ui.inspector;

import app.mien.identity.Identity;
import app.mien.math.Vectors;
import app.mien.media.BgrImage;
import app.mien.media.BgraBuffer;
import app.mien.network.Layer;
import app.mien.recognition.Recogniser;
import app.mien.ui.model.FxImages;
import app.mien.ui.model.InspectedFace;
import app.mien.vision.FeatureKind;
import java.util.Arrays;
import java.util.List;
import javafx.scene.image.Image;
import org.jspecify.annotations.Nullable;

/**
 * What each stage computed for one face.
 *
 * @param grey null unless the network uses pixel features
 */
record InferenceTrace(
    InspectedFace face,
    Image crop,
    @Nullable Image grey,
    Recogniser recogniser,
    Recogniser.InferenceResult result) {
  private static final int MAX_PEOPLE = 5;

  /** One person's hidden activations and output. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record PersonActivations(String name, float[] hidden, float output) {}

  /** Runs the network, so it is not for the JavaFX thread. */
  static InferenceTrace compute(InspectedFace face, Recogniser recogniser) {
    try (BgrImage crop = face.crop().cropFace()) {
      Image grey =
          recogniser.options().features() == FeatureKind.PIXELS
              ? FxImages.of(new BgraBuffer().fillGrey(crop))
              : null;
      return new InferenceTrace(
          face, FxImages.of(crop), grey, recogniser, recogniser.classify(face.crop()));
    }
  }

  /** The activations of the hidden units that compute the impostor level. */
  float[] getSharedActivations() {
    return Arrays.copyOf(
        result.pass().hiddenOutputs(), recogniser.classifier().getSharedUnitCount());
  }

  int getHiddenUnitCount() {
    return recogniser.classifier().names().isEmpty()
        ? recogniser.classifier().getSharedUnitCount()
        : result.pass().hiddenOutputs().length;
  }

  /** The people with the strongest outputs, in the order of their bits. */
  List<PersonActivations> findStrongestPeople() {
    List<String> names = recogniser.classifier().names();
    Layer outputLayer = recogniser.classifier().network().output();
    return Arrays.stream(
            Vectors.findTopIndices(
                result.pass().outputNets(), Math.max(1, Math.min(MAX_PEOPLE, names.size()))))
        .filter(bit -> bit < names.size())
        .sorted()
        .mapToObj(bit -> {
          int firstUnit = outputLayer.getFirstInput(bit);
          float[] hidden =
              Arrays.copyOfRange(
                  result.pass().hiddenOutputs(),
                  firstUnit,
                  firstUnit + outputLayer.getWeights(bit).length);
          return new PersonActivations(names.get(bit), hidden, result.pass().outputs()[bit]);
        })
        .toList();
  }

  String formatVerdict() {
    Identity identity = result.identity();
    if (!result.decision().candidates().isEmpty()) {
      return "Too close to tell between "
          + String.join(" and ", result.decision().candidates())
          + ".";
    }
    if (identity instanceof Identity.Known) {
      return "Confidence " + identity.percent() + "%.";
    }
    return identity.closest().isPresent() ? "No output is above 0.5." : "Nobody is enrolled yet.";
  }
}
