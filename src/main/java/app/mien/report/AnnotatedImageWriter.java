package app.mien.report;

import app.mien.error.MienException;
import app.mien.media.BgrImage;
import app.mien.media.Photo;
import app.mien.platform.OutputFile;
import app.mien.recognition.Identification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/**
 * A directory of annotated JPEG copies, laid out like the originals. No file is ever overwritten.
 */
public final class AnnotatedImageWriter {
  private static final int JPEG_QUALITY = 92;

  private final Path directory;
  private final List<Path> sources;

  /** {@code sources} are the photos and directories as the user gave them. */
  public AnnotatedImageWriter(Path directory, List<Path> sources) {
    this.directory = directory;
    this.sources = sources.stream().filter(Files::isDirectory).toList();
    try {
      Files.createDirectories(directory);
    } catch (IOException e) {
      throw MienException.of("Cannot make the folder " + directory, e);
    }
  }

  public void write(Path file, Photo photo, List<Identification> faces) {
    byte[] jpeg;
    try (BgrImage image = photo.decode()) {
      Annotator.draw(image, faces);
      jpeg = image.toJpeg(JPEG_QUALITY);
    }
    Path relative =
        sources.stream()
            .filter(file::startsWith)
            .findFirst()
            .map(s -> s.relativize(file))
            .orElse(file.getFileName());
    Path target = directory.resolve(relative);
    String stem = target.getFileName().toString().replaceFirst("(?<=.)\\.[^.]*$", "");
    try {
      Files.createDirectories(target.getParent());
      int copy = 1;
      while (!create(target.resolveSibling(stem + (copy == 1 ? "" : "-" + copy) + ".jpg"), jpeg)) {
        copy++;
      }
    } catch (IOException e) {
      throw MienException.of("cannot write its annotated copy in " + directory, e);
    }
  }

  /** False if the name is taken. The lock keeps two threads from choosing one name. */
  private synchronized boolean create(Path file, byte[] content) {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    new OutputFile(file, OutputFile.Kind.NEW_FILE).write(false, out -> out.write(content));
    return true;
  }
}
