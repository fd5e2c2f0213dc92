package app.mien.gallery;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The photo library's stored assignments, joined with names and paths for display. */
public final class LibraryQueries {
  private static final String BEST_FIRST = " ORDER BY f.weight DESC, f.id";

  private final Database database;

  LibraryQueries(Database database) {
    this.database = database;
  }

  /** Largest first. */
  public List<FaceGroup> findGroups() {
    // With one max() in a query, SQLite takes the bare columns from the row that has the maximum.
    return database.query(
        """
        SELECT group_number, (SELECT name FROM person WHERE id = assigned),
          sum(pin_kind = 'IGNORED') > 0, count(*), id, max(weight)
        FROM library_face WHERE group_number > 0 GROUP BY group_number ORDER BY 4 DESC, 1
        """,
        row ->
            new FaceGroup(
                row.getLong(1),
                row.getString(2),
                row.getBoolean(3),
                row.getInt(4),
                row.getLong(5)));
  }

  public List<IndexedFace> findAllFaces() {
    return selectFaces("TRUE" + BEST_FIRST);
  }

  public List<IndexedFace> findFacesInGroup(long group) {
    return selectFaces("group_number = ?" + BEST_FIRST, group);
  }

  /**
   * The named faces of all the photos that show {@code person}, by location and then from the left.
   */
  public List<IndexedFace> findNamedFacesInPhotosOf(Person person) {
    return selectFaces(
        "+assigned IS NOT NULL AND photo IN (SELECT photo FROM library_face WHERE assigned = ?) ORDER BY location, x",
        person.id());
  }

  /** The names of the people who have suggestions, the one with the most first. */
  public List<String> findSuggestedNames() {
    return database.query(
        "SELECT name FROM library_face JOIN person p ON p.id = suggested GROUP BY p.id ORDER BY count(*) DESC, p.id",
        row -> row.getString(1));
  }

  /** The most similar first. */
  public List<IndexedFace> findSuggestedFaces(Person person) {
    return selectFaces("suggested = ? ORDER BY suggestion_score DESC, f.id", person.id());
  }

  private List<IndexedFace> selectFaces(String clause, Object... values) {
    return database.query(
        """
        SELECT x, y, f.width, f.height, f.id, location, group_number,
          (SELECT name FROM person WHERE id = assigned), f.person IS NOT NULL
        FROM library_face f JOIN library_photo p ON p.id = photo WHERE
        """
            + clause,
        row ->
            new IndexedFace(
                row.getLong(5),
                Path.of(URI.create(row.getString(6))),
                LibraryFaceRepository.readBox(row),
                row.getLong(7),
                row.getString(8),
                row.getBoolean(9)),
        values);
  }

  public Optional<byte[]> readThumbnail(long face) {
    return database
        .query("SELECT jpeg FROM library_thumbnail WHERE face = ?", row -> row.getBytes(1), face)
        .stream()
        .findFirst();
  }
}
