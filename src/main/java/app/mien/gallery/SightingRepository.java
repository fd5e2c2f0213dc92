package app.mien.gallery;

import app.mien.error.MienException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The log of visits. {@link Gallery#getChangeCounter} tells when to read it again. */
public final class SightingRepository {
  /** The source of a visit that a user entered. */
  public static final String MANUAL_SOURCE = "by hand";

  private static final String LOGGING_KEY = "sightings.logging";
  private static final String SNAPSHOTS_KEY = "sightings.snapshots";

  /** It only grows, so that an import sees an edit as later even after a wrong clock. */
  private static final String MARK_CHANGED =
      "changed = max(changed + 1, CAST(1000 * unixepoch('subsec') AS INTEGER))";

  /** A visit that ends exactly at {@code ?1} is not part of the period that starts then. */
  private static final String OVERLAPS =
      "departed >= ?1 AND arrived < ?2 AND (departed > ?1 OR arrived = ?1)";

  /**
   * One person's visits in a period, which they may extend beyond. If any is verified, the times
   * are those of the verified ones, so that a photo neither hides a late arrival nor adds hours.
   */
  public record VisitSpan(
      long person, boolean verified, Instant arrived, Instant departed, boolean edited) {}

  private final Database database;
  private final PersonRepository people;
  private final SettingsRepository settings;
  private final RetentionPolicy retention;

  SightingRepository(Database database, PersonRepository people, SettingsRepository settings) {
    this.database = database;
    this.people = people;
    this.settings = settings;
    retention = new RetentionPolicy(database, settings);
  }

  public RetentionPolicy retention() {
    return retention;
  }

  /** Whether the user has asked for live arrivals to be logged. It is off in a new gallery. */
  public boolean isLogging() {
    return Boolean.parseBoolean(settings.getAll().get(LOGGING_KEY));
  }

  public void setLogging(boolean enabled) {
    settings.put(LOGGING_KEY, enabled);
  }

  /** Whether the user has asked for a snapshot of each arrival. It is off in a new gallery. */
  public boolean isTakingSnapshots() {
    return Boolean.parseBoolean(settings.getAll().get(SNAPSHOTS_KEY));
  }

  public void setTakingSnapshots(boolean enabled) {
    settings.put(SNAPSHOTS_KEY, enabled);
  }

  /** Deletes expired rows as far as {@code now} is confirmed, and returns the sighting count. */
  public int purge(Instant now) {
    return retention.purge(now);
  }

  /**
   * Logs a verified visit, regardless of {@link #isLogging}.
   *
   * @param source must hold no password
   * @return the visit, or empty if {@code person} has been forgotten or merged meanwhile
   */
  public Optional<Sighting> add(Person person, Instant arrived, Instant departed, String source) {
    return database.write(() ->
        people
            .find(person.id())
            .map(_ ->
                getById(
                    database.queryLong(
                        "INSERT INTO sighting VALUES (NULL, ?, ?, ?, ?, ?, ?, 1, ?) RETURNING id",
                        person.id(),
                        arrived.toEpochMilli(),
                        departed.toEpochMilli(),
                        source,
                        UUID.randomUUID().toString(),
                        System.currentTimeMillis(),
                        source.equals(MANUAL_SOURCE)))));
  }

  /** A visit is unverified while its face may have been a still photo. */
  public void setVerified(long id, boolean verified) {
    update(id, "verified = ?", verified);
  }

  /** Marks a visit as verified by a user. */
  public void confirm(long id) {
    update(id, "verified = 1, edited = 1");
  }

  /** Moves a visit's end later, never earlier. Returns false if the visit has been deleted. */
  public boolean extend(long id, Instant departed) {
    return update(id, "departed = max(departed, ?)", departed.toEpochMilli());
  }

  /** Replaces a visit's person and times, and marks it as edited. */
  public void correct(long id, Person person, Instant arrived, Instant departed) {
    database.write(() -> {
      recordRetraction(id);
      return update(
          id,
          "person = ?, arrived = ?, departed = ?, edited = 1",
          person.id(),
          arrived.toEpochMilli(),
          departed.toEpochMilli());
    });
  }

  private boolean update(long id, String assignments, Object... values) {
    return database.update(
            "UPDATE sighting SET " + assignments + ", " + MARK_CHANGED + " WHERE id = " + id,
            values)
        > 0;
  }

  /** Deletes a visit, which must exist. */
  public Sighting remove(long id) {
    return database.write(() -> {
      Sighting sighting = getById(id);
      recordRetraction(id);
      database.update("DELETE FROM sighting WHERE id = ?", id);
      return sighting;
    });
  }

  /** Keeps the person and times of a visit, so that the day that loses it is marked as edited. */
  private void recordRetraction(long id) {
    database.update(
        "INSERT OR IGNORE INTO retraction SELECT person, arrived, departed FROM sighting WHERE id = ?",
        id);
  }

  /** The ids of the people who had a visit in this period deleted or corrected. */
  public Set<Long> findPeopleWithRetractions(Instant start, Instant end) {
    return Set.copyOf(
        database.query(
            "SELECT person FROM retraction WHERE " + OVERLAPS,
            row -> row.getLong(1),
            start.toEpochMilli(),
            end.toEpochMilli()));
  }

  /** Stores a visit's snapshot, which is deleted with the visit. */
  public void putSnapshot(long id, byte[] jpeg) {
    database.update("REPLACE INTO snapshot SELECT id, ? FROM sighting WHERE id = ?", jpeg, id);
  }

  public Optional<byte[]> readSnapshot(long id) {
    return database
        .query("SELECT jpeg FROM snapshot WHERE sighting = ?", row -> row.getBytes(1), id)
        .stream()
        .findFirst();
  }

  public int deleteAllSnapshots() {
    return database.update("DELETE FROM snapshot");
  }

  public void deleteSnapshots(Person person) {
    database.update(
        "DELETE FROM snapshot WHERE sighting IN (SELECT id FROM sighting WHERE person = ?)",
        person.id());
  }

  /** The visit with this id, which must exist. */
  public Sighting getById(long id) {
    return select("WHERE sighting.id = ?", id).stream()
        .findFirst()
        .orElseThrow(() -> new MienException("No sighting has the id " + id + "."));
  }

  /** Every visit, in order of arrival. */
  public List<Sighting> findAll() {
    return select("");
  }

  /** The visits that overlap {@code start} to {@code end}, of one person or of all, by arrival. */
  public List<Sighting> findBetween(Instant start, Instant end, @Nullable Person person) {
    return select(
        "WHERE " + OVERLAPS + (person == null ? "" : " AND person = " + person.id()),
        start.toEpochMilli(),
        end.toEpochMilli());
  }

  /**
   * Aggregates the visits that overlap a period. Scanning person by person needs no sort. Each scan
   * stops a day after the period, or at the end of a longer visit.
   */
  public List<VisitSpan> findSpans(Instant start, Instant end) {
    return database.query(
        """
        SELECT member.id, max(verified),
          ifnull(min(arrived) FILTER (WHERE verified), min(arrived)),
          ifnull(max(departed) FILTER (WHERE verified), max(departed)),
          max(edited)
        FROM person AS member CROSS JOIN sighting INDEXED BY sighting_by_day
        WHERE person = member.id AND %s AND departed <= (
          SELECT max(?2 + 86400000, ifnull(max(departed), 0)) FROM sighting INDEXED BY long_sighting
          WHERE person = member.id AND departed - arrived > 86400000 AND arrived < ?2)
        GROUP BY member.id
        """
            .formatted(OVERLAPS),
        row ->
            new VisitSpan(
                row.getLong(1),
                row.getBoolean(2),
                Instant.ofEpochMilli(row.getLong(3)),
                Instant.ofEpochMilli(row.getLong(4)),
                row.getBoolean(5)),
        start.toEpochMilli(),
        end.toEpochMilli());
  }

  /** Whether a camera or video, as opposed to a user, logged a visit that ended in this period. */
  public boolean hasCameraSighting(Instant start, Instant end) {
    return database.queryLong(
            "SELECT EXISTS (SELECT 1 FROM sighting WHERE departed < ?2 AND source <> ?3 AND "
                + OVERLAPS
                + ")",
            start.toEpochMilli(),
            end.toEpochMilli(),
            MANUAL_SOURCE)
        > 0;
  }

  /** The distinct sources of all visits and monitoring intervals. */
  public List<String> findSources() {
    return database.query(
        "SELECT source FROM sighting UNION SELECT source FROM monitoring", row -> row.getString(1));
  }

  public List<String> findSources(Person person) {
    return database.query(
        "SELECT DISTINCT source FROM sighting WHERE person = ?", r -> r.getString(1), person.id());
  }

  /** Replaces a source in all visits and monitoring intervals. */
  public void replaceSource(String source, String replacement) {
    for (String table : List.of("sighting", "monitoring")) {
      database.update("UPDATE " + table + " SET source = ? WHERE source = ?", replacement, source);
    }
  }

  private List<Sighting> select(String clause, Object... values) {
    return database.query(
        """
        SELECT sighting.id, person, name, arrived, departed, source, verified, edited,
          EXISTS (SELECT 1 FROM snapshot WHERE snapshot.sighting = sighting.id)
        FROM sighting JOIN person ON person.id = sighting.person
        """
            + clause
            + " ORDER BY arrived, sighting.id",
        row ->
            new Sighting(
                row.getLong(1),
                row.getLong(2),
                row.getString(3),
                Instant.ofEpochMilli(row.getLong(4)),
                Instant.ofEpochMilli(row.getLong(5)),
                row.getString(6),
                row.getBoolean(7),
                row.getBoolean(8),
                row.getBoolean(9)),
        values);
  }
}
