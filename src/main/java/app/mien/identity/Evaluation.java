package app.mien.identity;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How a gallery did on labelled photos. Rates are shares from 0 to 1, and NaN without photos. */
public final class Evaluation {
  private final List<Trial> known;
  private final List<Trial> strangers;
  private final Map<Path, String> unreadable;

  /**
   * One photo's result.
   *
   * @param expected who it shows; null for a stranger
   * @param identity null if no face was found, which counts as not named
   * @param score the strongest output's sum; above 0 gives a name
   */
  public record Trial(
      Path file, @Nullable String expected, @Nullable Identity identity, double score) {
    boolean isClosestCorrect() {
      return identity != null && identity.closest().filter(n -> n.equals(expected)).isPresent();
    }

    boolean isNamed() {
      return identity instanceof Identity.Known;
    }

    boolean isMistake() {
      return expected == null ? isNamed() : !(isNamed() && isClosestCorrect());
    }
  }

  /** The rates at one threshold. */
  public record Rates(double threshold, double namedRight, double strangersNamed) {}

  public Evaluation(List<Trial> trials, Map<Path, String> unreadable) {
    this.unreadable = Collections.unmodifiableMap(unreadable);
    List<Trial> ranked =
        trials.stream().sorted(Comparator.comparingDouble(t -> -t.score())).toList();
    known = ranked.stream().filter(trial -> trial.expected() != null).toList();
    strangers = ranked.stream().filter(trial -> trial.expected() == null).toList();
  }

  /** The files that were left out, each with the cause. */
  public Map<Path, String> unreadable() {
    return unreadable;
  }

  public int knownPhotos() {
    return known.size();
  }

  public int strangerPhotos() {
    return strangers.size();
  }

  public long photosWithoutFace() {
    return count(known, t -> t.identity() == null) + count(strangers, t -> t.identity() == null);
  }

  /** Known photos whose strongest output is the right person's, whether or not they were named. */
  public double rankOne() {
    return computeRate(known, Trial::isClosestCorrect);
  }

  public double namedRight() {
    return computeRate(known, trial -> !trial.isMistake());
  }

  public double namedWrong() {
    return computeRate(known, trial -> trial.isNamed() && !trial.isClosestCorrect());
  }

  public double strangersNamed() {
    return computeRate(strangers, Trial::isNamed);
  }

  /** The rates at the loosest threshold that names no more than this fraction of the strangers. */
  public Rates atStrangerRate(double rate) {
    return strangers.isEmpty()
        ? new Rates(Double.NaN, Double.NaN, Double.NaN)
        : at(
            strangers
                .get(Math.min(strangers.size() - 1, (int) (rate * strangers.size() + 1e-9)))
                .score());
  }

  /** The rates if a name needed a score above {@code threshold}. The gallery's own is 0. */
  public Rates at(double threshold) {
    return new Rates(
        threshold,
        computeRate(known, trial -> trial.score() > threshold && trial.isClosestCorrect()),
        computeRate(strangers, trial -> trial.score() > threshold));
  }

  /** Wrong names first, the most confident at the top; then the furthest missed known faces. */
  public List<Trial> worstMistakes(int maxCount) {
    var mistakes = new ArrayList<>(known);
    mistakes.addAll(strangers);
    return mistakes.stream()
        .filter(Trial::isMistake)
        .sorted(
            Comparator.comparing((Trial trial) -> !trial.isNamed())
                .thenComparingDouble(trial -> -Math.abs(trial.score())))
        .limit(maxCount)
        .toList();
  }

  private static double computeRate(List<Trial> trials, Predicate<Trial> test) {
    return (double) count(trials, test) / trials.size();
  }

  private static long count(List<Trial> trials, Predicate<Trial> test) {
    return trials.stream().filter(test).count();
  }
}
