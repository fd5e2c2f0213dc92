package app.mien.ui.model;

import static app.mien.ui.model.TextFormats.formatName;

import app.mien.Mien;
import app.mien.gallery.EnrolmentSample;
import app.mien.gallery.Person;
import app.mien.gallery.StoredFace;
import app.mien.vision.FaceCrop;
import java.util.List;
import java.util.function.Function;

/** The reversible changes to people and their faces, for {@link GalleryModel#change}. */
public record PersonEdits(UndoModel undo) {
  public Function<Mien, Person> rename(Person person, String name) {
    return undo.record(
        mien -> mien.rename(person.name(), name),
        renamed ->
            "Renamed " + formatName(person.name()) + " to " + formatName(renamed.name()) + ".");
  }

  public Function<Mien, Person> merge(Person person, String targetName) {
    return undo.record(
        mien -> mien.merge(person.name(), targetName),
        target ->
            "Merged " + formatName(person.name()) + " into " + formatName(target.name()) + ".");
  }

  public Function<Mien, StoredFace> removePhoto(Person person, String photoId) {
    return undo.record(
        mien -> mien.faces().removePhoto(photoId),
        _ -> "Removed a photo of " + formatName(person.name()) + ".");
  }

  public Function<Mien, StoredFace> confirmPhoto(Person person, String photoId) {
    return undo.record(
        mien -> mien.faces().confirmPhoto(photoId),
        _ -> "That photo now counts for " + formatName(person.name()) + ".");
  }

  public Function<Mien, Person> movePhoto(String photoId, String targetName) {
    return undo.record(
        mien -> mien.faces().movePhoto(photoId, targetName),
        target -> "Gave the photo to " + formatName(target.name()) + ".");
  }

  public Function<Mien, Boolean> removeNegativeSample(String id) {
    return undo.record(
        mien -> mien.faces().removeNegativeSample(id), _ -> "Took back “not this person”.");
  }

  /** Stores {@code samples} under {@code name}, which may be new, and returns how many were new. */
  public Function<Mien, Integer> addSamples(
      String name, List<EnrolmentSample> samples, Runnable onUndone) {
    return undo.record(
        mien -> mien.enrolment().confirm(name, samples).size(),
        count -> TextFormats.formatAddedPhotos(count, name),
        onUndone);
  }

  /** As {@link #addSamples}, but fails if the person has been forgotten or renamed meanwhile. */
  public Function<Mien, Integer> confirmFaces(
      String name, List<FaceCrop> faces, Runnable onUndone) {
    return mien ->
        addSamples(
                mien.faces().getPerson(name).name(),
                faces.stream().map(mien.enrolment()::createSample).toList(),
                onUndone)
            .apply(mien);
  }

  /** Records that {@code faces} are not this person: all of them, or on any error none. */
  public Function<Mien, String> rejectFaces(String name, List<FaceCrop> faces) {
    return undo.record(
        mien ->
            mien.write(() -> {
              faces.forEach(face -> mien.enrolment().reject(name, face));
              return name;
            }),
        _ -> "Mien will no longer call this face " + formatName(name) + ".");
  }
}
