package app.mien.platform;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A temporary directory with the sample faces in Mien's resources. Closing deletes all that is in
 * it.
 */
public record TempSampleDirectory(Path directory) implements AutoCloseable {
  public static TempSampleDirectory unpack() throws IOException {
    var samples = new TempSampleDirectory(Files.createTempDirectory("mien-demo"));
    for (String person : List.of("A", "B", "C", "D")) {
      samples.copy("enrol/" + person, 1, 3, 5, 7, 9);
      samples.copy("unseen/" + person, 2, 4, 6);
    }
    samples.copy("strangers", 1, 2, 3);
    return samples;
  }

  private void copy(String subdirectory, int... numbers) throws IOException {
    Files.createDirectories(directory.resolve(subdirectory));
    for (int number : numbers) {
      String name = subdirectory + "/" + number + ".png";
      try (InputStream in = getClass().getResourceAsStream("/app/mien/sample-faces/" + name)) {
        new OutputFile(directory.resolve(name), OutputFile.Kind.NEW_FILE)
            .write(false, in::transferTo);
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
