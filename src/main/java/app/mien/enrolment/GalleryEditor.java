package app.mien.enrolment;

import app.mien.error.MienException;
import app.mien.gallery.EnrolmentSample;
import app.mien.gallery.Gallery;
import app.mien.gallery.NegativeSample;
import app.mien.gallery.Person;
import app.mien.gallery.PersonRecord;
import app.mien.gallery.StoredFace;
import app.mien.identity.FaceTemplate;
import app.mien.identity.FeatureSpace;
import app.mien.identity.ReferenceFaces;
import app.mien.recognition.FeatureSpaces;
import app.mien.recognition.TrainingOptions;
import app.mien.training.PhotoSelection;
import app.mien.vision.FaceCrop;
import app.mien.vision.FeatureKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Every change to a person's photos and negative samples. It maintains one invariant: nobody has a
 * negative sample of a face that is also one of their photos. No method trains.
 */
public final class GalleryEditor {
  private final Gallery gallery;
  private final FeatureSpaces spaces;
  private final FeatureSpace space;

  public GalleryEditor(Gallery gallery, FeatureSpaces spaces) {
    this.gallery = gallery;
    this.spaces = spaces;
    space = spaces.embedding();
  }

  /** Adds faces that the user says are this person. Training never leaves them out. */
  public List<StoredFace> confirm(String name, List<EnrolmentSample> samples) {
    return addSamples(name, samples.stream().map(EnrolmentSample::asConfirmed).toList(), List.of());
  }

  /**
   * Stores {@code samples}, and returns those that were new.
   *
   * @param otherFrames further faces of the person in the same source, which are not stored
   */
  public List<StoredFace> addSamples(
      String name, List<EnrolmentSample> samples, List<FaceTemplate> otherFrames) {
    return gallery.write(() -> {
      List<StoredFace> added = gallery.faces().add(name, samples);
      gallery
          .people()
          .find(name)
          .ifPresent(person -> removeContradictedNegatives(person, otherFrames));
      return added;
    });
  }

  /** How many photos and negative samples of a {@link PersonRecord} were new. */
  public record AddedCounts(int photoCount, int negativeCount) {}

  /**
   * Stores the photos and negative samples of an archive's {@code record}, with their ids and
   * dates.
   */
  public AddedCounts addRecord(
      Person person, PersonRecord record, Function<PersonRecord.FaceRecord, byte[]> jpegReader) {
    return gallery.write(() -> {
      int photoCount = 0;
      for (PersonRecord.FaceRecord photo : record.photos()) {
        photoCount += gallery.records().add(person, photo, () -> jpegReader.apply(photo)) ? 1 : 0;
      }
      int negativeCount = 0;
      for (PersonRecord.NegativeSampleRecord sample : record.patterns()) {
        negativeCount += gallery.records().add(person, sample) ? 1 : 0;
      }
      removeContradictedNegatives(person, List.of());
      return new AddedCounts(photoCount, negativeCount);
    });
  }

  /** Records that a stored photo shows its person, so that training never leaves it out. */
  void confirmPhoto(String photoId) {
    gallery.faces().confirm(photoId);
  }

  /** Restores the invariant after photos or negative samples were added to {@code person}. */
  private void removeContradictedNegatives(Person person, List<FaceTemplate> otherFrames) {
    List<NegativeSample> negatives = gallery.negativeSamples().findByPerson(person);
    if (!negatives.isEmpty()) {
      var faces = new ArrayList<>(readTemplates(person));
      faces.addAll(otherFrames);
      removeNegatives(negatives, negative -> faces.stream().anyMatch(negative::isNearDuplicateOf));
    }
  }

  /** Records that a face is not this person. Only its feature vectors are stored. */
  public void reject(String name, FaceCrop crop) {
    float[] embedding = space.extractor().extractRefined(crop);
    TrainingOptions options = TrainingOptions.from(gallery.settings().getAll());
    float[] pixels =
        options.features() == FeatureKind.PIXELS
            ? spaces.get(options).extractor().extract(crop)
            : new float[0];
    gallery.write(() -> {
      Person person = gallery.people().getByName(name);
      if (readTemplates(person).stream()
          .anyMatch(space.createTemplate(embedding)::isNearDuplicateOf)) {
        throw new MienException(
            "That face is one of the photos of %s, which would lose its name too. Remove the photo instead."
                .formatted(person.name()));
      }
      gallery.negativeSamples().add(person, embedding, pixels, space.extractor().getVersion());
      return person;
    });
  }

  /** Gives a photo to the person with this {@code name}, who is added if new. */
  public Person movePhoto(String photoId, String name) {
    return gallery.write(() -> {
      StoredFace face = gallery.faces().getById(photoId);
      Person target = gallery.people().findOrAdd(name);
      gallery.faces().move(face, target);
      removeContradictedNegatives(target, List.of());
      return gallery.people().getByName(name);
    });
  }

  /** Merges two people. A negative sample of one that resembles the other is removed. */
  public Person merge(String from, String into) {
    return gallery.write(() -> {
      Person source = gallery.people().getByName(from);
      Person target = gallery.people().getByName(into);
      for (Person person : List.of(source, target)) {
        removeResembling(
            gallery.negativeSamples().findByPerson(person.equals(source) ? target : source),
            person);
        // The user has stated that both appearances are this person.
        PhotoSelection.of(space, gallery.faces().findEmbeddings(person))
            .appearances()
            .getFirst()
            .forEach(photo -> gallery.faces().confirm(photo.id()));
      }
      return gallery.people().merge(from, into);
    });
  }

  /**
   * Deletes a person's photos, negative samples and weights, and others' negative samples of them.
   */
  public void eraseFaceData(Person person) {
    gallery.write(() -> {
      removeResembling(gallery.negativeSamples().findAll(), person);
      gallery
          .negativeSamples()
          .findByPerson(person)
          .forEach(sample -> gallery.negativeSamples().remove(sample.id()));
      gallery.faces().findByPerson(person).forEach(face -> gallery.faces().remove(face.id()));
      gallery.scheduleVacuum();
      return person;
    });
  }

  private void removeResembling(List<NegativeSample> negatives, Person person) {
    if (!negatives.isEmpty()) {
      var reference = new ReferenceFaces(space, readTemplates(person));
      removeNegatives(negatives, reference::isPlausible);
    }
  }

  private void removeNegatives(List<NegativeSample> negatives, Predicate<FaceTemplate> condition) {
    for (NegativeSample negative : negatives) {
      if (spaces
          .getFeatures(negative, TrainingOptions.DEFAULT)
          .map(space::createTemplate)
          .filter(condition)
          .isPresent()) {
        gallery.negativeSamples().remove(negative.id());
      }
    }
  }

  /** The templates of a person's stored photos. */
  public List<FaceTemplate> readTemplates(Person person) {
    return gallery.faces().findEmbeddings(person).stream()
        .map(photo -> space.createTemplate(photo.embedding()))
        .toList();
  }
}
