package app.mien.report;

import app.mien.attendance.AttendanceRow;
import app.mien.attendance.AttendanceStatus;
import app.mien.attendance.AttendanceTotals;
import app.mien.attendance.Outage;
import app.mien.gallery.Holiday;
import app.mien.gallery.Person;
import app.mien.gallery.Schedule;
import java.time.LocalDate;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An attendance sheet as text, JSON and CSV. JSON keys and CSV columns are the same. */
public final class AttendanceFormat {
  public static final List<String> ROW_COLUMNS =
      List.of(
          "date",
          "member_id",
          "name",
          "group",
          "status",
          "first_seen",
          "last_seen",
          "minutes",
          "edited");
  public static final List<String> SUMMARY_COLUMNS =
      List.of(
          "member_id",
          "name",
          "group",
          "present",
          "late",
          "absent",
          "excused",
          "unverified",
          "unmonitored",
          "minutes",
          "hours",
          "edited_days");
  public static final List<String> OUTAGE_COLUMNS =
      List.of("date", "source", "from", "to", "minutes", "resumed");

  private AttendanceFormat() {}

  /** The values of {@link #ROW_COLUMNS}. */
  public static List<@Nullable Object> toCells(AttendanceRow row) {
    Person person = row.person();
    return Arrays.asList(
        row.date(),
        person.memberId(),
        person.plainName(),
        person.group(),
        row.status(),
        row.firstSeen(),
        row.lastSeen(),
        row.minutes(),
        row.edited());
  }

  /** The values of {@link #SUMMARY_COLUMNS}. */
  public static List<@Nullable Object> toCells(Person person, AttendanceTotals totals) {
    var cells = new ArrayList<@Nullable Object>(toCells(person));
    Arrays.stream(AttendanceStatus.values()).map(totals::getCount).forEach(cells::add);
    Collections.addAll(
        cells, totals.getMinutes(), toHours(totals.getMinutes()), totals.getEditedCount());
    return cells;
  }

  /** The values of the first three {@link #SUMMARY_COLUMNS}. */
  static List<@Nullable Object> toCells(Person person) {
    return Arrays.asList(person.memberId(), person.plainName(), person.group());
  }

  /** The values of {@link #OUTAGE_COLUMNS}. */
  public static List<@Nullable Object> toCells(Outage outage) {
    return Arrays.asList(
        outage.started().toLocalDate(),
        outage.source(),
        outage.getStartTime(),
        outage.getEndTime(),
        outage.getMinutes(),
        outage.resumed());
  }

  static double toHours(long minutes) {
    return Math.round(minutes / 0.6) / 100.0;
  }

  public static String toJson(List<String> columns, List<@Nullable Object> cells) {
    return JsonLine.of(json -> {
      for (int index = 0; index < columns.size(); index++) {
        json.writeName(columns.get(index));
        switch (cells.get(index)) {
          case null -> json.writeNull();
          case Boolean flag -> json.writeBoolean(flag);
          case Number number -> json.writeNumber(number.toString());
          case Object other -> json.writeString(other.toString());
        }
      }
    });
  }

  /** The name comes last, so that columns line up in any script. */
  public static String toText(AttendanceRow row) {
    return String.format(
        Locale.ROOT,
        "%s  %-11s  %14s  %5s  %s%s",
        row.date(),
        row.status(),
        row.firstSeen() == null ? "" : row.firstSeen() + " to " + row.lastSeen(),
        row.status().isHere() ? formatDuration(row.minutes()) : "",
        formatMember(row.person()),
        row.edited() ? "  [edited]" : "");
  }

  public static String getSummaryTextHeader() {
    return Arrays.stream(AttendanceStatus.values())
        .map(status -> status + "  ")
        .collect(Collectors.joining("", "", "  hours  member"));
  }

  public static String toText(Person person, AttendanceTotals totals) {
    var line = new StringBuilder();
    for (AttendanceStatus status : AttendanceStatus.values()) {
      line.append(
          String.format(
              Locale.ROOT, "%" + status.name().length() + "d  ", totals.getCount(status)));
    }
    return line
        + "%7s  %s%s"
            .formatted(
                formatDuration(totals.getMinutes()),
                formatMember(person),
                totals.getEditedCount() > 0 ? "  [edited]" : "");
  }

  /** Such as "Side door was down from 08:40 to 09:10". */
  public static String toText(Outage outage) {
    return outage.resumed()
        ? "%s was down from %s to %s"
            .formatted(outage.source(), outage.getStartTime(), outage.getEndTime())
        : "%s stopped logging at %s".formatted(outage.source(), outage.getStartTime());
  }

  /** Such as "4B: Mon Wed Fri at 09:00, late after 09:05". */
  public static String toText(Schedule schedule) {
    var text = new StringBuilder(Objects.toString(schedule.group(), "Everyone")).append(':');
    schedule
        .days()
        .forEach(
            day -> text.append(' ').append(day.getDisplayName(TextStyle.SHORT, Locale.ENGLISH)));
    if (schedule.start() != null) {
      text.append(" at ").append(schedule.start());
      text.append(
          schedule.graceMinutes() == 0
              ? ""
              : ", late after " + schedule.start().plusMinutes(schedule.graceMinutes()));
    }
    return text + (schedule.since().equals(LocalDate.EPOCH) ? "" : ", from " + schedule.since());
  }

  public static String toText(Holiday holiday) {
    return "%s: holiday %s%s"
        .formatted(
            Objects.toString(holiday.group(), "Everyone"),
            holiday.dates(),
            holiday.name() == null ? "" : " (" + holiday.name() + ")");
  }

  /** Hours and minutes, such as "8:10". */
  public static String formatDuration(long minutes) {
    return String.format(Locale.ROOT, "%d:%02d", minutes / 60, minutes % 60);
  }

  /** Such as "Jane Doe (1042, 4B)". */
  public static String formatMember(Person person) {
    String details =
        Stream.of(person.memberId(), person.group())
            .filter(Objects::nonNull)
            .collect(Collectors.joining(", "));
    return person.plainName() + (details.isEmpty() ? "" : " (" + details + ")");
  }
}
