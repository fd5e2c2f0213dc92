package app.mien.archive;

import app.mien.gallery.Gallery;
import app.mien.gallery.MemberDetails;
import app.mien.gallery.Person;
import app.mien.gallery.PersonNameValidator;
import app.mien.gallery.PersonRecord;
import app.mien.gallery.StoredFace;
import app.mien.identity.FaceTemplate;
import app.mien.identity.FeatureSpace;
import app.mien.identity.ReferenceFaces;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds who an archive's person is in a gallery. */
record ImportedPersonMatcher(Gallery gallery, FeatureSpace space, PersonRecord personRecord) {
  /**
   * The owner of their photos, under any name. Otherwise the person with their member id or name,
   * unless the faces clearly differ: a wrong merge would name each as the other.
   *
   * @param claimedIds the people who are already matched to others in the archive
   */
  Optional<Person> findPerson(Set<Long> claimedIds) {
    MemberDetails details = personRecord.toDetails();
    List<Person> namesakes = gallery.people().findByPlainName(details.name());
    List<Long> owners =
        personRecord.photos().stream()
            .flatMap(photo -> gallery.faces().find(photo.id()).stream())
            .map(StoredFace::person)
            .toList();
    if (!owners.isEmpty()) {
      return namesakes.stream()
          .filter(person -> owners.contains(person.id()))
          .findFirst()
          .or(() -> gallery.people().find(owners.getFirst()));
    }
    // Two rosters may use one id for different people, so an id alone is no match.
    Optional<Person> byId =
        Optional.ofNullable(details.memberId())
            .flatMap(gallery.people()::findByMemberId)
            .filter(person ->
                namesakes.contains(person)
                    || (person.photos() > 0 && !personRecord.photos().isEmpty()));
    boolean isUniqueName = namesakes.size() == 1 && details.name().equals(personRecord.name());
    Stream<Person> byName =
        namesakes.stream()
            .filter(person -> person.memberId() == null || details.memberId() == null)
            .filter(person -> isUniqueName || person.toDetails().equals(details));
    return Stream.concat(byId.stream(), byName)
        .filter(person -> !claimedIds.contains(person.id()))
        .filter(this::isPlausibleMatch)
        .findFirst();
  }

  private boolean isPlausibleMatch(Person person) {
    List<FaceTemplate> stored =
        gallery.faces().findEmbeddings(person).stream()
            .map(photo -> space.createTemplate(photo.embedding()))
            .toList();
    List<FaceTemplate> imported =
        personRecord.photos().stream()
            .map(photo -> space.createTemplate(photo.embedding()))
            .toList();
    return stored.isEmpty()
        || imported.isEmpty()
        || new ReferenceFaces(space, stored).isPlausible(space.computeCentroid(imported));
  }

  /** Their member id, or null if it identifies someone in the gallery. */
  @Nullable String findUnusedMemberId() {
    String memberId = personRecord.toDetails().memberId();
    return memberId == null || isUsed(memberId) ? null : memberId;
  }

  /** Their details for a new person. A name that they cannot share gets a number, as in "A (2)". */
  MemberDetails createDetails() {
    MemberDetails original = personRecord.toDetails();
    var details = new MemberDetails(original.name(), findUnusedMemberId(), original.group());
    // Room for the number, with no surrogate pair split.
    int length = Math.min(original.name().length(), PersonNameValidator.MAX_LENGTH - 12);
    String stem =
        original
            .name()
            .substring(
                0,
                Character.isHighSurrogate(original.name().charAt(length - 1))
                    ? length - 1
                    : length);
    for (int number = 2; !canAdd(details); number++) {
      details = new MemberDetails(stem + " (" + number + ")", details.memberId(), details.group());
    }
    return details;
  }

  private boolean canAdd(MemberDetails details) {
    List<Person> namesakes = gallery.people().findByPlainName(details.name());
    if (namesakes.isEmpty()) {
      return !isUsed(details.name()) && !PersonNameValidator.isReserved(details.name());
    }
    return namesakes.stream()
        .noneMatch(
            person -> person.toDetails().toQualifiedName().equals(details.toQualifiedName()));
  }

  private boolean isUsed(String text) {
    return gallery.people().find(text).isPresent()
        || !gallery.people().findByPlainName(text).isEmpty();
  }
}
