package app.mien.gallery;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The photo library's directories, photos and revision. docs/library.md describes the tables. */
public final class LibraryRepository {
  static final List<String> MIGRATION =
      List.of(
          """
          CREATE TABLE library_state (
            content INTEGER NOT NULL,
            labels INTEGER NOT NULL,
            grouped_content INTEGER NOT NULL,
            grouped_labels INTEGER NOT NULL,
            grouped_network TEXT NOT NULL,
            last_number INTEGER NOT NULL) STRICT
          """,
          "INSERT INTO library_state VALUES (0, 0, 0, 0, '', 0)",
          """
          CREATE TABLE library_directory (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            location TEXT NOT NULL UNIQUE) STRICT
          """,
          """
          CREATE TABLE library_photo (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            directory INTEGER NOT NULL REFERENCES library_directory ON DELETE CASCADE,
            location TEXT NOT NULL UNIQUE,
            size INTEGER NOT NULL,
            modified INTEGER NOT NULL,
            indexed_at INTEGER NOT NULL,
            digest TEXT NOT NULL,
            width INTEGER NOT NULL,
            height INTEGER NOT NULL,
            embedder TEXT NOT NULL) STRICT
          """,
          "CREATE INDEX library_photo_by_digest ON library_photo (digest)",
          """
          CREATE TABLE library_face (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            photo INTEGER NOT NULL REFERENCES library_photo ON DELETE CASCADE,
            x REAL NOT NULL, y REAL NOT NULL, width REAL NOT NULL, height REAL NOT NULL,
            weight REAL NOT NULL,
            enrollable INTEGER NOT NULL,
            person INTEGER REFERENCES person ON DELETE SET NULL,
            pin INTEGER NOT NULL DEFAULT 0,
            pin_kind TEXT NOT NULL DEFAULT 'NONE',
            group_number INTEGER NOT NULL DEFAULT 0,
            assigned INTEGER REFERENCES person ON DELETE SET NULL,
            suggested INTEGER REFERENCES person ON DELETE SET NULL,
            suggestion_score REAL NOT NULL DEFAULT 0) STRICT
          """,
          "CREATE INDEX library_face_by_photo ON library_face (photo)",
          "CREATE INDEX library_face_by_group ON library_face (group_number)",
          "CREATE INDEX library_face_by_person ON library_face (person) WHERE person IS NOT NULL",
          "CREATE INDEX library_face_by_assigned ON library_face (assigned) WHERE assigned IS NOT NULL",
          "CREATE INDEX library_face_by_suggested ON library_face (suggested) WHERE suggested IS NOT NULL",
          """
          CREATE TABLE library_embedding (
            face INTEGER PRIMARY KEY REFERENCES library_face ON DELETE CASCADE,
            embedding BLOB NOT NULL) STRICT
          """,
          """
          CREATE TABLE library_thumbnail (
            face INTEGER PRIMARY KEY REFERENCES library_face ON DELETE CASCADE,
            jpeg BLOB NOT NULL) STRICT
          """,
          """
          CREATE TABLE library_rejection (
            face INTEGER NOT NULL REFERENCES library_face ON DELETE CASCADE,
            person INTEGER NOT NULL REFERENCES person ON DELETE CASCADE,
            PRIMARY KEY (face, person)) STRICT
          """,
          """
          CREATE TABLE library_erasure (
            photo INTEGER NOT NULL REFERENCES library_photo ON DELETE CASCADE,
            x REAL NOT NULL, y REAL NOT NULL, width REAL NOT NULL, height REAL NOT NULL) STRICT
          """,
          "CREATE INDEX library_erasure_by_photo ON library_erasure (photo)");

  private final Database database;

  /**
   * What the assignments depend on.
   *
   * @param content incremented when photos change
   * @param labels incremented at each of the user's decisions
   * @param network identifies the state of the people and their network
   */
  public record Revision(long content, long labels, String network) {}

  /** A directory that the user added, and the number of photos that are indexed under it. */
  public record Root(long id, Path path, int photoCount) {}

  LibraryRepository(Database database) {
    this.database = database;
  }

  public LibraryFaceRepository faces() {
    return new LibraryFaceRepository(database);
  }

  public LibraryQueries queries() {
    return new LibraryQueries(database);
  }

  public Revision getRevision() {
    return selectRevision(
        "s.content, s.labels, r.content || '/' || r.trained FROM library_state s, revision r");
  }

