package app.mien.ui.model;

import app.mien.Mien;
import app.mien.enrolment.PersonDetails;
import app.mien.gallery.Person;
import app.mien.identity.IdentityCode;
import app.mien.network.Network;
import app.mien.recognition.Recogniser;
import app.mien.recognition.TrainingOptions;
import app.mien.training.PhotoStatistics;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The people and the network at one revision of the gallery. It is immutable. */
public final class GallerySnapshot {
  /** The snapshot until the gallery has been read. */
  static final GallerySnapshot UNREAD = new GallerySnapshot();

  private final List<Person> people = new ArrayList<>();
  private final Map<Long, Entry> entries = new HashMap<>();
  private final Map<String, Person> peopleByName = new HashMap<>();
  private TrainingOptions options = TrainingOptions.DEFAULT;
  private boolean trained = true;
  private String networkShape = "";

  private record Entry(
      Person person,
      int bit,
      String searchKey,
      @Nullable String coverPhotoId,
      @Nullable PhotoStatistics statistics) {}

  private GallerySnapshot() {}

  /** Reads the gallery, so it is not for the JavaFX thread. */
  GallerySnapshot(Mien mien, Recogniser recogniser) {
    Map<Long, PhotoStatistics> statistics = mien.training().getPhotoStatistics();
    Map<Long, String> firstPhotoIds = mien.faces().findFirstPhotoIds();
    for (Person person : mien.people()) {
      PhotoStatistics own = statistics.get(person.id());
      String coverPhotoId =
          own == null || own.outlierCount() == 0
              ? firstPhotoIds.get(person.id())
              : findFirstUsedPhotoId(mien, person);
      String searchKey = toSearchKey(person.name() + "\n" + TextFormats.formatMembership(person));
      entries.put(person.id(), new Entry(person, people.size(), searchKey, coverPhotoId, own));
      peopleByName.put(person.name(), person);
      people.add(person);
    }
    options = recogniser.options();
    trained = mien.training().isUpToDate();
    Network network = recogniser.classifier().network();
    networkShape =
        network.getInputCount() + "-" + network.hidden().getUnitCount() + "-" + people.size();
  }

  private static @Nullable String findFirstUsedPhotoId(Mien mien, Person person) {
    return mien.faces().getDetails(person).photos().stream()
        .filter(PersonDetails.Item::active)
        .map(PersonDetails.Item::id)
        .findFirst()
        .orElse(null);
  }

  /** Everyone, in the order of their bits. */
  public List<Person> people() {
    return Collections.unmodifiableList(people);
  }

  public TrainingOptions options() {
    return options;
  }

  public boolean isTrained() {
    return trained;
  }

  /** The counts of inputs, hidden units and outputs, such as "192-132-4". */
  public String getNetworkShape() {
    return networkShape;
  }

  /** Whether the gallery has been read, and nobody is in it. */
  public boolean isEmpty() {
    return people.isEmpty() && !equals(UNREAD);
  }

  public IdentityCode getCode(Person person) {
    return new IdentityCode(findEntry(person.id()).map(Entry::bit).orElse(-1), people.size());
  }

  /** The photo that represents {@code person}: their first that training uses. */
  public Optional<String> findCoverPhotoId(Person person) {
    return findEntry(person.id()).map(Entry::coverPhotoId);
  }

  /** Empty if {@code person} has not been trained. */
  public Optional<PhotoStatistics> findStatistics(Person person) {
    return findEntry(person.id()).map(Entry::statistics);
  }

  public Optional<Person> find(String name) {
    return Optional.ofNullable(peopleByName.get(name));
  }

  public Optional<Person> find(long personId) {
    return findEntry(personId).map(Entry::person);
  }

  /** The people whose name, member id and group contain every word, ignoring case and accents. */
  public List<Person> search(String text) {
    List<String> words = List.of(toSearchKey(text.strip()).split("\\s+", -1));
    return people.stream()
        .filter(person -> words.stream().allMatch(getSearchKey(person)::contains))
        .toList();
  }

  /** It starts with the name, without case or accents, so it also sorts by name. */
  public String getSearchKey(Person person) {
    return findEntry(person.id()).map(Entry::searchKey).orElse("");
  }

  private Optional<Entry> findEntry(long personId) {
    return Optional.ofNullable(entries.get(personId));
  }

  private static String toSearchKey(String text) {
    var key = new StringBuilder();
    Normalizer.normalize(text.toLowerCase(Locale.ROOT), Normalizer.Form.NFD)
        .codePoints()
        .filter(codePoint -> Character.getType(codePoint) != Character.NON_SPACING_MARK)
        .forEach(key::appendCodePoint);
    return key.toString();
  }
}
