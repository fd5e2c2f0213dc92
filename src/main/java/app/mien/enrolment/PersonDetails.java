package app.mien.enrolment;

import app.mien.gallery.Gallery;
import app.mien.gallery.Person;
import app.mien.gallery.StoredEmbedding;
import app.mien.recognition.FeatureSpaces;
import app.mien.recognition.TrainingOptions;
import app.mien.training.PhotoSelection;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A person's photos and negative samples, with whether training uses each. */
public record PersonDetails(List<Item> photos, List<Item> negativeSamples) {
  /**
   * One photo or negative sample.
   *
   * @param active false for a photo that is left out, and for a negative sample of other features
   * @param outlier whether it is an unconfirmed photo that seems to show someone else
   */
  public record Item(String id, Instant added, boolean active, boolean outlier) {}

  static PersonDetails read(Gallery gallery, FeatureSpaces spaces, Person person) {
    return gallery.read(() -> {
      PhotoSelection selection =
          PhotoSelection.of(spaces.embedding(), gallery.faces().findEmbeddings(person));
      Set<String> outlierIds =
          selection.outliers().stream().map(StoredEmbedding::id).collect(Collectors.toSet());
      TrainingOptions options = TrainingOptions.from(gallery.settings().getAll());
      return new PersonDetails(
          gallery.faces().findByPerson(person).stream()
              .map(face ->
                  new Item(
                      face.id(),
                      face.added(),
                      !(selection.excludesOutliers() && outlierIds.contains(face.id())),
                      outlierIds.contains(face.id())))
              .toList(),
          gallery.negativeSamples().findByPerson(person).stream()
              .map(sample ->
                  new Item(
                      sample.id(),
                      sample.added(),
                      spaces.getFeatures(sample, options).isPresent(),
                      false))
              .toList());
    });
  }
}
