package app.mien.training;

import app.mien.gallery.Gallery;
import app.mien.gallery.Person;
import app.mien.recognition.FeatureSpaces;
import app.mien.recognition.LabelAuditReport;
import app.mien.recognition.TrainingOptions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/** Finds probable labelling errors, by comparing embeddings. */
record LabelAuditor(Gallery gallery, FeatureSpaces spaces) {
  /** Audits everyone. {@code stored} are networks on embeddings, which only speed it up. */
  LabelAuditReport auditAll(Map<Long, VersionedNetworkStore.Entry> stored) {
    var set = new TrainingSet(new SubjectLoader(gallery, spaces, TrainingOptions.DEFAULT), stored);
    return audit(set, set.getIndices());
  }

  /** Audits the people at {@code indices}. {@code set} must be in the embedding space. */
  LabelAuditReport audit(TrainingSet set, Collection<Integer> indices) {
    var outliers = new ArrayList<LabelAuditReport.OutlierSample>();
    var duplicates = new LinkedHashSet<LabelAuditReport.DuplicateIdentity>();
    IntFunction<Optional<Person>> findPerson =
        index -> gallery.people().find(set.getPersonId(index));
    for (int index : indices) {
      if (set.getSummary(index).statistics().outlierCount() > 0) {
        findPerson.apply(index).map(this::findOutliers).ifPresent(outliers::addAll);
      }
      for (int other : set.getPlan().findDuplicates(index)) {
        findPerson
            .apply(Math.min(index, other))
            .flatMap(first ->
                findPerson
                    .apply(Math.max(index, other))
                    .map(second -> new LabelAuditReport.DuplicateIdentity(first, second)))
            .ifPresent(duplicates::add);
      }
    }
    return new LabelAuditReport(outliers, List.copyOf(duplicates));
  }

  private List<LabelAuditReport.OutlierSample> findOutliers(Person person) {
    PhotoSelection selection =
        PhotoSelection.of(spaces.embedding(), gallery.faces().findEmbeddings(person));
    return selection.outliers().stream()
        .map(photo ->
            new LabelAuditReport.OutlierSample(person, photo.id(), selection.excludesOutliers()))
        .toList();
  }
}
