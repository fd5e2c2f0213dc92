package app.mien.gallery;

import java.util.List;

/** The ordered schema migrations. docs/gallery-format.md describes each column. */
final class Schema {

  /** "Mien" in ASCII, in the file's header. */
  static final int APPLICATION_ID = 0x4d69656e;

  private static final List<String> VERSION_1 =
      List.of(
          "CREATE TABLE setting (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT",
          "CREATE TABLE revision (content INTEGER NOT NULL, trained INTEGER NOT NULL) STRICT",
          "INSERT INTO revision VALUES (0, 0)",
          """
          CREATE TABLE person (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL UNIQUE) STRICT
          """,
          """
          CREATE TABLE face (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            person INTEGER NOT NULL REFERENCES person ON DELETE CASCADE,
            digest TEXT NOT NULL,
            source_size INTEGER NOT NULL,
            added INTEGER NOT NULL,
            embedder TEXT NOT NULL,
            embedding BLOB NOT NULL,
            UNIQUE (person, digest)) STRICT
          """,
          """
          CREATE TABLE crop (
            face INTEGER PRIMARY KEY REFERENCES face ON DELETE CASCADE,
            jpeg BLOB NOT NULL) STRICT
          """,
          """
          CREATE TABLE rejection (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            person INTEGER NOT NULL REFERENCES person ON DELETE CASCADE,
            added INTEGER NOT NULL,
            embedder TEXT NOT NULL,
            embedding BLOB NOT NULL,
            pixels BLOB NOT NULL) STRICT
          """,
          "CREATE INDEX rejection_by_person ON rejection (person)",
          """
          CREATE TABLE network (
            person INTEGER PRIMARY KEY REFERENCES person ON DELETE CASCADE,
            fingerprint INTEGER NOT NULL,
            weights BLOB NOT NULL) STRICT
          """,
          """
          CREATE TABLE sighting (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            person INTEGER NOT NULL REFERENCES person ON DELETE CASCADE,
            arrived INTEGER NOT NULL,
            departed INTEGER NOT NULL CHECK (departed >= arrived),
            source TEXT NOT NULL,
            uuid TEXT NOT NULL UNIQUE,
            changed INTEGER NOT NULL) STRICT
          """,
          "CREATE INDEX sighting_by_time ON sighting (departed)",
          "CREATE INDEX sighting_by_person ON sighting (person)",
          "PRAGMA application_id = " + APPLICATION_ID);

  /** Entry n migrates from version n to n + 1. A released migration is never edited. */
  static final List<List<String>> MIGRATIONS =
      List.of(
          VERSION_1,
          List.of("ALTER TABLE face ADD COLUMN confirmed INTEGER NOT NULL DEFAULT 0"),
          MonitoringRepository.MIGRATION,
          MemberRepository.MIGRATION,
          ScheduleRepository.MIGRATION,
          SourceRepository.MIGRATION,
          LibraryRepository.MIGRATION);

  static final int VERSION = MIGRATIONS.size();

  private Schema() {}

  /**
   * Applies each migration up to {@code targetVersion} in its own transaction. Other processes may
   * be doing so too.
   */
  static void migrate(Database database, int targetVersion) {
    while (readVersion(database) < targetVersion) {
      database.write(() -> {
        int version = readVersion(database);
        if (version < targetVersion) {
          MIGRATIONS.get(version).forEach(database::update);
          database.update("PRAGMA user_version = " + (version + 1));
        }
        return version;
      });
    }
  }

  static int readVersion(Database database) {
    return (int) database.queryLong("PRAGMA user_version");
  }
}
