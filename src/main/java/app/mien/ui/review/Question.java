package app.mien.ui.review;

import app.mien.gallery.Person;
import app.mien.identity.Identity;
import app.mien.live.RecentFaceClusterer;
import app.mien.recognition.LabelAuditReport;
import app.mien.ui.model.GallerySnapshot;
import java.util.List;
import java.util.Optional;

/** One card of the Review screen. */
sealed interface Question {
  /** Equal while the card asks the same thing, so that it stays as it is under the pointer. */
  Object getKey();

  default boolean needsAnswer() {
    return true;
  }

  /**
   * Faces that were seen recently.
   *
   * @param suggestion the person whom the network named, or nearly named
   */
  record RecentFaces(RecentFaceClusterer.IdentifiedCluster cluster, Optional<Person> suggestion)
      implements Question {
    /** An unknown face with at least this confidence is a near miss. */
    private static final double MIN_SUGGESTED_CONFIDENCE = 0.1;

    /** A name with at least this confidence needs no answer. */
    private static final double MIN_CERTAIN_CONFIDENCE = 0.9;

    static RecentFaces of(RecentFaceClusterer.IdentifiedCluster cluster, GallerySnapshot snapshot) {
      Identity identity = cluster.identity();
      return new RecentFaces(
          cluster,
          identity
              .closest()
              .filter(_ -> identity.confidence() >= MIN_SUGGESTED_CONFIDENCE)
              .flatMap(snapshot::find));
    }

    @Override
    public Object getKey() {
      return List.of(cluster.id(), suggestion.map(Person::name), needsAnswer());
    }

    @Override
    public boolean needsAnswer() {
      return cluster.identity().confidence() < MIN_CERTAIN_CONFIDENCE;
    }
  }

  /** An enrolled photo that seems to show someone else. */
  record SuspectPhoto(LabelAuditReport.OutlierSample outlier) implements Question {
    @Override
    public Object getKey() {
      return this;
    }
  }

  /** Two names that seem to be one person. */
  record LookAlikes(Person first, Person second) implements Question {
    @Override
    public Object getKey() {
      return this;
    }
  }
}
