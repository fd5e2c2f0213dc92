package app.mien.gallery;

import java.util.List;

/** The trained network, kept person by person, and whether it is up to date. */
public final class NetworkRepository {
  private final Database database;

  NetworkRepository(Database database) {
    this.database = database;
  }

  /**
   * One person's part of the network.
   *
   * @param fingerprint stands for the photos and settings that it was trained with
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record PersonWeights(long person, long fingerprint, byte[] weights) {}

  /**
   * Where a gallery stands. It differs after any change to people, photos or the network, by any
   * process, and takes microseconds to read.
   *
   * @param content counts the changes
   * @param trained the count that the network was trained at
   */
  public record Revision(long content, long trained) {
    public boolean isTrained() {
      return content == trained;
    }
  }

  public Revision getRevision() {
    return database
        .query(
            "SELECT content, trained FROM revision", r -> new Revision(r.getLong(1), r.getLong(2)))
        .getFirst();
  }

  /** Whether the gallery is empty, and so needs no network. */
  public boolean hasNoPeople() {
    return database.queryLong("SELECT EXISTS (SELECT 1 FROM person)") == 0;
  }

  public List<PersonWeights> findAllWeights() {
    return database.query(
        "SELECT person, fingerprint, weights FROM network",
        row ->
            new PersonWeights(row.getLong(1), row.getLong(2), BlobCodec.readBytes(row, "weights")));
  }

  /** Stores the parts that training changed, and marks the network as up to date. */
  public void store(List<PersonWeights> changed) {
    database.write(() -> {
      for (PersonWeights weights : changed) {
        database.update(
            "REPLACE INTO network VALUES (?, ?, ?)",
            weights.person(),
            weights.fingerprint(),
            BlobCodec.encode(weights.weights()));
      }
      return database.update("UPDATE revision SET content = content + 1, trained = content + 1");
    });
  }

  /** Drops the whole network. */
  public void deleteAllWeights() {
    database.update("DELETE FROM network");
    incrementRevision();
  }

  /** Drops a part that may now give a wrong name. */
  void deleteWeights(long person) {
    database.update("DELETE FROM network WHERE person = ?", person);
    incrementRevision();
  }

  void incrementRevision() {
    database.update("UPDATE revision SET content = content + 1");
  }
}
