package app.mien.library;

import static java.util.Objects.requireNonNull;

import app.mien.gallery.Gallery;
import app.mien.gallery.LibraryFace;
import app.mien.gallery.LibraryPhoto;
import app.mien.gallery.LibraryRepository;
import app.mien.gallery.Person;
import app.mien.identity.FaceTemplate;
import app.mien.identity.FeatureSpace;
import app.mien.identity.ReferenceFaces;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Erases people and directories from the index. The caller provides the write transaction. */
record IndexEraser(Gallery gallery, FeatureSpace space) {

  /**
   * Erases the faces that are assigned to a person, and the unnamed faces that match those or the
   * person's photos: the assignments may be stale, and ignored faces have none.
   */
  void erasePerson(Person person) {
    LibraryRepository library = gallery.library();
    List<LibraryFace> faces = library.faces().findAll();
    if (faces.isEmpty()) {
      return;
    }
    var templates = new FaceTemplates(gallery, space);
    List<LibraryFace> erased =
        faces.stream()
            .filter(face ->
                face.label().person() == person.id() || face.assignment().person() == person.id())
            .collect(Collectors.toCollection(ArrayList::new));
    List<ReferenceFaces> references =
        Stream.of(templates.readEnrolled(person), List.copyOf(templates.read(erased).values()))
            .filter(known -> !known.isEmpty())
            .map(known -> new ReferenceFaces(space, known))
            .toList();
    if (!references.isEmpty()) {
      templates.forEachChunk(
          faces,
          (chunk, embeddings) ->
              chunk.stream()
                  .filter(face -> face.label().person() == 0 && face.assignment().person() == 0)
                  .filter(face -> !face.label().rejectedPeople().contains(person.id()))
                  .filter(face ->
                      embeddings.containsKey(face.id())
                          && isMatch(requireNonNull(embeddings.get(face.id())), references))
                  .forEach(erased::add));
    }
    erased.forEach(library.faces()::erase);
    erased.stream()
        .map(LibraryFace::photo)
        .distinct()
        .filter(id -> library.faces().findByPhoto(id).isEmpty())
        .map(id -> library.findPhoto(id).orElseThrow())
        .forEach(photo ->
            library.movePhoto(
                photo.id(), photo.withLocation(FileLocations.hash(photo.location()))));
    library.incrementLabelRevision();
  }

  private boolean isMatch(float[] embedding, List<ReferenceFaces> references) {
    FaceTemplate template = space.createTemplate(embedding);
    return references.stream()
        .anyMatch(reference -> reference.score(template) > space.thresholds().match());
  }

  /**
   * Erases the roots and photos whose paths meet {@code condition}, and returns the photo count.
   */
  int erasePaths(Predicate<Path> condition) {
    LibraryRepository library = gallery.library();
    int photoCount = 0;
    for (LibraryRepository.Root root : library.findRoots()) {
      if (condition.test(root.path())) {
        library.removeRoot(root);
        photoCount += root.photoCount();
      }
    }
    for (LibraryPhoto photo : library.findPhotos()) {
      if (FileLocations.findPath(photo).filter(condition).isPresent()) {
        library.removePhoto(photo.id());
        photoCount++;
      }
    }
    library.incrementContentRevision();
    gallery.scheduleVacuum();
    return photoCount;
  }
}
