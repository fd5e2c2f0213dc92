package app.mien.gallery;

import java.util.List;
import java.util.OptionalInt;

/** Named cameras and streams. They stay in the private database, and are never exported. */
public final class SourceRepository {
  static final List<String> MIGRATION =
      List.of(
          "CREATE TABLE source (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, address TEXT NOT NULL, certificate TEXT NOT NULL, rotation INTEGER) STRICT",
          "CREATE TABLE retained_topic (broker TEXT NOT NULL, topic TEXT NOT NULL, person INTEGER NOT NULL, PRIMARY KEY (broker, topic)) STRICT");

  private final Database database;

  SourceRepository(Database database) {
    this.database = database;
  }

  /** In the order in which they were added. */
  public List<NamedSource> findAll() {
    return database.query(
        "SELECT id, name, kind, address, certificate, rotation FROM source ORDER BY id",
        row ->
            new NamedSource(
                row.getLong(1),
                row.getString(2),
                NamedSource.Kind.valueOf(row.getString(3)),
                row.getString(4),
                row.getString(5),
                row.getObject(6) == null ? OptionalInt.empty() : OptionalInt.of(row.getInt(6))));
  }

  /** Adds {@code source}, or replaces the address and options of the one with its name. */
  public void put(NamedSource source) {
    database.update(
        "INSERT INTO source VALUES (NULL, ?1, ?2, ?3, ?4, nullif(?5, -1)) ON CONFLICT (name) DO UPDATE SET kind = ?2, address = ?3, certificate = ?4, rotation = nullif(?5, -1)",
        source.name(),
        source.kind().name(),
        source.address(),
        source.certificate(),
        source.rotation().orElse(-1));
  }

  public void remove(long id) {
    database.update("DELETE FROM source WHERE id = ?", id);
  }

  public RetainedTopicRepository retainedTopics() {
    return new RetainedTopicRepository(database);
  }
}
