package app.mien.report;

import app.mien.gallery.DailyAttendance;
import app.mien.gallery.Sighting;
import app.mien.gallery.SightingRepository;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The log of visits as text and as JSON, in local time. */
public final class SightingFormatter {
  private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);
  private static final DateTimeFormatter ISO =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssXXX", Locale.ROOT);

  private SightingFormatter() {}

  /** The name comes last, so that columns line up in any script. */
  public static String toText(DailyAttendance row) {
    return String.format(
        Locale.ROOT,
        "%s  %s to %s  %3d %-6s  %s%s",
        row.getDay(),
        TIME.format(row.firstSeen()),
        TIME.format(row.lastSeen()),
        row.visits(),
        row.visits() == 1 ? "visit" : "visits",
        row.name(),
        (row.verified() ? "" : "  [unverified]") + (row.edited() ? "  [edited]" : ""));
  }

  public static String toText(Sighting visit, ZoneId zone) {
    ZonedDateTime arrived = visit.arrived().atZone(zone);
    LocalDate lastDay = LocalDate.ofInstant(visit.departed(), zone);
    return String.format(
        Locale.ROOT,
        "%5d  %s  %s to %s%s  %s  (%s%s)",
        visit.id(),
        arrived.toLocalDate(),
        TIME.format(arrived),
        lastDay.equals(arrived.toLocalDate()) ? "" : lastDay + " ",
        TIME.format(visit.departed().atZone(zone)),
        visit.name(),
        formatOrigin(visit),
        visit.hasSnapshot() ? ", snapshot" : "");
  }

  /** The source with its marks, such as "Front door, edited". */
  public static String formatOrigin(Sighting visit) {
    boolean manual = visit.source().equals(SightingRepository.MANUAL_SOURCE);
    return visit.source()
        + (visit.verified() ? "" : ", unverified")
        + (visit.edited() && !manual ? ", edited" : "");
  }

  public static String toJson(DailyAttendance row) {
    return JsonLine.of(json ->
        json.writeStringProperty("date", row.getDay().toString())
            .writeStringProperty("name", row.name())
            .writeStringProperty("first_seen", ISO.format(row.firstSeen()))
            .writeStringProperty("last_seen", ISO.format(row.lastSeen()))
            .writeNumberProperty("visits", row.visits())
            .writeNumberProperty("minutes", row.getMinutes())
            .writeBooleanProperty("verified", row.verified())
            .writeBooleanProperty("edited", row.edited()));
  }

  public static String toJson(Sighting visit, ZoneId zone) {
    return JsonLine.of(json ->
        json.writeNumberProperty("id", visit.id())
            .writeStringProperty("name", visit.name())
            .writeStringProperty("arrived", ISO.format(visit.arrived().atZone(zone)))
            .writeStringProperty("departed", ISO.format(visit.departed().atZone(zone)))
            .writeStringProperty("source", visit.source())
            .writeBooleanProperty("verified", visit.verified())
            .writeBooleanProperty("edited", visit.edited())
            .writeBooleanProperty("snapshot", visit.hasSnapshot()));
  }
}
