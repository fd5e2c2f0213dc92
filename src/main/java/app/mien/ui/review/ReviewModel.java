package app.mien.ui.review;

import app.mien.Mien;
import app.mien.live.RecentFaceClusterer;
import app.mien.recognition.LabelAuditReport;
import app.mien.ui.model.GalleryModel;
import app.mien.ui.model.GallerySnapshot;
import app.mien.ui.model.PersonEdits;
import app.mien.vision.FaceCrop;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The Review screen's questions: about recent faces, suspect photos and look-alikes. */
final class ReviewModel {
  /** Further findings of the label audit appear as these are answered. */
  private static final int MAX_AUDIT_QUESTIONS = 24;

  /** Doubtful names, then the audit's findings, then unknown faces, then certain names. */
  final ObservableList<Question> questions = FXCollections.observableArrayList();

  private final GalleryModel gallery;
  private final Supplier<RecentFaceClusterer> recentFaces;
  private final SequencedMap<Long, Question.RecentFaces> clusters = new LinkedHashMap<>();
  private final Set<Question> dismissed = new HashSet<>();
  private List<Question> findings = List.of();
  private @Nullable GallerySnapshot auditedSnapshot;
  private boolean refreshing;

  /** Incremented when a question is removed, so that an earlier read cannot restore it. */
  private int generation;

  private record Result(
      List<RecentFaceClusterer.IdentifiedCluster> clusters, Optional<LabelAuditReport> audit) {}

  ReviewModel(GalleryModel gallery, Supplier<RecentFaceClusterer> recentFaces) {
    this.gallery = gallery;
    this.recentFaces = recentFaces;
    gallery.addErasureListener(() -> {
      dismissed.clear();
      reset();
    });
  }

  /** Removes all questions until the next {@link #refresh}. */
  void reset() {
    generation++;
    clusters.clear();
    findings = List.of();
    auditedSnapshot = null;
    publish();
  }

  /** Identifies the recent faces again, and audits the labels if the gallery has changed. */
  void refresh() {
    if (refreshing) {
      return;
    }
    refreshing = true;
    int startGeneration = generation;
    GallerySnapshot snapshot = gallery.snapshot().get();
    boolean needsAudit = snapshot.isTrained() && !snapshot.equals(auditedSnapshot);
    RecentFaceClusterer clusterer = recentFaces.get();
    gallery.read(
        mien ->
            new Result(
                clusterer.identifyClusters(gallery.getRecogniser()),
                needsAudit ? Optional.of(mien.training().auditLabels()) : Optional.empty()),
        result -> {
          refreshing = false;
          if (generation == startGeneration) {
            result.audit.ifPresent(audit -> setFindings(audit, snapshot));
            setClusters(result.clusters, snapshot);
          }
        },
        // GalleryModel.failure reports a gallery that cannot be read.
        _ -> refreshing = false);
  }

  private void setFindings(LabelAuditReport audit, GallerySnapshot snapshot) {
    auditedSnapshot = snapshot;
    findings =
        Stream.<Question>concat(
                audit.outliers().stream().map(Question.SuspectPhoto::new),
                audit.duplicates().stream()
                    .map(pair -> new Question.LookAlikes(pair.first(), pair.second())))
            .toList();
  }

  private void setClusters(
      List<RecentFaceClusterer.IdentifiedCluster> latest, GallerySnapshot snapshot) {
    clusters
        .keySet()
        .retainAll(latest.stream().map(RecentFaceClusterer.IdentifiedCluster::id).toList());
    for (RecentFaceClusterer.IdentifiedCluster cluster : latest) {
      clusters.merge(
          cluster.id(),
          Question.RecentFaces.of(cluster, snapshot),
          (shown, next) -> shown.getKey().equals(next.getKey()) ? shown : next);
    }
    publish();
  }

  private void publish() {
    List<Question> next =
        Stream.concat(
                clusters.values().stream(),
                findings.stream()
                    .filter(finding -> !dismissed.contains(finding))
                    .limit(MAX_AUDIT_QUESTIONS))
            .sorted(Comparator.comparingInt(ReviewModel::getRank))
            .toList();
    if (!next.equals(questions)) {
      questions.setAll(next);
    }
  }

  private static int getRank(Question question) {
    return switch (question) {
      case Question.RecentFaces recent when !recent.needsAnswer() -> 3;
      case Question.RecentFaces recent -> recent.suggestion().isPresent() ? 0 : 2;
      default -> 1;
    };
  }

  /** Removes a question unanswered. An audit's finding returns when the window is next opened. */
  void dismiss(Question question) {
    generation++;
    if (question instanceof Question.RecentFaces recent) {
      recentFaces.get().remove(recent.cluster().id());
      clusters.remove(recent.cluster().id());
    } else {
      dismissed.add(question);
    }
    publish();
  }

  /** Puts the faces of an answered question back, after that answer was undone. */
  void restore(Question.RecentFaces question) {
    RecentFaceClusterer clusterer = recentFaces.get();
    gallery.read(
        _ -> {
          question.cluster().faces().forEach(clusterer::add);
          return question;
        },
        _ -> refresh());
  }

  /** Adds {@code faces}, which are some of the question's, to the suggested person. */
  void confirm(Question.RecentFaces question, List<FaceCrop> faces) {
    String name = question.suggestion().orElseThrow().name();
    gallery.change(
        new PersonEdits(gallery.undo()).confirmFaces(name, faces, () -> restore(question)),
        _ -> dismiss(question));
  }

  /** Makes the {@code change} that answers one of the audit's questions. */
  <T> void answer(Question question, Function<Mien, T> change) {
    gallery.change(
        change,
        _ -> {
          generation++;
          findings = findings.stream().filter(finding -> !finding.equals(question)).toList();
          publish();
        });
  }

  void clearRecentFaces() {
    recentFaces.get().clear();
    generation++;
    setClusters(List.of(), gallery.snapshot().get());
  }
}
