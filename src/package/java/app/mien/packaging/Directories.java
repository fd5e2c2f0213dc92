package app.mien.packaging;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Operations on a directory tree. Links are never followed. */
final class Directories {
  private Directories() {}

  static List<Path> listFiles(Path directory) throws IOException {
    return listAll(directory).stream()
        .filter(path -> Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS))
        .toList();
  }

  static long countBytes(Path directory) throws IOException {
    long sum = 0;
    for (Path file : listFiles(directory)) {
      sum += Files.size(file);
    }
    return sum;
  }

  static void delete(Path directory) throws IOException {
    if (Files.exists(directory)) {
      for (Path path : listAll(directory).reversed()) {
        // Windows refuses to delete the files that jlink made read-only.
        if (!Files.isSymbolicLink(path)) {
          path.toFile().setWritable(true);
        }
        Files.delete(path);
      }
    }
  }

  private static List<Path> listAll(Path directory) throws IOException {
    try (Stream<Path> paths = Files.walk(directory)) {
      return paths.toList();
    }
  }
}
