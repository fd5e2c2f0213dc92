package app.mien.enrolment;

import app.mien.identity.FaceTemplate;
import app.mien.identity.FeatureSpace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Selects the best and most varied of many faces of one person. */
public final class SampleSelector {
  public static final int MAX_SAMPLES = 8;

  /** A face's weight must be at least this fraction of the best face's. */
  private static final double MIN_WEIGHT_RATIO = 0.6;

  private SampleSelector() {}

  /**
   * The most typical good face, then repeatedly the good face least like those already selected.
   *
   * @param weight a face's quality, from 0 to 1
   */
  public static <T> List<T> select(
      FeatureSpace space,
      List<T> faces,
      Function<T, FaceTemplate> template,
      ToDoubleFunction<T> weight) {
    FaceTemplate centroid = space.computeCentroid(faces.stream().map(template).toList());
    T best =
        Collections.max(
            faces,
            Comparator.comparingDouble(
                face -> weight.applyAsDouble(face) * (0.5 + template.apply(face).score(centroid))));
    // A face far from the centroid is occluded, turned away, or someone else's.
    var remaining = new ArrayList<>(faces);
    remaining.removeIf(face ->
        weight.applyAsDouble(face) < MIN_WEIGHT_RATIO * weight.applyAsDouble(best)
            || template.apply(face).score(centroid) < space.thresholds().duplicate());
    var selected = new ArrayList<>(List.of(best));
    while (selected.size() < MAX_SAMPLES) {
      FaceTemplate last = template.apply(selected.getLast());
      remaining.removeIf(face -> template.apply(face).isNearDuplicateOf(last));
      if (remaining.isEmpty()) {
        break;
      }
      selected.add(
          Collections.min(
              remaining,
              Comparator.comparingDouble(face ->
                  selected.stream()
                      .mapToDouble(other -> template.apply(face).score(template.apply(other)))
                      .max()
                      .orElseThrow())));
    }
    return selected;
  }
}
