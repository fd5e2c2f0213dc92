package app.mien.library;

import static java.util.Objects.requireNonNull;

import app.mien.error.MienException;
import app.mien.gallery.Gallery;
import app.mien.gallery.LibraryPhoto;
import app.mien.gallery.LibraryRepository;
import app.mien.identity.FeatureSpace;
import app.mien.media.MediaFileScanner;
import app.mien.media.Photo;
import app.mien.media.UnsupportedFiles;
import app.mien.recognition.OrderedParallelExecutor;
import app.mien.recognition.Progress;
import app.mien.recognition.SampleFactory;
import app.mien.vision.FaceDetectionPipeline;
import app.mien.vision.FeatureExtractor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** One scan: brings the index of some directories up to date with their files. */
final class LibraryScanner {
  /** A kill repeats at most this much work. Each commit costs several disk flushes. */
  private static final Duration COMMIT_INTERVAL = Duration.ofSeconds(2);

  private final Gallery gallery;
  private final LibraryRepository library;
  private final FeatureExtractor embedder;
  private final IndexWriter writer;

  /** The photos in the scanned directories whose files have not been found, by id. */
  private final Map<Long, LibraryPhoto> missing = new ConcurrentHashMap<>();

  /** The index before the scan. Workers read it, and so never wait for a commit. */
  private final Map<String, List<LibraryPhoto>> photosByDigest = new HashMap<>();

  private final Set<Long> movedIds = ConcurrentHashMap.newKeySet();
  private final List<Runnable> pendingWrites = new ArrayList<>();
  private final NavigableMap<Path, String> failures = new TreeMap<>();
  private final NavigableSet<Path> unavailable = new TreeSet<>();
  private final UnsupportedFiles unsupported = new UnsupportedFiles();
  private long lastCommitNanos = System.nanoTime();
  private int readCount;
  private int faceCount;
  private int unchangedCount;
  private int movedCount;

  private record Task(long root, Path file, Optional<LibraryPhoto> previous) {}

  private sealed interface Result {}

  private record Read(ScannedPhoto scanned) implements Result {}

  /** The content of {@code source} is now at {@code target}, which may be the same location. */
  private record Moved(LibraryPhoto source, LibraryPhoto target) implements Result {}

  private record Failed(Path file, String reason) implements Result {}

  LibraryScanner(Gallery gallery, FeatureSpace space) {
    this.gallery = gallery;
    library = gallery.library();
    embedder = space.extractor();
    writer = new IndexWriter(library, space);
  }

  ScanReport scan(List<Path> directories, Progress progress) {
    List<Path> scopes = resolveScopes(directories);
    var rootIds = new LinkedHashMap<Path, Long>();
    scopes.forEach(scope -> rootIds.put(scope, library.findOrAddRoot(scope)));
    var roots = new HashMap<Long, Path>();
    library.findRoots().forEach(root -> roots.put(root.id(), root.path()));
    List<LibraryPhoto> photos = library.findPhotos();
    for (LibraryPhoto photo : photos) {
      photosByDigest.computeIfAbsent(photo.digest(), _ -> new ArrayList<>(1)).add(photo);
      Path path = FileLocations.findPath(photo).orElse(roots.get(photo.directory()));
      if (path != null && scopes.stream().anyMatch(path::startsWith)) {
        missing.put(photo.id(), photo);
      }
    }
    Function<Path, Optional<LibraryPhoto>> lookup = FileLocations.createLookup(photos);
    var tasks = new ArrayList<Task>();
    rootIds.forEach((scope, root) -> addTasks(scope, root, lookup, tasks));
    if (!tasks.isEmpty()) {
      FaceDetectionPipeline.preload();
    }
    try {
      OrderedParallelExecutor.run(tasks, this::readFile, this::acceptResult, progress);
    } finally {
      commit();
    }
    scopes.stream()
        .filter(scope -> roots.containsValue(scope) && !Files.isDirectory(scope))
        .forEach(unavailable::add);
    int removedCount = removeDeletedPhotos(roots);
    return new ScanReport(
        readCount,
        faceCount,
        unchangedCount,
        movedCount,
        removedCount,
        failures,
        unavailable,
        unsupported.describe());
  }

  /** The canonical directories, without those that are inside another. */
  private List<Path> resolveScopes(List<Path> directories) {
    List<LibraryRepository.Root> roots = library.findRoots();
    for (Path directory : directories) {
      Path scope = FileLocations.canonicalise(directory);
      if (Files.isRegularFile(scope)) {
        throw new MienException(directory + ": not a folder");
      }
      if (!Files.isDirectory(scope)
          && roots.stream().noneMatch(root -> scope.startsWith(root.path()))) {
        throw new MienException(directory + ": no such folder");
      }
    }
    List<Path> scopes = directories.stream().map(FileLocations::canonicalise).distinct().toList();
    return scopes.stream()
        .filter(scope -> scopes.stream().filter(scope::startsWith).count() == 1)
        .toList();
  }

