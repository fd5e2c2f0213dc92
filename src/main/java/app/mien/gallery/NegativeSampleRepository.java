package app.mien.gallery;

import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** The negative samples in a gallery. Lists are oldest first. */
public final class NegativeSampleRepository {
  private final Database database;
  private final NetworkRepository networks;

  NegativeSampleRepository(Database database, NetworkRepository networks) {
    this.database = database;
    this.networks = networks;
  }

  /** Adds a negative sample, unless the person has it. They are unnamed until retrained. */
  public void add(Person person, float[] embedding, float[] pixels, String embedder) {
    database.write(() -> {
      if (select("WHERE person = ? AND embedding = ?", person.id(), embedding).isEmpty()
          || pixels.length > 0) {
        // Repeating it with pixel features in use activates it for those.
        database.update(
            "DELETE FROM rejection WHERE person = ? AND embedding = ?", person.id(), embedding);
        database.update(
            "INSERT INTO rejection VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            UUID.randomUUID().toString(),
            person.id(),
            System.currentTimeMillis(),
            embedder,
            embedding,
            pixels);
        networks.deleteWeights(person.id());
      }
      return person;
    });
  }

  public List<NegativeSample> findAll() {
    return select("");
  }

  public List<NegativeSample> findByPerson(Person person) {
    return select("WHERE person = ?", person.id());
  }

  private List<NegativeSample> select(String clause, Object... values) {
    return database.query(
        "SELECT * FROM rejection " + clause + " ORDER BY number",
        row ->
            new NegativeSample(
                row.getString("id"),
                row.getLong("person"),
                row.getString("embedder"),
                BlobCodec.readVector(row, "embedding"),
                BlobCodec.readVector(row, "pixels"),
                Instant.ofEpochMilli(row.getLong("added"))),
        values);
  }

  /** Removes a negative sample, and returns whether there was one. */
  public boolean remove(String id) {

    return database.write(() -> {
      boolean removed = database.update("DELETE FROM rejection WHERE id = ?", id) > 0;
      if (removed) {
        networks.incrementRevision();
      }
      return removed;
    });
  }
}
