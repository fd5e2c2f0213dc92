package app.mien.enrolment;

import app.mien.gallery.EnrolmentSample;
import app.mien.gallery.Gallery;
import app.mien.gallery.Person;
import app.mien.gallery.StoredEmbedding;
import app.mien.identity.FaceTemplate;
import app.mien.identity.FeatureSpace;
import app.mien.identity.ReferenceFaces;
import app.mien.math.Vectors;
import app.mien.vision.FaceCrop;
import app.mien.vision.FaceQuality;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** The checks on faces that the user has pointed at and named. */
public final class EnrolmentConflicts {
  private EnrolmentConflicts() {}

  /** A sentence for each objection to storing {@code samples} under {@code name}; empty if none. */
  public static List<String> find(
      Gallery gallery, FeatureSpace space, String name, List<EnrolmentSample> samples) {
    FaceTemplate face =
        computeCentroid(space, samples.stream().map(EnrolmentSample::embedding).toList());
    Map<Long, List<float[]>> embeddings =
        gallery.faces().findEmbeddings().stream()
            .collect(
                Collectors.groupingBy(
                    StoredEmbedding::person,
                    Collectors.mapping(StoredEmbedding::embedding, Collectors.toList())));
    Optional<Person> named =
        gallery.people().find(name).filter(person -> embeddings.containsKey(person.id()));
    Optional<Person> other =
        embeddings.entrySet().stream()
            .map(entry ->
                Map.entry(entry.getKey(), computeCentroid(space, entry.getValue()).score(face)))
            .filter(entry -> entry.getValue() > space.thresholds().duplicate())
            .max(Map.Entry.comparingByValue())
            .flatMap(entry -> gallery.people().find(entry.getKey()))
            .filter(person -> named.filter(own -> own.id() == person.id()).isEmpty());
    var warnings = new ArrayList<String>();
    other.ifPresent(
        person -> warnings.add("This face is enrolled already, as " + person.name() + "."));
    named
        .filter(person ->
            other.isPresent()
                || !new ReferenceFaces(
                        space,
                        Objects.requireNonNull(embeddings.get(person.id())).stream()
                            .map(space::createTemplate)
                            .toList())
                    .isPlausible(face))
        .ifPresent(
            person -> warnings.add(person.name() + " is enrolled already, with another face."));
    List<Optional<FaceQuality.Defect>> defects =
        samples.stream()
            .map(sample ->
                FaceQuality.of(FaceCrop.fromJpeg(sample.jpeg(), sample.sourceSize())).findDefect())
            .toList();
    if (defects.stream().allMatch(Optional::isPresent)) {
      warnings.add(
          "The face is too " + defects.getFirst().orElseThrow() + " to identify anyone by.");
    }
    return warnings;
  }

  /** Whitening is affine, so only the mean of {@code embeddings} needs a template. */
  private static FaceTemplate computeCentroid(FeatureSpace space, List<float[]> embeddings) {
    return space.computeCentroid(List.of(space.createTemplate(Vectors.mean(embeddings))));
  }
}
