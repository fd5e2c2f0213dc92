package app.mien.media;

import app.mien.media.image.FileSignature;
import app.mien.media.image.ImageFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the photos and videos in directory trees, and skips hidden and system files. */
public final class MediaFileScanner {
  private static final Set<String> PHOTO_EXTENSIONS =
      Set.of(
          "jpg", "jpeg", "jpe", "jfif", "mpo", "png", "webp", "tif", "tiff", "bmp", "gif", "pgm",
          "ppm", "pnm", "avif", "heic", "heif", "hif");
  private static final Set<String> VIDEO_EXTENSIONS =
      Set.of("mp4", "m4v", "mov", "mkv", "webm", "avi", "wmv", "mpg", "mpeg", "3gp", "flv");

  /** These raw files have a TIFF's signature, but a TIFF reader finds only their thumbnail. */
  private static final Set<String> RAW_EXTENSIONS =
      Set.of("dng", "cr2", "nef", "nrw", "arw", "sr2", "pef", "srw", "3fr", "erf", "iiq");

  /** Thumbnails and deleted files of Windows, macOS archives and file servers. */
  private static final Set<String> SYSTEM_DIRECTORIES =
      Set.of("@eaDir", "#recycle", "__MACOSX", "$RECYCLE.BIN", "System Volume Information");

  private final boolean includesVideos;
  private final UnsupportedFiles unsupported;
  private final List<Path> results = new ArrayList<>();
  private final Deque<Path> pendingDirectories = new ArrayDeque<>();
  private final Set<Path> visitedDirectories = new HashSet<>();

  private MediaFileScanner(boolean includesVideos, UnsupportedFiles unsupported) {
    this.includesVideos = includesVideos;
    this.unsupported = unsupported;
  }

  /**
   * The photos under a directory, sorted; or {@code path} itself if it is no directory. An
   * unreadable photo or directory is listed too, so that reading it reports the cause.
   */
  public static List<Path> findPhotos(Path path) {
    return findPhotos(path, new UnsupportedFiles());
  }

  /** As {@link #findPhotos(Path)}, counting images of other formats in {@code unsupported}. */
  public static List<Path> findPhotos(Path path, UnsupportedFiles unsupported) {
    return new MediaFileScanner(false, unsupported).scan(path);
  }

  /** As {@link #findPhotos(Path)}, with video files too. */
  public static List<Path> findPhotosAndVideos(Path path) {
    return findPhotosAndVideos(path, new UnsupportedFiles());
  }

  /** As {@link #findPhotos(Path, UnsupportedFiles)}, with video files too. */
  public static List<Path> findPhotosAndVideos(Path path, UnsupportedFiles unsupported) {
    return new MediaFileScanner(true, unsupported).scan(path);
  }

  /** Whether a file has a video's signature. False if it cannot be read. */
  public static boolean isVideo(Path file) {
    try {
      return Files.isRegularFile(file) && FileSignature.of(file).isVideo();
    } catch (IOException e) {
      return false;
    }
  }

  private List<Path> scan(Path path) {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    pendingDirectories.add(path);
    while (!pendingDirectories.isEmpty()) {
      Path directory = pendingDirectories.removeFirst();
      try {
        scanDirectory(directory);
      } catch (IOException | UncheckedIOException e) {
        results.add(directory);
      }
    }
    results.sort(null);
    return List.copyOf(results);
  }

  private void scanDirectory(Path directory) throws IOException {
    Path realDirectory = directory.toRealPath();
    if (!visitedDirectories.add(realDirectory)) {
      return;
    }
    List<Path> entries;
    try (Stream<Path> stream = Files.list(directory)) {
      entries = stream.sorted().toList();
    }
    for (Path entry : entries) {
      String name = entry.getFileName().toString();
      if (name.startsWith(".") || SYSTEM_DIRECTORIES.contains(name) || isHidden(entry)) {
        continue;
      }
      if (!Files.isDirectory(entry)) {
        addFile(entry, name);
      } else if (!Files.isSymbolicLink(entry)) {
        pendingDirectories.addFirst(entry);
      } else if (!realDirectory.startsWith(entry.toRealPath())) {
        // A link to an ancestor could lead to other people's directories. Other links are scanned
        // last, so that a directory with two paths is listed under its real one.
        pendingDirectories.addLast(entry);
      }
    }
  }

  private static boolean isHidden(Path entry) {
    try {
      return Files.isHidden(entry);
    } catch (IOException e) {
      return false;
    }
  }

  private void addFile(Path file, String name) {
    int dotIndex = name.lastIndexOf('.');
    String extension = dotIndex < 0 ? "" : name.substring(dotIndex + 1).toLowerCase(Locale.ROOT);
    if (PHOTO_EXTENSIONS.contains(extension)
        || (includesVideos && VIDEO_EXTENSIONS.contains(extension))) {
      results.add(file);
    } else if (RAW_EXTENSIONS.contains(extension)) {
      unsupported.add(FileSignature.RAW_FORMAT_NAME);
    } else if (Files.isRegularFile(file)) {
      try {
        FileSignature signature = FileSignature.of(file);
        if (ImageFormat.of(signature) != null || (includesVideos && signature.isVideo())) {
          results.add(file);
        } else {
          signature.findUnsupportedFormat().ifPresent(unsupported::add);
        }
      } catch (IOException _) {
        // Nothing suggests that it is a photo.
      }
    }
  }
}
