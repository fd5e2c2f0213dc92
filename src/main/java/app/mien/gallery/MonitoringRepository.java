package app.mien.gallery;

import java.time.Instant;
import java.util.List;

/** The intervals in which each camera was delivering frames and logging. A gap is an outage. */
public final class MonitoringRepository {
  static final List<String> MIGRATION =
      List.of(
          """
          CREATE TABLE monitoring (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            source TEXT NOT NULL,
            started INTEGER NOT NULL,
            ended INTEGER NOT NULL) STRICT
          """,
          "CREATE INDEX monitoring_by_time ON monitoring (ended, started)",
          "CREATE INDEX monitoring_by_source ON monitoring (source, started)",
          "ALTER TABLE sighting ADD COLUMN verified INTEGER NOT NULL DEFAULT 1",
          "ALTER TABLE sighting ADD COLUMN edited INTEGER NOT NULL DEFAULT 0",
          "UPDATE sighting SET edited = 1 WHERE source = 'by hand'",
          """
          CREATE TABLE snapshot (
            sighting INTEGER PRIMARY KEY REFERENCES sighting ON DELETE CASCADE,
            jpeg BLOB NOT NULL) STRICT
          """,
          """
          CREATE TABLE retraction (
            person INTEGER NOT NULL REFERENCES person ON DELETE CASCADE,
            arrived INTEGER NOT NULL,
            departed INTEGER NOT NULL,
            PRIMARY KEY (person, arrived, departed)) STRICT
          """,
          // A day's attendance is read from these two indexes alone.
          "CREATE INDEX sighting_by_day ON sighting (person, departed, arrived, verified, edited)",
          "CREATE INDEX long_sighting ON sighting (person, departed) WHERE departed - arrived > 86400000");

  /** One uninterrupted interval of one source. */
  public record Interval(String source, Instant started, Instant ended) {}

  private final Database database;

  MonitoringRepository(Database database) {
    this.database = database;
  }

  /** Starts an interval, and returns its id. */
  public long start(String source, Instant time) {
    return database.write(() ->
        database.queryLong(
            "INSERT INTO monitoring VALUES (NULL, ?1, ?2, ?2) RETURNING id",
            source,
            time.toEpochMilli()));
  }

  public void extend(long id, Instant ended) {
    database.update(
        "UPDATE monitoring SET ended = max(ended, ?) WHERE id = ?", ended.toEpochMilli(), id);
  }

  /** Adds an interval from another gallery, or extends this gallery's copy of it. */
  public void merge(Interval interval) {
    database.write(() -> {
      Object[] values = {
        interval.source(), interval.started().toEpochMilli(), interval.ended().toEpochMilli()
      };
      String extend =
          "UPDATE monitoring SET ended = max(ended, ?3) WHERE source = ?1 AND started = ?2";
      return database.update(extend, values) > 0
          || database.update("INSERT INTO monitoring VALUES (NULL, ?1, ?2, ?3)", values) > 0;
    });
  }

  public boolean hasIntervalBefore(Instant time) {
    return database.queryLong(
            "SELECT EXISTS (SELECT 1 FROM monitoring WHERE started < ?)", time.toEpochMilli())
        > 0;
  }

  /** The intervals that overlap {@code from} to {@code to}, in order of their start. */
  public List<Interval> findBetween(Instant from, Instant to) {
    return database.query(
        "SELECT source, started, ended FROM monitoring WHERE ended >= ? AND started < ? ORDER BY started",
        row ->
            new Interval(
                row.getString(1),
                Instant.ofEpochMilli(row.getLong(2)),
                Instant.ofEpochMilli(row.getLong(3))),
        from.toEpochMilli(),
        to.toEpochMilli());
  }
}
