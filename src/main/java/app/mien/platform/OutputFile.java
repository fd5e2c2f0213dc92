package app.mien.platform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import app.mien.error.MienException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The only writer of files, which {@code ArchitectureTest} enforces. A file appears complete or not
 * at all, is never one of a gallery's files, and replaces only an earlier file of its own kind.
 */
public record OutputFile(Path path, Kind kind) {
  private static final int HEADER_BYTES = 4096;

  /** SQLite's files. They are refused in every directory, so that no later gallery is corrupted. */
  private static final Pattern DATABASE_NAME =
      Pattern.compile("(?i)gallery\\.db(-journal|-wal|-shm)?[. ]*");

  /**
   * A kind of output.
   *
   * @param description with its article, such as "a network file"
   * @param isPrivate whether only its owner may read it, because it holds faces or names
   * @param recogniser given an existing file's first bytes, one character each, tells whether it is
   *     of this kind
   */
  public record Kind(String description, boolean isPrivate, Predicate<String> recogniser) {
    /** For a file that replaces nothing. */
    public static final Kind NEW_FILE = new Kind("a file that Mien may replace", false, _ -> false);

    /** For a file whose name Mien chose, in a directory that Mien owns. */
    public static final Kind INTERNAL = new Kind("an internal file", true, _ -> true);

    public static Kind matching(String description, boolean isPrivate, String headerRegex) {
      return new Kind(
          description,
          isPrivate,
          header -> Pattern.compile(headerRegex, Pattern.DOTALL).matcher(header).lookingAt());
    }
  }

  /** Writes a file's bytes. It may close the stream. */
  public interface ContentWriter {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Throws what {@link #write} would for this path, so that it can fail before any long work. */
  public OutputFile check() {
    try {
      resolveTarget();
      return this;
    } catch (IOException e) {
      throw MienException.of("Cannot write " + path, e);
    }
  }

  public void write(byte[] content) {
    write(true, out -> out.write(content));
  }

  /**
   * Unless {@code replace} is set, an existing file is an error, whose cause is a {@link
   * FileAlreadyExistsException}.
   */
  public void write(boolean replace, ContentWriter content) {
    try {
      if (!replace && Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
        throw new FileAlreadyExistsException(path.toString());
      }
      writeAtomically(resolveTarget(), replace, content);
    } catch (IOException e) {
      throw MienException.of("Cannot write " + path, e);
    }
  }

  private Path resolveTarget() throws IOException {
    // This fails for a dangling link, which may point at a gallery's journal.
    Path target =
        Files.exists(path, LinkOption.NOFOLLOW_LINKS) ? path.toRealPath() : path.toAbsolutePath();
    Path directory = target.getParent();
    if (directory == null || (Files.exists(target) && !Files.isRegularFile(target))) {
      throw createRefusal("it is a folder or a device");
    }
    if (!Files.isDirectory(directory)) {
      throw createRefusal("no such folder");
    }
    String name = String.valueOf(target.getFileName());
    boolean isSettings =
        name.equalsIgnoreCase("window.properties") && Files.exists(directory.resolve("gallery.db"));
    if (DATABASE_NAME.matcher(name).matches() || (isSettings && !kind.equals(Kind.INTERNAL))) {
      throw createRefusal("that is a file of the gallery itself. Choose another name");
    }
    if (Files.exists(target) && Files.size(target) > 0) {
      try (InputStream in = Files.newInputStream(target)) {
        if (!kind.recogniser.test(new String(in.readNBytes(HEADER_BYTES), ISO_8859_1))) {
          throw createRefusal(
              "it exists, and is not "
                  + kind.description
                  + ". Choose another name, or delete it first");
        }
      }
    }
    return target;
  }

  private FileSystemException createRefusal(String reason) {
    return new FileSystemException(path.toString(), null, reason);
  }

  private void writeAtomically(Path target, boolean replace, ContentWriter content)
      throws IOException {
    Path partial =
        target.resolveSibling(
            ".mien-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".partial");
    Files.createFile(
        partial, kind.isPrivate ? getOwnerOnlyAttributes("rw-------") : new FileAttribute<?>[0]);
    // Ctrl+C runs no finally block.
    partial.toFile().deleteOnExit();
    try {
      try (var out = new BufferedOutputStream(Files.newOutputStream(partial), 1 << 16)) {
        content.writeTo(out);
      }
      try (FileChannel channel = FileChannel.open(partial, StandardOpenOption.WRITE)) {
        channel.force(true);
      }
      if (replace) {
        Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
      } else {
        Files.move(partial, target);
      }
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /** On Windows the user's profile is private already, and new files inherit that. */
  public static FileAttribute<?>[] getOwnerOnlyAttributes(String permissions) {
    return OperatingSystem.current() == OperatingSystem.WINDOWS
        ? new FileAttribute<?>[0]
        : new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
        };
  }
}
