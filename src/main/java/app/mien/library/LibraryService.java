package app.mien.library;

import static java.util.Objects.requireNonNull;

import app.mien.enrolment.EnrolmentService;
import app.mien.error.MienException;
import app.mien.gallery.FaceGroup;
import app.mien.gallery.Gallery;
import app.mien.gallery.IndexedFace;
import app.mien.gallery.LibraryFace;
import app.mien.gallery.LibraryRepository;
import app.mien.gallery.Person;
import app.mien.identity.FeatureSpace;
import app.mien.recognition.Enrolment;
import app.mien.recognition.FeatureSpaces;
import app.mien.recognition.Progress;
import app.mien.training.TrainingService;
import app.mien.vision.FaceDetectionPipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The photo library: indexes the faces in directories of unsorted photos, groups them, and learns
 * people from the groups. It never changes a photo.
 *
 * <p>Queries for groups, suggestions and photos first train and regroup if necessary, so they must
 * not be called inside {@code Mien.write} or {@code Mien.read}. Decisions apply to the groups as
 * they were last listed, and outlast any rescan. Instances are thread-safe.
 */
public final class LibraryService {
  private final Gallery gallery;
  private final LibraryRepository library;
  private final FeatureSpace space;
  private final EnrolmentService enrolment;
  private final FaceGrouper grouper;
  private final FaceNamer namer;
  private final GroupEditor editor;
  private final IndexEraser eraser;

  public LibraryService(
      Gallery gallery, FeatureSpaces spaces, TrainingService training, EnrolmentService enrolment) {
    this.gallery = gallery;
    this.enrolment = enrolment;
    library = gallery.library();
    space = spaces.embedding();
    grouper = new FaceGrouper(gallery, space, training);
    namer = new FaceNamer(gallery, space, enrolment);
    editor = new GroupEditor(library, namer);
    eraser = new IndexEraser(gallery, space);
  }

  /**
   * Adds directories to the library, and reads their new and changed photos on every processor.
   *
   * @param progress counts the photos to read; after a cancellation, the next scan resumes
   */
  public ScanReport scan(List<Path> directories, Progress progress) {
    return new LibraryScanner(gallery, space).scan(directories, progress);
  }

  /** Scans all the library's directories. */
  public ScanReport rescan(Progress progress) {
    return scan(getDirectories().stream().map(LibraryDirectory::path).toList(), progress);
  }

  public List<LibraryDirectory> getDirectories() {
    return library.findRoots().stream()
        .map(root -> new LibraryDirectory(root.path(), root.photoCount()))
        .toList();
  }

  /**
   * A value that differs after any change that could affect a query. It is cheap enough to poll.
   */
  public String getRevision() {
    return library.getRevision().toString();
  }

  /** All groups, largest first: named, unnamed, ignored, and those of a single face. */
  public List<FaceGroup> getGroups() {
    grouper.update();
    return library.queries().findGroups();
  }

  /** A group's faces as it was last listed, best first; empty if there is no such group. */
  public List<IndexedFace> getFaces(long group) {
    return group > 0 ? library.queries().findFacesInGroup(group) : List.of();
  }

  /** All groups with their faces, read at one revision, in the order of {@link #getGroups}. */
  public SequencedMap<FaceGroup, List<IndexedFace>> getFacesByGroup() {
    grouper.update();
    return gallery.read(() -> {
      Map<Long, List<IndexedFace>> faces =
          library.queries().findAllFaces().stream()
              .collect(Collectors.groupingBy(IndexedFace::group));
      var groups = new LinkedHashMap<FaceGroup, List<IndexedFace>>();
      library
          .queries()
          .findGroups()
          .forEach(group -> groups.put(group, requireNonNull(faces.get(group.number()))));
      return groups;
    });
  }

  /** A face as a small square JPEG, unless it has been removed. */
  public Optional<byte[]> readThumbnail(long face) {
    return library.queries().readThumbnail(face);
  }

  /** The near misses of each person who has any, the person with the most first. */
  public List<Suggestion> getSuggestions() {
    grouper.update();
    return gallery.read(() ->
        library.queries().findSuggestedNames().stream()
            .map(gallery.people()::getByName)
            .map(person -> new Suggestion(person, library.queries().findSuggestedFaces(person)))
            .toList());
  }

