package app.mien.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import app.mien.gallery.LibraryPhoto;
import app.mien.recognition.SampleFactory;
import java.io.IOException;
import java.net.URI;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Conversions between paths and {@link LibraryPhoto#location}s. */
final class FileLocations {
  private static final String HASH_PREFIX = "sha256:";

  private FileLocations() {}

  static String toLocation(Path file) {
    return file.toUri().toString();
  }

  static String hash(String location) {
    return HASH_PREFIX + SampleFactory.computeDigest(location.getBytes(UTF_8));
  }

  /** Empty if the location is hashed. */
  static Optional<Path> findPath(LibraryPhoto photo) {
    return photo.location().startsWith(HASH_PREFIX)
        ? Optional.empty()
        : Optional.of(Path.of(URI.create(photo.location())));
  }

  /** The absolute path, with links resolved as far as it exists. */
  static Path canonicalise(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      Path absolute = path.toAbsolutePath().normalize();
      Path parent = absolute.getParent();
      return parent == null ? absolute : canonicalise(parent).resolve(absolute.getFileName());
    }
  }

  /** A function from a file to its entry in {@code photos}, under its plain or hashed location. */
  static Function<Path, Optional<LibraryPhoto>> createLookup(List<LibraryPhoto> photos) {
    var byLocation = new HashMap<String, LibraryPhoto>();
    photos.forEach(photo -> byLocation.put(photo.location(), photo));
    return file -> {
      String location = toLocation(file);
      return Optional.ofNullable(byLocation.get(location))
          .or(() -> Optional.ofNullable(byLocation.get(hash(location))));
    };
  }

  /** False if the file has changed since it was indexed, or cannot be accessed. */
  static boolean isUnchanged(LibraryPhoto photo, Path file) {
    try {
      return photo.matches(Files.readAttributes(file, BasicFileAttributes.class));
    } catch (IOException e) {
      return false;
    }
  }

  /**
   * The directory whose unavailability explains why a file is missing from {@code parent}; empty if
   * the file was deleted. An unplugged drive leaves a missing root, a dangling link or an empty
   * mount point.
   *
   * @param indexed when the file was last read, in milliseconds
   */
  static Optional<Path> findUnavailableDirectory(Path root, Path parent, long indexed) {
    Path directory = parent;
    while (!directory.equals(root) && Files.notExists(directory, LinkOption.NOFOLLOW_LINKS)) {
      directory = requireNonNull(directory.getParent());
    }
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
      BasicFileAttributes attributes = Files.readAttributes(directory, BasicFileAttributes.class);
      // Deleting the last file modifies a directory. Unmounting it does not.
      boolean wasEmptied =
          attributes.creationTime().toMillis() < indexed
              && indexed <= attributes.lastModifiedTime().toMillis();
      return entries.iterator().hasNext() || wasEmptied ? Optional.empty() : Optional.of(directory);
    } catch (IOException | DirectoryIteratorException e) {
      return Optional.of(directory);
    }
  }
}
