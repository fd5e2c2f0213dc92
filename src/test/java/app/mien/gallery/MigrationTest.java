package app.mien.gallery;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.GalleryFixtures;
import app.mien.JvmProcessBuilder;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each migration is all or nothing, even when its process is killed. */
class MigrationTest {
  private static final Path FIXTURE =
      Path.of("src/test/resources/app/mien/gallery/version-1/gallery.db");

  @TempDir Path home;

  /**
   * Migrates, and halts the JVM when the migration to the version in {@code args[1]} is about to
   * commit.
   */
  public static void main(String[] args) throws SQLException {
    Path file = Path.of(args[0]);
    Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
    var database = new Database(file, () -> connection);
    // A tiny cache spills uncommitted pages into the file, so that only the journal can undo them.
    database.update("PRAGMA cache_size = 1");
    Schema.migrate(database, Integer.parseInt(args[1]) - 1);
    database.write(() -> {
      Schema.migrate(database, Integer.parseInt(args[1]));
      Runtime.getRuntime().halt(9);
      return 0;
    });
  }

  @Test
  void releasedGalleryOpensWholeAfterEveryMigrationWasKilled()
      throws IOException, InterruptedException {
    Path file = Files.copy(FIXTURE, home.resolve("gallery.db"));
    Path uninterrupted = Files.createDirectory(home.resolve("uninterrupted"));
    Files.copy(FIXTURE, uninterrupted.resolve("gallery.db"));

    for (int version = 2; version <= Schema.VERSION; version++) {
      assertThat(JvmProcessBuilder.create(MigrationTest.class, file, version).start().waitFor())
          .isEqualTo(9);
      assertThat(home.resolve("gallery.db-journal")).exists();
    }

    try (Gallery actual = Gallery.open(home);
        Gallery expected = Gallery.open(uninterrupted)) {
      assertThat(GalleryFixtures.readContents(actual))
          .hasSize(3)
          .isEqualTo(GalleryFixtures.readContents(expected));
    }
  }

  @Test
  void commitsUseFullFsync() {
    try (Database database = DatabaseOpener.open(home)) {
      assertThat(database.queryLong("PRAGMA fullfsync")).isEqualTo(1);
    }
  }

  @Test
  void uncServerGoesIntoThePathOfTheSqliteUri() {
    assertThat(DatabaseOpener.toSqliteUri(URI.create("file://nas/my%20share/gallery.db")))
        .isEqualTo("file:////nas/my%20share/gallery.db");
  }
}
