package app.mien.gallery;

import app.mien.error.Messages;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Reads people for an export, and stores imported ones with their original ids and times. */
public final class PersonRecordRepository {
  private static final int VISITS_PER_PAGE = 1000;
  private final Database database;
  private final NetworkRepository networks;

  PersonRecordRepository(Database database, NetworkRepository networks) {
    this.database = database;
    this.networks = networks;
  }

  public PersonRecord read(Person person) {
    return database.read(() ->
        new PersonRecord(
            person.name(),
            database.query(
                "SELECT * FROM face WHERE person = ? ORDER BY number",
                PersonRecordRepository::mapFace,
                person.id()),
            database.query(
                "SELECT * FROM rejection WHERE person = ? ORDER BY number",
                PersonRecordRepository::mapNegativeSample,
                person.id()),
            readVisitsAfter(person, ""),
            (int)
                (database.queryLong(
                        "SELECT max(0, count(*) - 1) FROM sighting WHERE person = ?", person.id())
                    / VISITS_PER_PAGE),
            readMember(person)));
  }

  /** The page of visits that follows the one with this {@code uuid}; for "", the first page. */
  public List<PersonRecord.SightingRecord> readVisitsAfter(Person person, String uuid) {
    return database.query(
        "SELECT * FROM sighting WHERE person = ? AND id > ifnull((SELECT id FROM sighting WHERE uuid = ?), 0) ORDER BY id LIMIT ?",
        PersonRecordRepository::mapSighting,
        person.id(),
        uuid,
        VISITS_PER_PAGE);
  }

  private PersonRecord.MemberRecord readMember(Person person) {
    return new PersonRecord.MemberRecord(
        person.plainName(),
        Objects.toString(person.memberId(), ""),
        Objects.toString(person.group(), ""),
        readPeriods("SELECT started, ended FROM inactive_period", person),
        readPeriods("SELECT arrived AS started, departed AS ended FROM retraction", person),
        new ScheduleRepository(database)
            .findExcuses(person).stream()
                .map(excuse ->
                    new PersonRecord.ExcuseRecord(
                        excuse.dates().first(),
                        excuse.dates().last(),
                        Objects.toString(excuse.reason(), "")))
                .toList());
  }

  private List<PersonRecord.PeriodRecord> readPeriods(String select, Person person) {
    return database.query(
        select + " WHERE person = ? ORDER BY 1, 2",
        row ->
            new PersonRecord.PeriodRecord(
                readInstant(row, "started"),
                row.getObject("ended") == null ? null : readInstant(row, "ended")),
        person.id());
  }

  public void addRetraction(Person person, Instant arrived, Instant departed) {
    database.update(
        "INSERT OR IGNORE INTO retraction VALUES (?, ?, ?)",
        person.id(),
        arrived.toEpochMilli(),
        departed.toEpochMilli());
  }

  private static PersonRecord.FaceRecord mapFace(ResultSet row) throws SQLException {
    return new PersonRecord.FaceRecord(
        row.getString("id"),
        row.getString("digest"),
        row.getInt("source_size"),
        readInstant(row, "added"),
        row.getString("embedder"),
        BlobCodec.readVector(row, "embedding"),
        row.getBoolean("confirmed"));
  }

  private static PersonRecord.NegativeSampleRecord mapNegativeSample(ResultSet row)
      throws SQLException {
    return new PersonRecord.NegativeSampleRecord(
        row.getString("id"),
        readInstant(row, "added"),
        row.getString("embedder"),
        BlobCodec.readVector(row, "embedding"),
        BlobCodec.readVector(row, "pixels"));
  }

  private static PersonRecord.SightingRecord mapSighting(ResultSet row) throws SQLException {
    return new PersonRecord.SightingRecord(
        row.getString("uuid"),
        readInstant(row, "arrived"),
        readInstant(row, "departed"),
        Messages.redact(row.getString("source")),
        readInstant(row, "changed"),
        !row.getBoolean("verified"),
        row.getBoolean("edited"));
  }

  private static Instant readInstant(ResultSet row, String column) throws SQLException {
    return Instant.ofEpochMilli(row.getLong(column));
  }

  /** Adds a photo. False if the gallery has its id, or the person has one from the same file. */
  public boolean add(Person person, PersonRecord.FaceRecord face, Supplier<byte[]> jpeg) {
    return database.write(() -> {
      int added =
          database.update(
              "INSERT INTO face VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
              face.id(),
              person.id(),
              face.digest(),
              face.size(),
              face.added().toEpochMilli(),
              face.embedder(),
              face.embedding(),
              face.confirmed());
      if (added > 0) {
        database.update("INSERT INTO crop VALUES (last_insert_rowid(), ?)", (Object) jpeg.get());
        networks.incrementRevision();
      }
      return added > 0;
    });
  }

  /** Adds a negative sample. False if the gallery has its id, or the person has the same one. */
  public boolean add(Person person, PersonRecord.NegativeSampleRecord sample) {
    return database.write(() -> {
      int added =
          database.update(
              """
              INSERT INTO rejection SELECT NULL, ?1, ?2, ?3, ?4, ?5, ?6
              WHERE NOT EXISTS (SELECT 1 FROM rejection WHERE person = ?2 AND embedding = ?5)
              ON CONFLICT DO NOTHING
              """,
              sample.id(),
              person.id(),
              sample.added().toEpochMilli(),
              sample.embedder(),
              sample.embedding(),
              sample.pixels());
      if (added > 0) {
        networks.deleteWeights(person.id());
      }
      return added > 0;
    });
  }

  /** Adds visits, or updates the gallery's older copies, and returns how many rows changed. */
  public int addVisits(Person person, List<PersonRecord.SightingRecord> visits) {
    return visits.stream()
        .gather(Gatherers.windowFixed(VISITS_PER_PAGE))
        .mapToInt(page -> upsertVisits(person, page))
        .sum();
  }

  /** One statement for a page, because preparing one costs more than inserting a row. */
  private int upsertVisits(Person person, List<PersonRecord.SightingRecord> page) {
    return database.update(
        """
        INSERT INTO sighting VALUES %s ON CONFLICT (uuid) DO UPDATE
        SET person = excluded.person, arrived = excluded.arrived, departed = excluded.departed,
          changed = excluded.changed, verified = excluded.verified,
          edited = max(edited, excluded.edited)
        WHERE changed < excluded.changed
        """
            .formatted(
                String.join(",", Collections.nCopies(page.size(), "(NULL,?,?,?,?,?,?,?,?)"))),
        page.stream()
            .flatMap(visit ->
                Stream.<Object>of(
                    person.id(),
                    visit.arrived().toEpochMilli(),
                    visit.departed().toEpochMilli(),
                    visit.source(),
                    visit.id(),
                    visit.changed().toEpochMilli(),
                    !visit.unverified(),
                    visit.edited() || visit.source().equals(SightingRepository.MANUAL_SOURCE)))
            .toArray());
  }
}
