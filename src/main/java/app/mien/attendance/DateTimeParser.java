package app.mien.attendance;

import app.mien.error.MienException;
import app.mien.gallery.DateRange;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses dates and times as users type them. An ambiguous input is refused with both readings. */
public final class DateTimeParser {
  private static final List<DateTimeFormatter> DATE_FORMATS =
      Stream.of(
              "uuuu-M-d",
              "uuuu/M/d",
              "uuuu.M.d",
              "uuuuMMdd",
              "d.M.uuuu",
              "d/M/uuuu",
              "M/d/uuuu",
              "d-M-uuuu",
              "M-d-uuuu",
              "d[.][ ][-][MMMM][MMM][,][ ][-]uuuu",
              "[MMMM][MMM] d[,] uuuu")
          .map(DateTimeParser::createFormatter)
          .toList();
  private static final DateTimeFormatter TIME_24_HOURS = createFormatter("H:mm[:ss]");
  private static final DateTimeFormatter TIME_12_HOURS = createFormatter("h[:mm[:ss]][ ]a");

  /** Splits an input into its parts, which the formatters parse. */
  private static final Pattern DATE_TIME =
      Pattern.compile(
          "(?:(?<date>.*?)(?:,? (?:at )?|t))??"
              + "(?<time>\\d\\d?(?:[:.h]\\d\\d(?::\\d\\d)?|(?= ?[ap])))(?:(?<=:\\d\\d:\\d\\d)\\.\\d+)?"
              + " ?(?:(?<half>[ap])\\.?m\\.?)? ?(?<offset>z|[+-]\\d\\d:?\\d\\d)?");

  private DateTimeParser() {}

  private static DateTimeFormatter createFormatter(String pattern) {
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(pattern)
        .toFormatter(Locale.ENGLISH)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  /** Parses 2027-01-25, 25/1/2027, 1/25/2027, 25.1.2027, 25 Jan 2027, today and its neighbours. */
  public static LocalDate parseDate(String input, LocalDate today) {
    String text =
        normalise(input)
            .replaceFirst("(?<=\\d)(st|nd|rd|th)\\b", "")
            .replaceFirst("sept\\b", "sep");
    int index = List.of("yesterday", "today", "tomorrow").indexOf(text);
    if (index >= 0) {
      return today.plusDays(index - 1L);
    }
    var dates = new LinkedHashSet<LocalDate>();
    String problem =
        "\"%s\" is not a date. Type one like %s, or today or yesterday.".formatted(input, today);
    for (DateTimeFormatter format : DATE_FORMATS) {
      try {
        dates.add(LocalDate.parse(text, format));
      } catch (DateTimeParseException e) {
        // It has a cause if the text matched the pattern, and a field was out of range.
        problem = e.getCause() == null ? problem : "There is no such date as \"" + input + "\".";
      }
    }
    return switch (dates.size()) {
      case 0 -> throw new MienException(problem);
      case 1 -> dates.getFirst();
      default ->
          throw new MienException(
              "\"%s\" could be %s or %s. Type the one that you mean."
                  .formatted(input, dates.getFirst(), dates.getLast()));
    };
  }

  /** Parses a range of days. If {@code last} is null or blank, it is the one day {@code first}. */
  public static DateRange parseDateRange(String first, @Nullable String last, LocalDate today) {
    return new DateRange(
        parseDate(first, today), parseDate(last == null || last.isBlank() ? first : last, today));
  }

  /** Parses 9:05, 17.30, 5pm or 5:30 PM. */
  public static LocalTime parseTime(String input) {
    Matcher match = DATE_TIME.matcher(normalise(input));
    if (!match.matches() || match.group("date") != null || match.group("offset") != null) {
      throw new MienException("\"" + input + "\" is not a time of day. Type one like 9:05 or 5pm.");
    }
    return toLocalTime(match, input);
  }

  /** Parses a time on {@code day}, or a date as {@link #parseDate} reads it and then a time. */
  public static Instant parseInstant(String input, LocalDate day, ZoneId zone) {
    Matcher match = DATE_TIME.matcher(normalise(input));
    if (!match.matches()) {
      throw new MienException(
          "\"%s\" is not a time. Type one like 9:05, 17:30, 5:30pm or \"%s 17:30\"."
              .formatted(input, day));
    }
    LocalDate date =
        match.group("date") == null ? day : parseDate(match.group("date"), LocalDate.now(zone));
    LocalDateTime local = date.atTime(toLocalTime(match, input));
    List<ZoneOffset> offsets =
        match.group("offset") == null
            ? zone.getRules().getValidOffsets(local)
            : List.of(parseOffset(match.group("offset")));
    return switch (offsets.size()) {
      case 1 -> local.toInstant(offsets.getFirst());
      case 0 ->
          throw new MienException(
              "The clocks went forward past %s on %s.".formatted(local.toLocalTime(), date));
      default ->
          throw new MienException(
              "%1$s came twice on %2$s, as the clocks went back. Type %1$s%3$s for the first, or %1$s%4$s."
                  .formatted(local.toLocalTime(), date, offsets.getFirst(), offsets.getLast()));
    };
  }

  private static LocalTime toLocalTime(Matcher match, String input) {
    String digits = match.group("time").replaceFirst("[.h]", ":");
    try {
      return match.group("half") == null
          ? LocalTime.parse(digits, TIME_24_HOURS)
          : LocalTime.parse(digits + match.group("half") + "m", TIME_12_HOURS);
    } catch (DateTimeParseException e) {
      throw new MienException("There is no such time as \"" + input + "\".", e);
    }
  }

  private static ZoneOffset parseOffset(String text) {
    try {
      return ZoneOffset.of(text.toUpperCase(Locale.ROOT));
    } catch (DateTimeException e) {
      throw new MienException("There is no such UTC offset as " + text + ".", e);
    }
  }

  /** Parses days of the week, such as "mon-fri", "Tuesday, Thursday" or "daily". */
  public static Set<DayOfWeek> parseDaysOfWeek(String input) {
    var days = EnumSet.noneOf(DayOfWeek.class);
    String text = normalise(input).replace("daily", "mon-sun").replaceAll(" ?[-–] ?| to ", "-");
    for (String range : text.split("[, ]+", -1)) {
      int dash = range.indexOf('-');
      DayOfWeek day = parseDayOfWeek(dash < 0 ? range : range.substring(0, dash));
      DayOfWeek last = parseDayOfWeek(range.substring(dash + 1));
      for (; day != last; day = day.plus(1)) {
        days.add(day);
      }
      days.add(last);
    }
    return days;
  }

  private static DayOfWeek parseDayOfWeek(String text) {
    return Arrays.stream(DayOfWeek.values())
        .filter(day -> text.length() > 1 && day.name().toLowerCase(Locale.ROOT).startsWith(text))
        .findFirst()
        .orElseThrow(() ->
            new MienException(
                "\"" + text + "\" is not a day of the week. Type days like mon-fri or tue,thu."));
  }

  /** Pasted times often hold no-break spaces. */
  private static String normalise(String input) {
    return input.replaceAll("\\h+", " ").strip().toLowerCase(Locale.ROOT);
  }
}
