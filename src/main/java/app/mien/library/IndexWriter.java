package app.mien.library;

import app.mien.gallery.LibraryFace;
import app.mien.gallery.LibraryPhoto;
import app.mien.gallery.LibraryRepository;
import app.mien.identity.FeatureSpace;
import app.mien.vision.Box;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Stores one scan's photos, and carries the user's decisions and erasures over from earlier entries
 * for the same faces. Its caller provides the write transaction.
 */
final class IndexWriter {
  /** Two detections of one face overlap by more than this, even with different detectors. */
  static final double MIN_OVERLAP = 0.6;

  /** Detections in identical pixels, as after an edit of the metadata, differ by less than this. */
  private static final double MAX_PIXEL_SHIFT = 1;

  private final LibraryRepository library;
  private final FeatureSpace space;

  /**
   * Entries that this scan replaced, by digest: renumbering files moves each onto another's path.
   */
  private final Map<String, Entry> replaced = new HashMap<>();

  private record Entry(LibraryPhoto photo, List<LibraryFace> faces, List<Box> erasedBoxes) {}

  IndexWriter(LibraryRepository library, FeatureSpace space) {
    this.library = library;
    this.space = space;
  }

  void move(LibraryPhoto source, LibraryPhoto target) {
    readEntryAt(target.location())
        .filter(entry -> entry.photo.id() != source.id())
        .ifPresent(this::removeEntry);
    library.movePhoto(source.id(), target);
  }

  /** Returns the number of faces that were stored. */
  int store(ScannedPhoto scanned) {
    LibraryPhoto photo = scanned.photo();
    Optional<Entry> atLocation = readEntryAt(photo.location());
    Optional<Entry> sameContent =
        atLocation
            .filter(entry -> entry.photo.digest().equals(photo.digest()))
            .or(() -> Optional.ofNullable(replaced.get(photo.digest())))
            .or(() -> library.findPhotoByDigest(photo.digest()).map(this::readEntry));
    Entry previous =
        sameContent.or(() -> atLocation).orElse(new Entry(photo, List.of(), List.of()));
    boolean isSameContent = sameContent.isPresent();

    var erasedBoxes = new ArrayList<Box>();
    var faces = new ArrayList<Map.Entry<LibraryFace, ScannedPhoto.Face>>();
    for (ScannedPhoto.Face face : scanned.faces()) {
      if (previous.erasedBoxes.stream()
          .anyMatch(box -> isSameBox(box, face.box(), isSameContent))) {
        erasedBoxes.add(face.box());
      } else {
        faces.add(Map.entry(createRow(face, previous, isSameContent), face));
      }
    }
    atLocation.ifPresent(this::removeEntry);
    long id =
        library.addPhoto(
            faces.isEmpty() && !erasedBoxes.isEmpty()
                ? photo.withLocation(FileLocations.hash(photo.location()))
                : photo);
    erasedBoxes.forEach(box -> library.faces().addErasedBox(id, box));
    faces.forEach(face ->
        library
            .faces()
            .add(id, face.getKey(), face.getValue().embedding(), face.getValue().thumbnail()));
    return faces.size();
  }

  private LibraryFace createRow(ScannedPhoto.Face face, Entry previous, boolean isSameContent) {
    Optional<LibraryFace> predecessor =
        isSameContent
            ? previous.faces.stream()
                .filter(old -> isSameBox(old.box(), face.box(), true))
                .findFirst()
            : findMostSimilar(face, previous.faces);
    return new LibraryFace(
        0,
        0,
        face.box(),
        face.quality().computeWeight(),
        face.quality().findDefect().isEmpty(),
        predecessor.map(LibraryFace::label).orElse(LibraryFace.Label.NONE),
        predecessor.map(LibraryFace::assignment).orElse(LibraryFace.Assignment.NONE));
  }

  /** An edit may crop or rotate a photo, or replace it with another, so position proves little. */
  private Optional<LibraryFace> findMostSimilar(
      ScannedPhoto.Face face, List<LibraryFace> candidates) {
    LibraryFace best = null;
    float bestScore = space.thresholds().certain();
    for (LibraryFace candidate : candidates) {
      var embeddings =
          library
              .faces()
              .findEmbeddings(space.extractor().getVersion(), candidate.id(), candidate.id());
      if (embeddings.isEmpty()) {
        if (isSameBox(candidate.box(), face.box(), false)) {
          return Optional.of(candidate);
        }
        continue;
      }
      float score =
          space
              .createTemplate(embeddings.getFirst().getValue())
              .score(space.createTemplate(face.embedding()));
      if (score > bestScore) {
        best = candidate;
        bestScore = score;
      }
    }
    return Optional.ofNullable(best);
  }

  private static boolean isSameBox(Box first, Box second, boolean isSameContent) {
    return isSameContent
        ? first.computeOverlap(second) > MIN_OVERLAP
        : first.centre().distanceTo(second.centre()) + Math.abs(first.width() - second.width())
            < MAX_PIXEL_SHIFT;
  }

  private Optional<Entry> readEntryAt(String location) {
    return library
        .findPhotoByLocation(location)
        .or(() -> library.findPhotoByLocation(FileLocations.hash(location)))
        .map(this::readEntry);
  }

  private Entry readEntry(LibraryPhoto photo) {
    return new Entry(
        photo,
        library.faces().findByPhoto(photo.id()),
        library.faces().findErasedBoxes(photo.id()));
  }

  private void removeEntry(Entry entry) {
    replaced.put(entry.photo.digest(), entry);
    library.removePhoto(entry.photo.id());
  }
}
