package app.mien.library;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import app.mien.Mien;
import app.mien.SyntheticImages;
import app.mien.gallery.IndexedFace;
import app.mien.recognition.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A gallery, and a directory with four sample photos each of A and B: a1.png to b4.png. */
abstract class LibraryFixture {
  @TempDir Path temporaryDirectory;
  Path home;
  Path photos;
  Mien mien;
  LibraryService library;

  @BeforeEach
  void openGallery() throws IOException {
    home = temporaryDirectory.toRealPath().resolve("home");
    photos = home.resolveSibling("photos");
    for (int n = 1; n <= 4; n++) {
      SyntheticImages.copy("enrol/A/" + (2 * n - 1) + ".png", photos.resolve("a" + n + ".png"));
      SyntheticImages.copy("enrol/B/" + (2 * n - 1) + ".png", photos.resolve("b" + n + ".png"));
    }
    mien = Mien.open(home);
    library = mien.library();
  }

  @AfterEach
  void closeGallery() {
    mien.close();
  }

  ScanReport scan() {
    return library.scan(List.of(photos), Progress.NONE);
  }

  /** The leftmost face in a file. */
  IndexedFace getFace(String fileName) {
    return library.getFacesByGroup().values().stream()
        .flatMap(List::stream)
        .filter(face -> face.file().endsWith(fileName))
        .min(Comparator.comparingDouble(face -> face.box().x()))
        .orElseThrow();
  }

  NamingResult nameGroupOf(String fileName, String name) {
    return library.nameGroup(getFace(fileName).group(), name, false);
  }

  /** Each group as its name, if any, and its sorted file names without extensions. */
  List<String> describeGroups() {
    return library.getFacesByGroup().entrySet().stream()
        .map(entry ->
            (entry.getKey().ignored()
                    ? "ignored: "
                    : entry.getKey().name() == null ? "" : entry.getKey().name() + ": ")
                + entry.getValue().stream()
                    .map(face -> getStem(face.file()))
                    .sorted()
                    .collect(Collectors.joining(" ")))
        .toList();
  }

  List<String> findStems(String... names) {
    return library.findPhotos(List.of(names)).stream().map(photo -> getStem(photo.file())).toList();
  }

  private static String getStem(Path file) {
    return requireNonNull(file.getFileName()).toString().replaceFirst("\\..*", "");
  }

  String readDatabaseFile() throws IOException {
    return Files.readString(home.resolve("gallery.db"), ISO_8859_1);
  }

  /** Makes the index look as if another model had made it. */
  void changeEmbedder() throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + home.resolve("gallery.db"));
        Statement statement = connection.createStatement()) {
      statement.executeUpdate("UPDATE library_photo SET embedder = 'older'");
      statement.executeUpdate("UPDATE library_embedding SET embedding = x'00'");
      statement.executeUpdate("UPDATE library_state SET content = content + 1");
    }
  }
}
