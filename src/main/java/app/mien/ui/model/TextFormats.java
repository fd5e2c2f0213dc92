package app.mien.ui.model;

import app.mien.gallery.Person;
import app.mien.identity.IdentityCode;
import java.text.Bidi;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Numbers and times in running text. */
public final class TextFormats {
  private TextFormats() {}

  /** Such as "1 photo" and "1,200 photos". */
  public static String formatCount(long number, String noun) {
    String plural = noun.equals("person") ? "people" : noun + "s";
    return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? noun : plural);
  }

  /** Such as "2027-01-05 09:30", in this computer's time zone. */
  public static String formatDateTime(Instant instant) {
    return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT)
        .format(instant.atZone(ZoneId.systemDefault()));
  }

  /** Such as "Tuesday 5 January 2027". */
  public static String formatDay(LocalDate day) {
    return DateTimeFormatter.ofPattern("EEEE d MMMM uuuu", Locale.ENGLISH).format(day);
  }

  /** A code of up to 12 digits. A longer one teaches nothing in a list, so it is empty. */
  public static String formatCode(IdentityCode code) {
    return code.length() <= 12 ? code.toString() : "";
  }

  /** Such as "1042 · 4B"; empty for a person with no member id or group. */
  public static String formatMembership(Person person) {
    return Stream.of(person.memberId(), person.group())
        .filter(Objects::nonNull)
        .collect(Collectors.joining(" · "));
  }

  /** The result of adding photos to one person. */
  public static String formatAddedPhotos(int photos, String name) {
    return photos == 0
        ? "Nothing new: " + formatName(name) + " has these photos already."
        : "Added " + formatCount(photos, "photo") + " of " + formatName(name) + ".";
  }

  /** A name inside a sentence. The marks keep a right-to-left name from reordering the rest. */
  public static String formatName(String name) {
    return Bidi.requiresBidi(name.toCharArray(), 0, name.length())
        ? "\u200e" + name + "\u200e"
        : name;
  }
}
