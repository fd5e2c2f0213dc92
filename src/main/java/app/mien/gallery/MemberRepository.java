package app.mien.gallery;

import app.mien.error.MienException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Members' ids, groups and periods of membership, and the unique labels that follow from them. */
public final class MemberRepository {
  static final List<String> MIGRATION =
      List.of(
          "ALTER TABLE person ADD COLUMN plain_name TEXT NOT NULL DEFAULT ''",
          "ALTER TABLE person ADD COLUMN member_id TEXT",
          "ALTER TABLE person ADD COLUMN member_group TEXT",
          "UPDATE person SET plain_name = name",
          "CREATE INDEX person_by_plain_name ON person (plain_name)",
          "CREATE UNIQUE INDEX person_by_member_id ON person (member_id)",
          """
          CREATE TABLE inactive_period (
            person INTEGER NOT NULL REFERENCES person ON DELETE CASCADE,
            started INTEGER NOT NULL,
            ended INTEGER,
            PRIMARY KEY (person, started)) STRICT
          """,
          """
          CREATE TABLE former_name (
            person INTEGER NOT NULL REFERENCES person ON DELETE CASCADE,
            name TEXT NOT NULL,
            PRIMARY KEY (person, name)) STRICT
          """);

  /**
   * A period in which a person was not a member.
   *
   * @param started the epoch for the period before they joined
   * @param ended null while they are archived
   */
  public record InactivePeriod(long person, Instant started, @Nullable Instant ended) {}

  private final Database database;

  MemberRepository(Database database) {
    this.database = database;
  }

  /** Adds a person without photos, and returns their id. */
  public long add(MemberDetails details) {
    return database.write(() -> {
      long id =
          database.queryLong(
              "INSERT INTO person (name) VALUES (?) RETURNING id", UUID.randomUUID().toString());
      update(id, details);
      // The days that were logged before they joined are not absences.
      database.update(
          "INSERT INTO inactive_period SELECT ?, 0, ? WHERE EXISTS (SELECT 1 FROM monitoring)",
          id,
          System.currentTimeMillis());
      return id;
    });
  }

  /** Replaces a person's details, and updates the labels of everyone with the old or new name. */
  public void update(long person, MemberDetails details) {
    database.write(() -> {
      requireUnambiguous(person, details);
      List<String> oldName =
          database.query("SELECT plain_name FROM person WHERE id = ?", r -> r.getString(1), person);
      if (!oldName.contains(details.name())) {
        PersonNameValidator.validateNew(details.name());
        oldName.forEach(name -> addFormerName(person, name));
      }
      // The temporary label frees the old one.
      database.update(
          "UPDATE person SET name = ?, plain_name = ?, member_id = ?, member_group = ? WHERE id = ?",
          UUID.randomUUID().toString(),
          details.name(),
          details.memberId(),
          details.group(),
          person);
      oldName.forEach(this::updateLabels);
      updateLabels(details.name());
      new NetworkRepository(database).incrementRevision();
      return person;
    });
  }

  /** Commands take an id in place of a name, so no text may be both for different people. */
  private void requireUnambiguous(long person, MemberDetails details) {
    for (String other :
        database.query(
            "SELECT name FROM person WHERE id <> ?1 AND (member_id = ?2 OR plain_name = ?2)",
            row -> row.getString(1),
            person,
            details.memberId())) {
      throw new MienException(
          "The member id %s already identifies \"%s\".".formatted(details.memberId(), other));
    }
    if (database.queryLong(
            "SELECT count(*) FROM person WHERE id <> ? AND member_id = ?", person, details.name())
        > 0) {
      throw new MienException("The name \"" + details.name() + "\" is another member's id.");
    }
  }

  /** Gives each person with this {@code plainName} a label, qualified only if it is shared. */
  void updateLabels(String plainName) {
    // An unqualified label is assigned last, after its previous holder has been qualified.
    List<Map.Entry<Long, MemberDetails>> namesakes =
        database.query(
            "SELECT id, member_id, member_group FROM person WHERE plain_name = ?"
                + " ORDER BY coalesce(member_id, member_group) IS NULL",
            row ->
                Map.entry(
                    row.getLong(1),
                    new MemberDetails(plainName, row.getString(2), row.getString(3))),
            plainName);
    for (Map.Entry<Long, MemberDetails> entry : namesakes) {
      String label =
          namesakes.size() == 1
              ? plainName
              : PersonNameValidator.normalise(entry.getValue().toQualifiedName());
      if (database.update(
              "UPDATE OR IGNORE person SET name = ? WHERE id = ?", label, entry.getKey())
          == 0) {
        throw new MienException(
            "Two people would be called \"" + label + "\". Give each of them a member id.");
      }
    }
  }

  void addFormerName(long person, String name) {
    database.update("INSERT OR IGNORE INTO former_name SELECT ?1, ?2 WHERE ?2 <> ''", person, name);
  }

  /** The names before a rename or merge. They are kept only so that forgetting can find them. */
  public List<String> findFormerNames(Person person) {
    return database.query(
        "SELECT name FROM former_name WHERE person = ?", row -> row.getString(1), person.id());
  }

  /** Starts an inactive period at {@code time}, unless the person is archived already. */
  public void archive(Person person, Instant time) {
    if (!person.archived()) {
      addInactivePeriod(new InactivePeriod(person.id(), time, null));
    }
  }

  /** Ends the person's open inactive period at {@code time}. */
  public void restore(Person person, Instant time) {
    if (person.archived()) {
      database.update(
          "UPDATE inactive_period SET ended = max(started, ?) WHERE person = ? AND ended IS NULL",
          time.toEpochMilli(),
          person.id());
      new NetworkRepository(database).incrementRevision();
    }
  }

  public void addInactivePeriod(InactivePeriod period) {
    database.update(
        "REPLACE INTO inactive_period VALUES (?, ?, ?)",
        period.person(),
        period.started().toEpochMilli(),
        period.ended() == null ? null : period.ended().toEpochMilli());
    new NetworkRepository(database).incrementRevision();
  }

  public List<InactivePeriod> findInactivePeriods() {
    return database.query(
        "SELECT person, started, ended FROM inactive_period ORDER BY started",
        row ->
            new InactivePeriod(
                row.getLong(1),
                Instant.ofEpochMilli(row.getLong(2)),
                row.getObject(3) == null ? null : Instant.ofEpochMilli(row.getLong(3))));
  }
}
