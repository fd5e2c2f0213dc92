package app.mien.ui.training;

import app.mien.gallery.Person;
import app.mien.network.NetworkChoices;
import app.mien.recognition.TrainingOptions;
import app.mien.training.HoldOutResult;
import app.mien.ui.model.GallerySnapshot;
import app.mien.ui.model.TextFormats;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Held-out results of the options in use and of the candidate options, on the same photos.
 *
 * @param people the gallery's people when it was made
 * @param candidate null if no other options were tried, or the user has decided
 */
record Comparison(List<Person> people, Trial current, @Nullable Trial candidate) {
  /** One set of options, and each person's result with them. */
  record Trial(TrainingOptions options, List<HoldOutResult> results) {
    int sum(ToIntFunction<HoldOutResult> count) {
      return results.stream().mapToInt(count).sum();
    }
  }

  /** Whether both train the same network. An unset trainer equals the default one. */
  static boolean isEquivalent(TrainingOptions first, TrainingOptions second) {
    return normalise(first).equals(normalise(second));
  }

  private static TrainingOptions normalise(TrainingOptions options) {
    NetworkChoices network = options.network();
    return options.withNetwork(
        new NetworkChoices(
            network.getTrainerOrDefault(),
            network.hidden(),
            network.rate(),
            network.goal(),
            network.maxEpochs(),
            network.seed()));
  }

  boolean isValidFor(GallerySnapshot snapshot) {
    return people.equals(snapshot.people()) && isEquivalent(current.options, snapshot.options());
  }

  List<Trial> getTrials() {
    return candidate == null ? List.of(current) : List.of(current, candidate);
  }

  /** Positive if the candidate is better. Fewer wrong names outrank more right ones. */
  int compareCandidate() {
    Trial last = getTrials().getLast();
    return Comparator.comparingInt((Trial trial) -> -trial.sum(HoldOutResult::wrong))
        .thenComparingInt(trial -> trial.sum(HoldOutResult::right))
        .compare(last, current);
  }

  String formatVerdict() {
    int photoCount = current.sum(HoldOutResult::tested);
    if (photoCount == 0) {
      return "Nobody has the two photos that a test needs.";
    }
    String method =
        "Tested on " + TextFormats.formatCount(photoCount, "photo") + " held out from training.";
    int order = compareCandidate();
    return candidate == null
        ? method
        : "The new options do "
            + (order < 0 ? "worse. " : order > 0 ? "better. " : "equally well. ")
            + method;
  }

  /** Each trial's result for each person with a miss in any trial, wrong names first. */
  List<List<HoldOutResult>> findMisses() {
    return getTrials().stream()
        .flatMap(trial -> trial.results.stream())
        .collect(
            Collectors.groupingBy(
                result -> result.person().id(), TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .filter(row -> row.stream().anyMatch(result -> result.right() < result.tested()))
        .sorted(Comparator.comparingInt(row -> -row.stream().mapToInt(HoldOutResult::wrong).sum()))
        .toList();
  }
}
