package app.mien.enrolment;

import app.mien.identity.ReferenceFaces;
import app.mien.vision.Box;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** Decides which of the people in a file is its subject. */
final class PrimaryFaceSelector {
  /** How many times more prominent than any other a face must be to be clearly the subject. */
  private static final double MIN_PROMINENCE_RATIO = 2;

  /** How far a face's score against the person's photos must exceed any other face's. */
  private static final double MIN_SCORE_LEAD = 0.1;

  private PrimaryFaceSelector() {}

  /** The one candidate who resembles {@code reference}. */
  static Optional<Candidate> selectMatching(List<Candidate> candidates, ReferenceFaces reference) {
    ToDoubleFunction<Candidate> score = candidate -> reference.score(candidate.template());
    List<Candidate> ranked =
        rank(
            candidates.stream()
                .filter(candidate -> reference.isPlausible(candidate.template()))
                .toList(),
            score);
    return ranked.size() > 1
            && score.applyAsDouble(ranked.get(0)) - score.applyAsDouble(ranked.get(1))
                <= MIN_SCORE_LEAD
        ? selectDominant(ranked)
        : ranked.stream().findFirst();
  }

  /** The one candidate who is clearly more prominent than the rest. */
  static Optional<Candidate> selectDominant(List<Candidate> candidates) {
    List<Candidate> ranked = rank(candidates, Candidate::prominence);
    return ranked.size() > 1
            && ranked.get(0).prominence() < MIN_PROMINENCE_RATIO * ranked.get(1).prominence()
        ? Optional.empty()
        : ranked.stream().findFirst();
  }

  /** A face's area, multiplied by up to 3 if the image is framed around it. */
  static double computeProminence(Box face, int width, int height) {
    double offset =
        face.centre().distanceTo(new app.mien.vision.Point(width / 2.0, height / 2.0))
            / Math.max(width, height);
    // The central one in a row of small faces gains almost nothing.
    double framing = Math.min(1, 3 * face.width() / Math.max(width, height));
    return face.area() * (1 + 2 * framing * framing * Math.exp(-offset * offset / 0.03));
  }

  private static List<Candidate> rank(List<Candidate> candidates, ToDoubleFunction<Candidate> key) {
    return candidates.stream().sorted(Comparator.comparingDouble(key).reversed()).toList();
  }
}
