package app.mien.identity;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The known faces of one person, against which other faces are checked without a network. */
public final class ReferenceFaces {
  private final FeatureSpace space;
  private final List<FaceTemplate> faces;
  private final @Nullable FaceTemplate centroid;

  public ReferenceFaces(FeatureSpace space, List<FaceTemplate> faces) {
    this.space = space;
    this.faces = List.copyOf(faces);
    centroid = faces.isEmpty() ? null : space.computeCentroid(faces);
  }

  /** The score against the centroid; negative infinity if there are no faces. */
  public float score(FaceTemplate probe) {
    return centroid == null ? Float.NEGATIVE_INFINITY : centroid.score(probe);
  }

  /** False if {@code probe} clearly shows someone else, or there are no faces. */
  public boolean isPlausible(FaceTemplate probe) {
    return score(probe) > space.thresholds().plausible()
        || faces.stream().anyMatch(face -> face.score(probe) > space.thresholds().match());
  }
}