  /** The revision that the stored assignments were computed for. */
  public Revision getGroupedRevision() {
    return selectRevision("grouped_content, grouped_labels, grouped_network FROM library_state");
  }

  private Revision selectRevision(String clause) {
    return database
        .query(
            "SELECT " + clause,
            row -> new Revision(row.getLong(1), row.getLong(2), row.getString(3)))
        .getFirst();
  }

  public void setGroupedRevision(Revision revision) {
    database.update(
        "UPDATE library_state SET grouped_content = ?, grouped_labels = ?, grouped_network = ?",
        revision.content,
        revision.labels,
        revision.network);
  }

  public void incrementContentRevision() {
    database.update("UPDATE library_state SET content = content + 1");
  }

  public void incrementLabelRevision() {
    database.update("UPDATE library_state SET labels = labels + 1");
  }

  /** Reserves {@code count} consecutive group or pin numbers, and returns the first. */
  public long allocateNumbers(int count) {
    return database.write(() ->
        database.queryLong(
                "UPDATE library_state SET last_number = last_number + ? RETURNING last_number",
                count)
            - count
            + 1);
  }

  public List<Root> findRoots() {
    return database.query(
        """
        SELECT id, location, (SELECT count(*) FROM library_photo WHERE directory = d.id)
        FROM library_directory d ORDER BY location
        """,
        row -> new Root(row.getLong(1), Path.of(URI.create(row.getString(2))), row.getInt(3)));
  }

  /**
   * The id of the root that contains {@code directory}. If new, it replaces the roots inside it.
   */
  public long findOrAddRoot(Path directory) {
    return findRootOf(directory)
        .orElseGet(
            () -> database.write(() -> findRootOf(directory).orElseGet(() -> addRoot(directory))));
  }

  private Optional<Long> findRootOf(Path directory) {
    return findRoots().stream()
        .filter(root -> directory.startsWith(root.path))
        .map(Root::id)
        .findFirst();
  }

  private long addRoot(Path directory) {
    List<Root> nested =
        findRoots().stream().filter(root -> root.path.startsWith(directory)).toList();
    long id =
        database.queryLong(
            "INSERT INTO library_directory VALUES (NULL, ?) RETURNING id",
            directory.toUri().toString());
    for (Root root : nested) {
      database.update("UPDATE library_photo SET directory = ? WHERE directory = ?", id, root.id);
      removeRoot(root);
    }
    incrementContentRevision();
    return id;
  }

  public void removeRoot(Root root) {
    database.update("DELETE FROM library_directory WHERE id = ?", root.id);
  }

  public List<LibraryPhoto> findPhotos() {
    return selectPhotos("");
  }

  public Optional<LibraryPhoto> findPhoto(long id) {
    return selectPhotos("WHERE id = ?", id).stream().findFirst();
  }

  public Optional<LibraryPhoto> findPhotoByLocation(String location) {
    return selectPhotos("WHERE location = ?", location).stream().findFirst();
  }

  /** The earliest indexed photo with this content. */
  public Optional<LibraryPhoto> findPhotoByDigest(String digest) {
    return selectPhotos("WHERE digest = ? ORDER BY id LIMIT 1", digest).stream().findFirst();
  }

  private List<LibraryPhoto> selectPhotos(String clause, Object... values) {
    return database.query(
        "SELECT * FROM library_photo " + clause,
        row ->
            new LibraryPhoto(
                row.getLong(1),
                row.getLong(2),
                row.getString(3),
                row.getLong(4),
                row.getLong(5),
                row.getLong(6),
                row.getString(7),
                row.getInt(8),
                row.getInt(9),
                row.getString(10)),
        values);
  }

  /** Stores a photo with no faces, and returns its id. It must be called in a write transaction. */
  public long addPhoto(LibraryPhoto photo) {
    return database.queryLong(
        "INSERT INTO library_photo VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        photo.directory(),
        photo.location(),
        photo.size(),
        photo.modified(),
        photo.indexed(),
        photo.digest(),
        photo.width(),
        photo.height(),
        photo.embedder());
  }

  /** Gives the photo with this {@code id} the location and timestamps of {@code target}. */
  public void movePhoto(long id, LibraryPhoto target) {
    database.update(
        "UPDATE library_photo SET directory = ?, location = ?, modified = ?, indexed_at = ? WHERE id = ?",
        target.directory(),
        target.location(),
        target.modified(),
        target.indexed(),
        id);
  }

  public void removePhoto(long id) {
    database.update("DELETE FROM library_photo WHERE id = ?", id);
  }
}
