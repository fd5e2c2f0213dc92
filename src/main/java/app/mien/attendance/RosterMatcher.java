package app.mien.attendance;

import app.mien.gallery.MemberDetails;
import app.mien.gallery.Person;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds which stored person each row of a roster is: by member id, or else by name. */
final class RosterMatcher {
  private final RosterFile roster;
  private final Map<String, Person> peopleById = new HashMap<>();
  private final Map<String, List<Person>> peopleByName;
  private final Map<String, List<RosterFile.Entry>> entriesByName;
  private final Set<String> rosterIds = new HashSet<>();
  private final Set<Person> matched = new HashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();

  RosterMatcher(RosterFile roster, List<Person> people) {
    this.roster = roster;
    people.stream()
        .filter(person -> person.memberId() != null)
        .forEach(person -> peopleById.put(person.memberId(), person));
    peopleByName =
        people.stream()
            .collect(Collectors.groupingBy(person -> NameTokens.toKey(person.plainName())));
    entriesByName =
        roster.entries().stream()
            .collect(Collectors.groupingBy(entry -> NameTokens.toKey(entry.details().name())));
    roster.entries().stream()
        .flatMap(entry -> Stream.ofNullable(entry.details().memberId()))
        .forEach(rosterIds::add);
  }

  /** Sentences for the user on the matches so far. */
  List<String> getNotes() {
    return List.copyOf(notes);
  }

  /** The stored person that {@code entry} states, or empty for a new member. */
  Optional<Person> match(RosterFile.Entry entry) {
    String memberId = entry.details().memberId();
    Optional<Person> person =
        (memberId == null ? Optional.<Person>empty() : matchById(entry.details().name(), memberId))
            .or(() -> matchByName(entry));
    person.ifPresent(matched::add);
    return person;
  }

  private Optional<Person> matchById(String name, String memberId) {
    return Optional.ofNullable(peopleById.get(memberId))
        // A person who was enrolled from a directory that has the id as its name.
        .or(() ->
            streamUnclaimed(memberId)
                .filter(person -> person.memberId() == null && person.plainName().equals(memberId))
                .findFirst())
        .or(() ->
            streamUnclaimed(name)
                .filter(person -> differsInLeadingZeros(person.memberId(), memberId))
                .findFirst());
  }

  static boolean differsInLeadingZeros(@Nullable String first, @Nullable String second) {
    return first != null
        && second != null
        && !first.equals(second)
        && NameTokens.stripLeadingZeros(first).equals(NameTokens.stripLeadingZeros(second));
  }

  private Optional<Person> matchByName(RosterFile.Entry entry) {
    MemberDetails details = entry.details();
    List<Person> candidates =
        streamUnclaimed(details.name())
            .filter(person -> details.memberId() == null || person.memberId() == null)
            .toList();
    List<RosterFile.Entry> namesakes =
        entriesByName.getOrDefault(NameTokens.toKey(details.name()), List.of());
    if (candidates.isEmpty() || (candidates.size() == 1 && namesakes.size() == 1)) {
      return candidates.stream().findFirst();
    }
    List<Person> exact =
        candidates.stream()
            .filter(person -> hasSameNameAndGroup(person.toDetails(), details))
            .toList();
    if (exact.size() == 1
        && namesakes.stream().filter(other -> hasSameNameAndGroup(other.details(), details)).count()
            == 1) {
      return Optional.of(exact.getFirst());
    }
    if (details.memberId() == null && (namesakes.size() == 1 || !exact.isEmpty())) {
      throw RosterFile.createError(
          roster.path(),
          entry.line(),
          "Several members are called \"" + details.name() + "\". Give this row an id.");
    }
    notes.add(
        "Several rows could be the \"%s\" who was enrolled before, so a new member was added. Merge those who are one person."
            .formatted(details.name()));
    return Optional.empty();
  }

  /** The people with this name who are not matched yet, and whose id is on no row. */
  private Stream<Person> streamUnclaimed(String name) {
    return peopleByName.getOrDefault(NameTokens.toKey(name), List.of()).stream()
        .filter(person -> !matched.contains(person) && !rosterIds.contains(person.memberId()));
  }

  private static boolean hasSameNameAndGroup(MemberDetails first, MemberDetails second) {
    return first.name().equals(second.name()) && Objects.equals(first.group(), second.group());
  }
}
