package app.mien.gallery;

import app.mien.error.MienException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The people in a gallery, in the order of enrolment, which is the order of their bits. */
public final class PersonRepository {
  private static final Pattern QUALIFIED_NAME = Pattern.compile("(.+) \\((.+)\\)");

  private static final List<String> MERGED_TABLES =
      List.of(
          "face",
          "rejection",
          "sighting",
          "retraction",
          "excuse",
          "former_name",
          "library_face",
          "library_rejection");

  private final Database database;
  private final NetworkRepository networks;
  private final MemberRepository members;

  PersonRepository(Database database, NetworkRepository networks) {
    this.database = database;
    this.networks = networks;
    members = new MemberRepository(database);
  }

  /** Everyone, including archived members. */
  public List<Person> findAll() {
    return select("ORDER BY id");
  }

  /** The person with this label or member id. A name that several people share finds nobody. */
  public Optional<Person> find(String nameOrMemberId) {
    String text = PersonNameValidator.normalise(nameOrMemberId);
    return selectFirst("WHERE name = ?", text)
        .or(() -> findByMemberId(text))
        .or(() -> findByQualifiedName(text));
  }

  public Optional<Person> find(long id) {
    return selectFirst("WHERE id = ?", id);
  }

  public Optional<Person> findByMemberId(String memberId) {
    return selectFirst("WHERE member_id = ?", memberId);
  }

  public List<Person> findByPlainName(String plainName) {
    return select("WHERE plain_name = ? ORDER BY id", plainName);
  }

  /** A qualified label stays valid after the name has ceased to be shared. */
  private Optional<Person> findByQualifiedName(String text) {
    Matcher match = QUALIFIED_NAME.matcher(text);
    return match.matches()
        ? selectFirst("WHERE plain_name = ? AND member_id = ?", match.group(1), match.group(2))
        : Optional.empty();
  }

  /** As {@link #find(String)}, for a person who must exist. */
  public Person getByName(String nameOrMemberId) {
    return find(nameOrMemberId)
        .orElseThrow(() -> createNotFoundError(PersonNameValidator.normalise(nameOrMemberId)));
  }

  private MienException createNotFoundError(String name) {
    List<Person> namesakes = findByPlainName(name);
    if (!namesakes.isEmpty()) {
      return new MienException(
          "%d people are called \"%s\". Give a member id, or one of: %s."
              .formatted(
                  namesakes.size(),
                  name,
                  namesakes.stream().map(Person::name).collect(Collectors.joining(", "))));
    }
    String hint =
        findAll().stream()
            .filter(person -> person.plainName().equalsIgnoreCase(name))
            .map(person -> " Did you mean \"" + person.name() + "\"?")
            .findFirst()
            .orElse("");
    return new MienException("Nobody called \"" + name + "\" is enrolled." + hint);
  }

  private Optional<Person> selectFirst(String clause, Object... values) {
    return select(clause, values).stream().findFirst();
  }

  private List<Person> select(String clause, Object... values) {
    return database.query(
        """
        SELECT id, name, (SELECT count(*) FROM face WHERE person = person.id),
          plain_name, member_id, member_group,
          EXISTS (SELECT 1 FROM inactive_period WHERE person = person.id AND ended IS NULL)
        FROM person
        """
            + clause,
        row ->
            new Person(
                row.getLong(1),
                row.getString(2),
                row.getInt(3),
                row.getString(4),
                row.getString(5),
                row.getString(6),
                row.getBoolean(7)),
        values);
  }

  /** The person who is about to be given photos: added if new, and restored if archived. */
  public Person findOrAdd(String name) {
    return database.write(() -> {
      if (find(name).isEmpty() && findByPlainName(PersonNameValidator.normalise(name)).isEmpty()) {
        members.add(new MemberDetails(name, null, null));
      }
      members.restore(getByName(name), Instant.now());
      return getByName(name);
    });
  }

  /** Changes a person's name. Only members with ids can be renamed to share one. */
  public Person rename(String from, String to) {
    return database.write(() -> {
      Person person = getByName(from);
      String name = PersonNameValidator.validateNew(to);
      if (name.equals(person.name())) {
        return person;
      }
      if (select("WHERE id <> ?1 AND (name = ?2 OR plain_name = ?2)", person.id(), name).stream()
          .anyMatch(other -> other.memberId() == null || person.memberId() == null)) {
        throw new MienException(
            "\"%s\" is enrolled already. If they are one person, merge them.".formatted(name));
      }
      members.update(person.id(), new MemberDetails(name, person.memberId(), person.group()));
      return find(person.id()).orElseThrow();
    });
  }

  /** Moves one person's rows to another, who also gains the member id or group that they lack. */
  public Person merge(String from, String into) {
    return database.write(() -> {
      Person source = getByName(from);
      Person target = getByName(into);
      if (source.id() == target.id()) {
        throw new MienException("A person cannot be merged into themselves.");
      }
      // A row that both have is not moved, and is deleted with the source.
      for (String table : MERGED_TABLES) {
        database.update(
            "UPDATE OR IGNORE " + table + " SET person = ? WHERE person = ?",
            target.id(),
            source.id());
      }
      members.addFormerName(target.id(), source.plainName());
      remove(source);
      members.update(
          target.id(),
          new MemberDetails(
              target.plainName(),
              target.memberId() == null ? source.memberId() : target.memberId(),
              target.group() == null ? source.group() : target.group()));
      if (!source.archived()) {
        members.restore(target, Instant.now());
      }
      return find(target.id()).orElseThrow();
    });
  }

  /** Deletes a person's rows. {@code Mien.forget} also erases what other rows hold of them. */
  public void remove(Person person) {
    database.write(() -> {
      networks.incrementRevision();
      database.update("DELETE FROM person WHERE id = ?", person.id());
      members.updateLabels(person.plainName());
      return person;
    });
  }
}
