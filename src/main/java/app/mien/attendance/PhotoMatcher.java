package app.mien.attendance;

import app.mien.gallery.Person;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the member whom an ID photo belongs to, from its file name or its directory's name. */
final class PhotoMatcher {
  /** The end of an id in a file name: 104 does not start "1042.jpg", but 1042 starts "1042Jo". */
  private static final Pattern ID_BOUNDARY =
      Pattern.compile("[^\\p{L}\\p{N}]|(?<=\\d)(?=\\p{L})|$");

  private static final Pattern COPY_NUMBER = Pattern.compile("[ _-]*\\(?\\d{1,3}\\)?$");

  /** The ways to compare a name, from the strictest on. */
  private static final List<Function<String, String>> NAME_KEYS =
      List.of(
          name -> "=" + Normalizer.normalize(name, Normalizer.Form.NFC),
          name -> "#" + NameTokens.toKey(name),
          name -> "~" + NameTokens.splitWithoutAccents(name).stream().sorted().toList());

  private final Map<String, List<Person>> peopleById = new HashMap<>();
  private final Map<String, List<Person>> peopleByName = new HashMap<>();
  private final Set<String> groupKeys = new HashSet<>();

  PhotoMatcher(List<Person> people) {
    for (Person person : people) {
      if (person.memberId() != null) {
        peopleById.computeIfAbsent(toIdKey(person.memberId()), _ -> new ArrayList<>()).add(person);
      }
      for (String name : new HashSet<>(List.of(person.plainName(), person.name()))) {
        NAME_KEYS.forEach(key ->
            peopleByName.computeIfAbsent(key.apply(name), _ -> new ArrayList<>()).add(person));
      }
      groupKeys.add(NameTokens.toKey(Objects.toString(person.group(), "")));
    }
  }

  /**
   * The members whom a photo could belong to.
   *
   * @param relativePath the photo's path within the directory of photos
   */
  List<Person> findCandidates(Path relativePath) {
    List<Person> byFile =
        findByText(relativePath.getFileName().toString().replaceFirst("\\.[^.]*$", ""));
    String directory =
        relativePath.getParent() == null ? "" : relativePath.getParent().getFileName().toString();
    List<Person> byDirectory =
        directory.isEmpty() || groupKeys.contains(NameTokens.toKey(directory))
            ? List.of()
            : findByText(directory);
    List<Person> byBoth = byFile.stream().filter(byDirectory::contains).toList();
    return byBoth.isEmpty()
        ? Stream.concat(byFile.stream(), byDirectory.stream()).toList()
        : byBoth;
  }

  private List<Person> findByText(String text) {
    // The longest id wins, so that A-1 does not take the photo of A-1-2.
    for (MatchResult boundary : ID_BOUNDARY.matcher(text).results().toList().reversed()) {
      String prefix = text.substring(0, boundary.start());
      List<Person> people = peopleById.getOrDefault(toIdKey(prefix), List.of());
      if (!people.isEmpty()) {
        List<Person> exact =
            people.stream().filter(person -> prefix.equals(person.memberId())).toList();
        return exact.isEmpty() ? people : exact;
      }
    }
    return Stream.of(text, COPY_NUMBER.matcher(text).replaceFirst(""))
        .filter(name -> !NameTokens.split(name).isEmpty())
        .flatMap(name ->
            NAME_KEYS.stream().map(key -> peopleByName.getOrDefault(key.apply(name), List.of())))
        .filter(people -> !people.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private static String toIdKey(String memberId) {
    return NameTokens.stripLeadingZeros(
        Normalizer.normalize(memberId, Normalizer.Form.NFC).toLowerCase(Locale.ROOT));
  }
}
