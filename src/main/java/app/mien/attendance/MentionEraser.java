package app.mien.attendance;

import app.mien.gallery.Excuse;
import app.mien.gallery.Gallery;
import app.mien.gallery.Holiday;
import app.mien.gallery.Person;
import app.mien.gallery.ScheduleRepository;
import app.mien.gallery.SightingRepository;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Erases the sources and free text that name a person who is being forgotten. */
final class MentionEraser {
  private static final String ERASED = "(erased)";
  private static final Pattern FILE_PATH =
      Pattern.compile("(?!.*://)(.*[/\\\\].*|.*\\.\\p{Alpha}\\w{1,3})");

  /** A shorter word, such as an initial, identifies nobody unless it is the whole name. */
  private static final int MIN_WORD_LENGTH = 3;

  /** A shorter name in the Latin script occurs by chance inside other words. */
  private static final int MIN_SUBSTRING_LENGTH = 6;

  private final Gallery gallery;
  private final Person person;
  private final List<String> names;

  MentionEraser(Gallery gallery, Person person) {
    this.gallery = gallery;
    this.person = person;
    names =
        Stream.concat(
                Stream.of(person.plainName()), gallery.members().findFormerNames(person).stream())
            .toList();
  }

  void erase() {
    // The path of a video that shows them may hold a nickname.
    List<String> ownSources = gallery.sightings().findSources(person);
    for (String source : gallery.sightings().findSources()) {
      boolean isFile = FILE_PATH.matcher(source).matches();
      if (!source.equals(SightingRepository.MANUAL_SOURCE)
          && (containsName(source)
              || (isFile && (ownSources.contains(source) || containsNamePart(source))))) {
        gallery.sightings().replaceSource(source, ERASED);
      }
    }
    ScheduleRepository schedules = gallery.schedules();
    schedules.findExcuses().stream()
        .filter(excuse -> containsName(excuse.reason()))
        .forEach(excuse -> schedules.put(new Excuse(excuse.person(), excuse.dates(), null)));
    schedules.findHolidays().stream()
        .filter(holiday -> containsName(holiday.name()))
        .forEach(holiday -> schedules.put(new Holiday(holiday.group(), holiday.dates(), null)));
  }

  private boolean containsName(@Nullable String text) {
    return text != null && names.stream().anyMatch(name -> containsName(text, name));
  }

  private static boolean containsName(String text, String name) {
    List<String> nameWords = NameTokens.splitWithoutAccents(name);
    if (nameWords.isEmpty()) {
      return text.contains(name);
    }
    List<String> words = NameTokens.splitWithoutAccents(text);
    String joinedName = String.join("", nameWords);
    // Chinese, Japanese and Thai put no spaces between words.
    boolean isDistinctive =
        joinedName.length() >= MIN_SUBSTRING_LENGTH || joinedName.charAt(0) >= '\u0e00';
    // A single letter, as in "Door A" or "a cold", is a name only in a path.
    if (joinedName.length() == 1 && !isDistinctive && !FILE_PATH.matcher(text).matches()) {
      return false;
    }
    return words.containsAll(nameWords)
        || (isDistinctive && String.join("", words).contains(joinedName));
  }

  private boolean containsNamePart(String path) {
    List<String> words = NameTokens.splitWithoutAccents(path);
    return Stream.concat(
            names.stream().flatMap(name -> NameTokens.splitWithoutAccents(name).stream()),
            Stream.ofNullable(person.memberId()).map(NameTokens::toKey))
        .anyMatch(word -> word.length() >= MIN_WORD_LENGTH && words.contains(word));
  }
}
