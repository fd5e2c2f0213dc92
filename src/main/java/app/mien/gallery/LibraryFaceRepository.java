package app.mien.gallery;

import app.mien.vision.Box;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The photo library's faces. Its callers provide the write transaction. Lists are ordered by id.
 */
public final class LibraryFaceRepository {
  private final Database database;

  LibraryFaceRepository(Database database) {
    this.database = database;
  }

  public boolean isEmpty() {
    return database.queryLong("SELECT EXISTS (SELECT 1 FROM library_face)") == 0;
  }

  public List<LibraryFace> findAll() {
    return select("TRUE");
  }

  public Optional<LibraryFace> find(long id) {
    return select("id = ?", id).stream().findFirst();
  }

  public List<LibraryFace> findByPhoto(long photo) {
    return select("photo = ?", photo);
  }

  public List<LibraryFace> findByGroup(long group) {
    return select("group_number = ?", group);
  }

  /** The number of the group of a person's faces, if they have any. */
  public Optional<Long> findGroupOf(Person person) {
    return database
        .query(
            "SELECT group_number FROM library_face WHERE assigned = ? LIMIT 1",
            row -> row.getLong(1),
            person.id())
        .stream()
        .findFirst();
  }

  private List<LibraryFace> select(String condition, Object... values) {
    return database.query(
        """
        SELECT x, y, width, height, id, photo, weight, enrollable, person, pin, pin_kind,
          (SELECT group_concat(person) FROM library_rejection WHERE face = f.id),
          group_number, assigned, suggested, suggestion_score
        FROM library_face f WHERE %s ORDER BY id
        """
            .formatted(condition),
        row ->
            new LibraryFace(
                row.getLong(5),
                row.getLong(6),
                readBox(row),
                row.getDouble(7),
                row.getBoolean(8),
                new LibraryFace.Label(
                    row.getLong(9),
                    row.getLong(10),
                    LibraryFace.PinKind.valueOf(row.getString(11)),
                    parseIds(row.getString(12))),
                new LibraryFace.Assignment(
                    row.getLong(13), row.getLong(14), row.getLong(15), row.getFloat(16))),
        values);
  }

  private static Set<Long> parseIds(@Nullable String ids) {
    return ids == null
        ? Set.of()
        : Stream.of(ids.split(",", -1)).map(Long::valueOf).collect(Collectors.toSet());
  }

  /** Reads the first four columns. */
  static Box readBox(ResultSet row) throws SQLException {
    return new Box(row.getDouble(1), row.getDouble(2), row.getDouble(3), row.getDouble(4));
  }

  /** The embeddings that {@code embedder} made of the faces with ids in a closed range, by id. */
  public List<Map.Entry<Long, float[]>> findEmbeddings(String embedder, long firstId, long lastId) {
    return database.query(
        """
        SELECT face, embedding FROM library_embedding
        JOIN library_face f ON f.id = face JOIN library_photo p ON p.id = f.photo
        WHERE face BETWEEN ? AND ? AND embedder = ?
        """,
        row -> Map.entry(row.getLong(1), BlobCodec.readVector(row, "embedding")),
        firstId,
        lastId,
        embedder);
  }

  /** Stores a face under a new id. */
  public void add(long photo, LibraryFace face, float[] embedding, byte[] thumbnail) {
    Box box = face.box();
    long id =
        database.queryLong(
            "INSERT INTO library_face (photo, x, y, width, height, weight, enrollable) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
            photo,
            box.x(),
            box.y(),
            box.width(),
            box.height(),
            face.weight(),
            face.enrollable());
    database.update("INSERT INTO library_embedding VALUES (?, ?)", id, embedding);
    database.update("INSERT INTO library_thumbnail VALUES (?, ?)", id, thumbnail);
    if (!face.label().equals(LibraryFace.Label.NONE)) {
      setLabel(id, face.label());
    }
    if (!face.assignment().equals(LibraryFace.Assignment.NONE)) {
      setAssignment(id, face.assignment());
    }
  }

  /** Ids of people and faces that do not exist, such as 0, are not stored. */
  public void setLabel(long id, LibraryFace.Label label) {
    database.update(
        "UPDATE library_face SET person = (SELECT id FROM person WHERE id = ?), pin = ?, pin_kind = ? WHERE id = ?",
        label.person(),
        label.pin(),
        label.pinKind().name(),
        id);
    database.update("DELETE FROM library_rejection WHERE face = ?", id);
    for (long person : label.rejectedPeople()) {
      database.update(
          "INSERT INTO library_rejection SELECT f.id, p.id FROM library_face f, person p WHERE f.id = ? AND p.id = ?",
          id,
          person);
    }
  }

  public void setAssignment(long id, LibraryFace.Assignment assignment) {
    database.update(
        """
        UPDATE library_face SET group_number = ?, assigned = (SELECT id FROM person WHERE id = ?),
          suggested = (SELECT id FROM person WHERE id = ?), suggestion_score = ? WHERE id = ?
        """,
        assignment.group(),
        assignment.person(),
        assignment.suggestedPerson(),
        assignment.suggestionScore(),
        id);
  }

  /** Deletes a face, and records its box so that no later scan indexes it again. */
  public void erase(LibraryFace face) {
    database.update("DELETE FROM library_face WHERE id = ?", face.id());
    addErasedBox(face.photo(), face.box());
  }

  public void addErasedBox(long photo, Box box) {
    database.update(
        "INSERT INTO library_erasure VALUES (?, ?, ?, ?, ?)",
        photo,
        box.x(),
        box.y(),
        box.width(),
        box.height());
  }

  public List<Box> findErasedBoxes(long photo) {
    return database.query(
        "SELECT x, y, width, height FROM library_erasure WHERE photo = ?",
        LibraryFaceRepository::readBox,
        photo);
  }
}
