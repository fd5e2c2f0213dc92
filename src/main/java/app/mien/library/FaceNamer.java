package app.mien.library;

import static java.util.Objects.requireNonNull;

import app.mien.enrolment.EnrolmentService;
import app.mien.enrolment.SampleSelector;
import app.mien.error.MienException;
import app.mien.gallery.EnrolmentSample;
import app.mien.gallery.Gallery;
import app.mien.gallery.LibraryFace;
import app.mien.gallery.LibraryRepository;
import app.mien.gallery.Person;
import app.mien.gallery.PersonNameValidator;
import app.mien.gallery.StoredFace;
import app.mien.identity.FaceTemplate;
import app.mien.identity.FeatureSpace;
import app.mien.media.Photo;
import app.mien.recognition.OrderedParallelExecutor;
import app.mien.recognition.Progress;
import app.mien.recognition.SampleFactory;
import app.mien.vision.FaceDetectionPipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Records who indexed faces are and are not, and keeps those people's photos consistent with it.
 */
record FaceNamer(Gallery gallery, FeatureSpace space, EnrolmentService enrolment) {
  /** The library enrols no further faces of a person who has this many photos. */
  static final int MAX_ENROLLED_PHOTOS = 24;

  /** Names {@code faces}, and enrols the best and most varied of them from the original files. */
  NamingResult assignName(List<LibraryFace> faces, String name, boolean force) {
    if (faces.isEmpty()) {
      throw new MienException("No face was given.");
    }
    Optional<Person> existing = gallery.people().find(name);
    String validName =
        existing.map(Person::name).orElseGet(() -> PersonNameValidator.validateNew(name));
    int photoCount = existing.map(Person::photos).orElse(0);
    List<LibraryFace> enrollable = faces.stream().filter(LibraryFace::enrollable).toList();
    // Without an enrolled photo, a person could not be recognised at all.
    boolean usesPoorFaces = enrollable.isEmpty() && (photoCount == 0 || !force);
    List<EnrolmentSample> samples =
        photoCount >= MAX_ENROLLED_PHOTOS && force
            ? List.of()
            : readBestSamples(usesPoorFaces ? faces : enrollable);
    if (samples.isEmpty() && (photoCount == 0 || !force)) {
      throw new MienException(
          "The photos of these faces cannot be read, or have changed. Connect their drive, or scan again.");
    }
    List<String> conflicts = force ? List.of() : enrolment.findConflicts(validName, samples);
    if (!conflicts.isEmpty()) {
      throw new NamingConflictException(conflicts);
    }
    int capacity =
        usesPoorFaces && photoCount > 0 ? 0 : Math.max(0, MAX_ENROLLED_PHOTOS - photoCount);
    return gallery.write(() -> {
      Person person = gallery.people().findOrAdd(validName);
      int enrolledCount =
          enrolment.confirm(validName, samples.stream().limit(capacity).toList()).size();
      storeName(faces, person);
      return new NamingResult(person.name(), faces.size(), enrolledCount);
    });
  }

  private void storeName(List<LibraryFace> faces, Person person) {
    LibraryRepository library = gallery.library();
    long group = library.faces().findGroupOf(person).orElseGet(() -> selectGroupNumber(faces));
    for (LibraryFace face : faces) {
      if (face.assignment().person() != person.id()) {
        removeEnrolledSample(face, face.assignment().person());
      }
      library.faces().setLabel(face.id(), face.label().confirm(person.id()));
      library.faces().setAssignment(face.id(), new LibraryFace.Assignment(group, person.id()));
    }
    library.incrementLabelRevision();
  }

  /** A whole unnamed group keeps its number. */
  private long selectGroupNumber(List<LibraryFace> faces) {
    LibraryFace.Assignment first = faces.getFirst().assignment();
    Set<Long> ids = faces.stream().map(LibraryFace::id).collect(Collectors.toSet());
    boolean isWholeGroup =
        first.group() != 0
            && first.person() == 0
            && gallery.library().faces().findByGroup(first.group()).stream()
                .allMatch(face -> ids.contains(face.id()));
    return isWholeGroup ? first.group() : gallery.library().allocateNumbers(1);
  }

  /** Records that {@code faces} are not this person. The caller provides the write transaction. */
  void rejectName(List<LibraryFace> faces, long person) {
    for (LibraryFace face : faces) {
      removeEnrolledSample(face, person);
      gallery.library().faces().setLabel(face.id(), face.label().reject(person));
      if (face.assignment().person() == person) {
        gallery.library().faces().setAssignment(face.id(), LibraryFace.Assignment.NONE);
      }
    }
    gallery.library().incrementLabelRevision();
  }

  /** Removes the person's photo from the same file, unless it is of another face in that file. */
  private void removeEnrolledSample(LibraryFace face, long personId) {
    gallery
        .library()
        .findPhoto(face.photo())
        .flatMap(photo -> gallery.faces().find(personId, photo.digest()))
        .filter(sample -> isSameFace(face, sample))
        .ifPresent(sample -> gallery.faces().remove(sample.id()));
  }

  private boolean isSameFace(LibraryFace face, StoredFace sample) {
    FaceTemplate template = new FaceTemplates(gallery, space).read(List.of(face)).get(face.id());
    return template == null
        || gallery
            .faces()
            .findEmbeddings(gallery.people().find(sample.person()).orElseThrow())
            .stream()
            .filter(stored -> stored.id().equals(sample.id()))
            .anyMatch(stored ->
                space.createTemplate(stored.embedding()).score(template)
                    > space.thresholds().certain());
  }

  private List<EnrolmentSample> readBestSamples(List<LibraryFace> faces) {
    Map<Long, FaceTemplate> templates =
        gallery.read(() -> new FaceTemplates(gallery, space).read(faces));
    var candidates = new ArrayList<>(faces);
    candidates.removeIf(
        face -> !templates.containsKey(face.id()) || findUnchangedFile(face).isEmpty());
    var samples = new ArrayList<EnrolmentSample>();
    if (!candidates.isEmpty()) {
      OrderedParallelExecutor.run(
          SampleSelector.select(
              space,
              candidates,
              face -> requireNonNull(templates.get(face.id())),
              LibraryFace::weight),
          this::readSample,
          sample -> sample.ifPresent(samples::add),
          Progress.NONE);
    }
    return samples;
  }

  private Optional<Path> findUnchangedFile(LibraryFace face) {
    return gallery
        .library()
        .findPhoto(face.photo())
        .flatMap(photo ->
            FileLocations.findPath(photo).filter(file -> FileLocations.isUnchanged(photo, file)));
  }

  private Optional<EnrolmentSample> readSample(LibraryFace face) {
    try {
      return findUnchangedFile(face)
          .map(Photo::read)
          .flatMap(photo ->
              FaceDetectionPipeline.STANDARD.find(photo).stream()
                  .filter(found -> found.box().computeOverlap(face.box()) > IndexWriter.MIN_OVERLAP)
                  .findFirst()
                  .map(found ->
                      enrolment.createSample(
                          found.crop(), SampleFactory.computeDigest(photo.bytes()))));
    } catch (MienException unreadable) {
      return Optional.empty();
    }
  }
}
