package app.mien.gallery;

import app.mien.error.MienException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.UUID;

/** The photos in a gallery: for each, a face crop and its embedding. Lists are oldest first. */
public final class FaceRepository {
  private final Database database;
  private final PersonRepository people;
  private final NetworkRepository networks;

  FaceRepository(Database database, PersonRepository people, NetworkRepository networks) {
    this.database = database;
    this.people = people;
    this.networks = networks;
  }

  /**
   * Adds photos of a person, and the person if they are new.
   *
   * @return the photos that the person did not have yet
   */
  public List<StoredFace> add(String name, List<EnrolmentSample> faces) {
    if (faces.isEmpty()) {
      return List.of();
    }
    return database.write(() -> {
      long person = people.findOrAdd(name).id();
      var added = new ArrayList<StoredFace>();
      for (EnrolmentSample face : faces) {
        Optional<StoredFace> existing = find(person, face.digest());
        if (existing.isEmpty()) {
          added.add(insert(person, face));
        } else if (face.confirmed()) {
          confirm(existing.get().id());
        }
      }
      return List.copyOf(added);
    });
  }

  private StoredFace insert(long person, EnrolmentSample face) {
    String id = UUID.randomUUID().toString();
    long now = System.currentTimeMillis();
    database.update(
        "INSERT INTO face VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
        id,
        person,
        face.digest(),
        face.sourceSize(),
        now,
        face.embedder(),
        face.embedding(),
        face.confirmed());
    database.update("INSERT INTO crop VALUES (last_insert_rowid(), ?)", (Object) face.jpeg());
    networks.incrementRevision();
    return new StoredFace(id, person, face.digest(), face.sourceSize(), Instant.ofEpochMilli(now));
  }

  /** See {@link StoredEmbedding#confirmed}. */
  public void confirm(String id) {
    database.write(() -> {
      if (database.update("UPDATE face SET confirmed = 1 WHERE id = ? AND NOT confirmed", id) > 0) {
        networks.incrementRevision();
      }
      return id;
    });
  }

  /** Assigns a photo to {@code target}. If they have one from the same file, it is removed. */
  public void move(StoredFace face, Person target) {
    database.write(() -> {
      database.update(
          "UPDATE OR REPLACE face SET person = ?, confirmed = 1 WHERE id = ?",
          target.id(),
          face.id());
      networks.deleteWeights(face.person());
      return face;
    });
  }

  /** A new log of reversible changes. A connection must have no more than one. */
  public UndoLog createUndoLog() {
    return new UndoLog(database, networks);
  }

  public List<StoredFace> findAll() {
    return select("");
  }

  public List<StoredFace> findByPerson(Person person) {
    return select("WHERE person = ?", person.id());
  }

  /** Each person's oldest photo. */
  public List<StoredFace> findFirstOfEach() {
    return select("WHERE number IN (SELECT min(number) FROM face GROUP BY person)");
  }

  public Optional<StoredFace> find(String id) {
    return select("WHERE id = ?", id).stream().findFirst();
  }

  public StoredFace getById(String id) {
    return find(id).orElseThrow(() -> new MienException("No photo has the id " + id + "."));
  }

  /** The photo that a person has from the file with this digest. */
  public Optional<StoredFace> find(long person, String digest) {
    return select("WHERE person = ? AND digest = ?", person, digest).stream().findFirst();
  }

  /** The photos whose embeddings came from another version of the model. */
  public List<StoredFace> findByOtherEmbedder(String embedder) {
    return select("WHERE embedder <> ?", embedder);
  }

  private List<StoredFace> select(String clause, Object... values) {
    return database.query(
        "SELECT id, person, digest, source_size, added FROM face " + clause + " ORDER BY number",
        row ->
            new StoredFace(
                row.getString(1),
                row.getLong(2),
                row.getString(3),
                row.getInt(4),
                Instant.ofEpochMilli(row.getLong(5))),
        values);
  }

  /** A photo's crop as a JPEG file, unless it has been removed. */
  public Optional<byte[]> readJpeg(String id) {
    return database
        .query(
            "SELECT jpeg FROM crop JOIN face ON face = number WHERE id = ?", r -> r.getBytes(1), id)
        .stream()
        .findFirst();
  }

  public List<StoredEmbedding> findEmbeddings() {
    return findEmbeddings("");
  }

  public List<StoredEmbedding> findEmbeddings(Person person) {
    return findEmbeddings(person.id());
  }

  public List<StoredEmbedding> findEmbeddings(long personId) {
    return findEmbeddings("WHERE person = ?", personId);
  }

  private List<StoredEmbedding> findEmbeddings(String clause, Object... values) {
    return database.query(
        "SELECT id, person, embedding, confirmed FROM face " + clause + " ORDER BY number",
        row ->
            new StoredEmbedding(
                row.getString(1),
                row.getLong(2),
                BlobCodec.readVector(row, "embedding"),
                row.getBoolean(4)),
        values);
  }

  /**
   * For each person who has photos, by id, a text that changes whenever their embeddings, {@code
   * confirmed} flags or negative samples do. It is made of the vectors' stored checksums.
   */
  public SequencedMap<Long, String> findSampleSignatures() {
    var signatures = new TreeMap<Long, String>();
    // The subquery's order is that in which the rows are concatenated.
    database
        .query(
            """
            SELECT person, group_concat(signature) FROM (
              SELECT person, 0, number, hex(substr(embedding, -4)) || confirmed AS signature FROM face
              UNION ALL
              SELECT person, 1, number, hex(substr(embedding, -4) || substr(pixels, -4)) FROM rejection
                WHERE EXISTS (SELECT 1 FROM face WHERE person = rejection.person)
              ORDER BY 1, 2, 3)
            GROUP BY person
            """,
            row -> Map.entry(row.getLong(1), row.getString(2)))
        .forEach(entry -> signatures.put(entry.getKey(), entry.getValue()));
    return signatures;
  }

  public void replaceEmbedding(String id, float[] embedding, String embedder) {
    database.update(
        "UPDATE face SET embedding = ?, embedder = ? WHERE id = ?", embedding, embedder, id);
  }

  /** Removes a photo. It may have shown someone else, so its person is unnamed until retrained. */
  public StoredFace remove(String id) {
    return database.write(() -> {
      StoredFace face = getById(id);
      database.update("DELETE FROM face WHERE id = ?", id);
      networks.deleteWeights(face.person());
      return face;
    });
  }
}
