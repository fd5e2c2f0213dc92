package app.mien.attendance;

import app.mien.enrolment.EnrolmentService;
import app.mien.error.MienException;
import app.mien.gallery.Gallery;
import app.mien.gallery.MemberDetails;
import app.mien.gallery.Person;
import app.mien.recognition.Progress;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.Instant;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Members, with their ids and groups. A {@code member} parameter takes a name or a member id. */
public final class RosterService {
  private final Gallery gallery;
  private final EnrolmentService enrolment;
  private final Consumer<Person> faceDataEraser;

  public RosterService(
      Gallery gallery, EnrolmentService enrolment, Consumer<Person> faceDataEraser) {
    this.gallery = gallery;
    this.enrolment = enrolment;
    this.faceDataEraser = faceDataEraser;
  }

  /**
   * Adds or updates the members in a CSV file, all or none, and then enrols their photos. It
   * removes nobody, and does not train.
   *
   * @param progress counts photos; cancelling keeps the members, and the photos so far
   */
  public RosterImportReport importFrom(
      Path csvFile, @Nullable Path photoDirectory, Progress progress) {
    return new RosterImporter(gallery, enrolment, RosterFile.read(csvFile))
        .run(photoDirectory, progress);
  }

  /** Adds a member without photos. */
  public Person add(MemberDetails details) {
    return gallery.write(() -> reload(gallery.members().add(details)));
  }

  /** Replaces a member's name, id and group. */
  public Person update(String member, MemberDetails details) {
    return gallery.write(() -> {
      long id = gallery.people().getByName(member).id();
      gallery.members().update(id, details);
      return reload(id);
    });
  }

  /**
   * Erases a leaver's face data and snapshots. Their attendance rows stay, and they are not
   * expected after today.
   */
  public Person archive(String member) {
    Person person = gallery.people().getByName(member);
    // The mark comes last, so that an interrupted call never leaves an archived member's face.
    gallery.sightings().deleteSnapshots(person);
    faceDataEraser.accept(person);
    gallery.members().archive(person, Instant.now());
    return reload(person.id());
  }

  /** Makes an archived member expected again from today. Enrolling a photo does so too. */
  public Person restore(String member) {
    return gallery.write(() -> {
      Person person = gallery.people().getByName(member);
      if (!person.archived()) {
        throw new MienException(person.name() + " is not archived.");
      }
      gallery.members().restore(person, Instant.now());
      return reload(person.id());
    });
  }

  /** The members' groups, sorted. Letter case does not distinguish groups. */
  public List<String> findGroups() {
    return List.copyOf(readGroups(gallery));
  }

  private static NavigableSet<String> readGroups(Gallery gallery) {
    var groups = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    gallery.people().findAll().stream()
        .flatMap(person -> Stream.ofNullable(person.group()))
        .forEach(groups::add);
    return groups;
  }

  /** The stored spelling of a group, which must have a member. */
  static String resolveGroup(Gallery gallery, String input) {
    NavigableSet<String> groups = readGroups(gallery);
    String name = Normalizer.normalize(input.strip(), Normalizer.Form.NFC);
    return groups.stream()
        .filter(name::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() ->
            new MienException(
                "No member is in the group \""
                    + name
                    + "\"."
                    + (groups.isEmpty()
                        ? ""
                        : " The groups are: " + String.join(", ", groups) + ".")));
  }

  private Person reload(long id) {
    return gallery.people().find(id).orElseThrow();
  }
}
