package app.mien.gallery;

import app.mien.error.MienException;
import app.mien.platform.NativeLibraryExtractor;
import app.mien.platform.OperatingSystem;
import app.mien.platform.OutputFile;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.sqlite.SQLiteConfig;

/**
 * Opens a gallery's file, making it first if necessary, and rejects a foreign, newer or corrupt
 * one.
 */
final class DatabaseOpener {
  static final String FILE_NAME = "gallery.db";
  private static final int BUSY_TIMEOUT_MILLIS = 60_000;

  /** A larger file would slow every start, so it is checked just before its first change. */
  private static final long MAX_EAGER_CHECK_BYTES = 16_000_000;

  private DatabaseOpener() {}

  static Database open(Path directory) {
    Path file = directory.resolve(FILE_NAME);
    create(directory, file);
    useUnpackedLibrary();
    var database = new Database(file, () -> connect(file));
    try {
      database.read(() -> checkFormat(database, file));
      Schema.migrate(database, Schema.VERSION);
      if (file.toFile().length() <= MAX_EAGER_CHECK_BYTES) {
        database.verify();
      }
      return database;
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }

  private static void create(Path directory, Path file) {
    if (Files.exists(file)) {
      return;
    }
    try {
      Files.createDirectories(directory, OutputFile.getOwnerOnlyAttributes("rwx------"));
      Files.createFile(file, OutputFile.getOwnerOnlyAttributes("rw-------"));
    } catch (IOException e) {
      boolean createdConcurrently = e instanceof FileAlreadyExistsException && Files.exists(file);
      if (!createdConcurrently) {
        throw MienException.of("Cannot make a gallery in " + directory, e);
      }
    }
  }

  private static Connection connect(Path file) {
    // SQLite's default rollback journal is deleted at each commit. A write-ahead log would keep
    // copies of what was erased for as long as another process had the gallery open.
    var config = new SQLiteConfig();
    config.enforceForeignKeys(true);
    config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
    config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
    // Deleting the journal is what commits, so that too must reach the disk.
    config.setPragma(SQLiteConfig.Pragma.SYNCHRONOUS, "EXTRA");

    config.setTempStore(SQLiteConfig.TempStore.MEMORY);
    config.setGetGeneratedKeys(false);
    try {
      Connection connection = config.createConnection("jdbc:sqlite:" + toSqliteUri(file.toUri()));
      try (var statement = connection.createStatement()) {
        // On macOS a plain fsync leaves data in the drive's cache. SQLiteConfig misspells this
        // pragma.
        statement.execute("PRAGMA fullfsync = 1");
      }
      return connection;
    } catch (SQLException e) {
      throw Database.translateError(file, e);
    }
  }

  /** SQLite refuses a URI's authority, so a UNC server goes into the path. */
  static String toSqliteUri(URI uri) {
    return uri.getRawAuthority() == null
        ? uri.toString()
        : "file:////" + uri.getRawAuthority() + uri.getRawPath();
  }

  private static void useUnpackedLibrary() {
    String system =
        switch (OperatingSystem.current()) {
          case LINUX -> "Linux";
          case MAC -> "Mac";
          case WINDOWS -> "Windows";
        };
    String directory =
        "org/sqlite/native/" + system + (OperatingSystem.isArm() ? "/aarch64" : "/x86_64");
    Path unpacked = NativeLibraryExtractor.extract(directory, System.mapLibraryName("sqlitejdbc"));
    System.setProperty("org.sqlite.lib.path", unpacked.toAbsolutePath().toString());
  }

  /** Returns the schema version, which is 0 for an empty file. */
  private static int checkFormat(Database database, Path file) {
    int version = Schema.readVersion(database);
    if (version == 0 && database.queryLong("SELECT count(*) FROM sqlite_schema") == 0) {
      return 0;
    }
    if (database.queryLong("PRAGMA application_id") != Schema.APPLICATION_ID) {
      throw new MienException(
          file
              + " is not a Mien gallery, and was left as it is. Choose another folder with --home.");
    }

    if (version > Schema.VERSION) {
      throw new MienException(
          ("The gallery %s has format %d, from a newer Mien, and was left as it is."
                  + " This Mien reads format %d: upgrade it.")
              .formatted(file, version, Schema.VERSION));
    }
    if (version < 1) {
      throw database.createCorruptError();
    }
    return version;
  }
}