  private void addTasks(
      Path scope, long root, Function<Path, Optional<LibraryPhoto>> lookup, List<Task> tasks) {
    if (!Files.isDirectory(scope)) {
      return;
    }
    for (Path file : MediaFileScanner.findPhotos(scope, unsupported)) {
      Optional<LibraryPhoto> previous = lookup.apply(file);
      previous.ifPresent(photo -> missing.remove(photo.id()));
      if (previous
          .filter(photo -> isCurrent(photo) && FileLocations.isUnchanged(photo, file))
          .isPresent()) {
        unchangedCount++;
      } else {
        tasks.add(new Task(root, file, previous));
      }
    }
  }

  private boolean isCurrent(LibraryPhoto photo) {
    return photo.embedder().equals(embedder.getVersion());
  }

  /** Runs on a worker thread. */
  private Result readFile(Task task) {
    try {
      // Before the content, so that a file that changes meanwhile is read again by the next scan.
      BasicFileAttributes attributes = Files.readAttributes(task.file, BasicFileAttributes.class);
      if (attributes.isDirectory()) {
        return new Failed(task.file, "the folder cannot be read");
      }
      Photo photo = Photo.read(task.file);
      var entry =
          new LibraryPhoto(
              0,
              task.root,
              FileLocations.toLocation(task.file),
              attributes.size(),
              attributes.lastModifiedTime().toMillis(),
              System.currentTimeMillis(),
              SampleFactory.computeDigest(photo.bytes()),
              photo.width(),
              photo.height(),
              embedder.getVersion());
      Optional<LibraryPhoto> source = claimMoveSource(task, entry.digest());
      if (source.isPresent()) {
        return new Moved(source.get(), entry);
      }
      return new Read(
          new ScannedPhoto(
              entry,
              FaceDetectionPipeline.STANDARD.find(photo).stream()
                  .map(face -> ScannedPhoto.Face.create(face, embedder))
                  .toList()));
    } catch (IOException e) {
      return new Failed(task.file, MienException.describeCause(e));
    } catch (MienException e) {
      return new Failed(task.file, e.getMessage());
    }
  }

  /** An indexed photo with this content, which is the task's own or whose file no longer exists. */
  private Optional<LibraryPhoto> claimMoveSource(Task task, String digest) {
    Stream<LibraryPhoto> vanished =
        photosByDigest.getOrDefault(digest, List.of()).stream()
            .filter(photo ->
                missing.containsKey(photo.id())
                    || FileLocations.findPath(photo).filter(Files::notExists).isPresent());
    return Stream.concat(
            task.previous.filter(photo -> photo.digest().equals(digest)).stream(), vanished)
        .filter(photo -> isCurrent(photo) && FileLocations.findPath(photo).isPresent())
        .filter(photo -> movedIds.add(photo.id()))
        .findFirst();
  }

  private void acceptResult(Result result) {
    switch (result) {
      case Failed(Path file, String reason) -> failures.put(file, reason);
      case Read(ScannedPhoto scanned) -> {
        readCount++;
        pendingWrites.add(() -> faceCount += writer.store(scanned));
      }
      case Moved(LibraryPhoto source, LibraryPhoto target) -> {
        missing.remove(source.id());
        if (source.location().equals(target.location())) {
          unchangedCount++;
        } else {
          movedCount++;
        }
        pendingWrites.add(() -> writer.move(source, target));
      }
    }
    if (System.nanoTime() - lastCommitNanos > COMMIT_INTERVAL.toNanos()) {
      commit();
    }
  }

  private void commit() {
    List<Runnable> writes = List.copyOf(pendingWrites);
    pendingWrites.clear();
    if (!writes.isEmpty()) {
      gallery.write(() -> {
        writes.forEach(Runnable::run);
        library.incrementContentRevision();
        return writes.size();
      });
    }
    lastCommitNanos = System.nanoTime();
  }

  private int removeDeletedPhotos(Map<Long, Path> roots) {
    var hashed = new ArrayList<LibraryPhoto>();
    var deleted = new ArrayList<LibraryPhoto>();

    for (LibraryPhoto photo : missing.values()) {
      Path root = requireNonNull(roots.get(photo.directory()));
      FileLocations.findPath(photo)
          .ifPresentOrElse(
              file ->
                  FileLocations.findUnavailableDirectory(
                          root, requireNonNull(file.getParent()), photo.indexed())
                      .ifPresentOrElse(unavailable::add, () -> deleted.add(photo)),
              () -> hashed.add(photo));
    }
    // A hashed location cannot be checked, so it is kept while any part of its root is unavailable.
    for (LibraryPhoto photo : hashed) {
      Path root = requireNonNull(roots.get(photo.directory()));
      if (unavailable.stream().noneMatch(directory -> directory.startsWith(root))
          && FileLocations.findUnavailableDirectory(root, root, photo.indexed()).isEmpty()) {
        deleted.add(photo);
      }
    }
    deleted.forEach(photo -> pendingWrites.add(() -> library.removePhoto(photo.id())));
    commit();
    return deleted.size();
  }
}