  /** The photos that show all these enrolled people, sorted by path. */
  public List<PhotoMatch> findPhotos(List<String> names) {
    List<Person> people = names.stream().map(gallery.people()::getByName).toList();
    if (people.isEmpty()) {
      return List.of();
    }
    grouper.update();
    List<String> required = people.stream().map(Person::name).toList();
    return library.queries().findNamedFacesInPhotosOf(people.getFirst()).stream()
        .collect(Collectors.groupingBy(IndexedFace::file, TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .filter(photo ->
            photo.getValue().stream().map(IndexedFace::name).toList().containsAll(required))
        .map(photo -> new PhotoMatch(photo.getKey(), photo.getValue()))
        .toList();
  }

  /**
   * Names a group's faces, and enrols the best and most varied of them. The person is added if new.
   *
   * @throws NamingConflictException unless {@code force} is set, if they are enrolled under another
   *     name, differ from that person's photos, or are all too poor
   */
  public NamingResult nameGroup(long group, String name, boolean force) {
    return nameGroups(List.of(group), name, force);
  }

  /** As {@link #nameGroup}, for one or more groups of one person. */
  public NamingResult nameGroups(List<Long> groups, String name, boolean force) {
    if (groups.stream().anyMatch(number -> library.faces().findByGroup(number).isEmpty())) {
      // The groups may not have been listed since the scan.
      grouper.update();
    }
    var faces = new ArrayList<LibraryFace>();
    for (long number : new LinkedHashSet<>(groups)) {
      List<LibraryFace> group = editor.getGroup(number);
      Optional<Person> owner = gallery.people().find(GroupEditor.getPersonId(group));
      if (owner.isPresent() && !owner.equals(gallery.people().find(name))) {
        throw new MienException(
            "Group %d is %s already. To change that name, rename or merge the person."
                .formatted(number, owner.get().name()));
      }
      faces.addAll(group);
    }
    return namer.assignName(faces, name, force);
  }

  /** Records that these faces show this person, and enrols the best and most varied of them. */
  public NamingResult confirmFaces(List<Long> faces, String name) {
    return namer.assignName(editor.getFaces(faces), name, true);
  }

  /**
   * Records that these faces do not show this person, and removes them from the person's photos.
   */
  public void rejectFaces(List<Long> faces, String name) {
    gallery.write(() -> {
      namer.rejectName(editor.getFaces(faces), gallery.people().getByName(name).id());
      return name;
    });
  }

  /** Merges groups, of which at most one has a name, and returns the number of the result. */
  public long mergeGroups(List<Long> numbers) {
    List<List<LibraryFace>> groups = numbers.stream().distinct().map(editor::getGroup).toList();
    if (groups.size() < 2) {
      throw new MienException("Merging takes two or more different groups.");
    }
    List<List<LibraryFace>> named =
        groups.stream().filter(group -> GroupEditor.getPersonId(group) != 0).toList();
    if (named.size() > 1) {
      throw new MienException(
          "Several of these groups have names. If they are one person, merge the people.");
    }
    if (named.isEmpty()) {
      return gallery.write(() -> editor.merge(groups));
    }
    namer.assignName(
        groups.stream()
            .filter(group -> GroupEditor.getPersonId(group) == 0)
            .flatMap(List::stream)
            .toList(),
        gallery.people().find(GroupEditor.getPersonId(named.getFirst())).orElseThrow().name(),
        true);
    return named.getFirst().getFirst().assignment().group();
  }

  /** Moves faces into a new unnamed group, and returns its number. Only the user can name it. */
  public long splitFaces(List<Long> faces) {
    return gallery.write(() -> editor.split(editor.getFaces(faces)));
  }

  /** Ignores unnamed groups, or restores them. Ignored faces are neither named nor suggested. */
  public void setIgnored(List<Long> groups, boolean ignored) {
    gallery.write(() -> {
      groups.forEach(group -> editor.setIgnored(group, ignored));
      return groups;
    });
  }

  /** Writes the names of the indexed photos in {@code directories} to their XMP sidecars. */
  public TagReport writeTags(List<Path> directories, Progress progress) {
    directories.forEach(this::requireIndexed);
    grouper.update();
    return new SidecarTagger(gallery).writeTags(directories, progress);
  }

  /**
   * Enrols the people who are named in the face regions of photos' XMP metadata and sidecars. It
   * indexes nothing, and does not train.
   *
   * @param force whether faces that are too poor, or seem to be someone else's, are added too
   * @return one result a person. Files and names that cannot be used are the skips of a last
   *     result, whose name is empty.
   */
  public List<Enrolment> enrolTagged(
      List<Path> paths, FaceDetectionPipeline detector, boolean force, Progress progress) {
    return new TaggedEnroller(gallery, space, enrolment, detector, force).enrol(paths, progress);
  }

  /** Erases a directory's index, and returns its photo count. Enrolled people and sidecars stay. */
  public int removeDirectory(Path directory) {
    requireIndexed(directory);
    Path scope = FileLocations.canonicalise(directory);
    return eraseAndVacuum(path -> path.startsWith(scope));
  }

  /** Erases the whole index, and returns its photo count. */
  public int removeAll() {
    return eraseAndVacuum(_ -> true);
  }

  private int eraseAndVacuum(Predicate<Path> condition) {
    int photoCount = gallery.write(() -> eraser.erasePaths(condition));
    gallery.vacuum();
    return photoCount;
  }

  private void requireIndexed(Path directory) {
    Path scope = FileLocations.canonicalise(directory);
    if (library.findRoots().stream()
        .noneMatch(root -> root.path().startsWith(scope) || scope.startsWith(root.path()))) {
      throw new MienException(directory + " is not in the library.");
    }
  }

  /** Erases a person's faces from the index. It runs in the transaction that then deletes them. */
  public void eraseFacesOf(Person person) {
    eraser.erasePerson(person);
  }
}
