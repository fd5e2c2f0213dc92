package app.mien.report;

import app.mien.attendance.AttendanceSheet;
import app.mien.gallery.DailyAttendance;
import app.mien.gallery.Sighting;
import app.mien.platform.OutputFile;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table of visits or attendance as CSV.
 *
 * @param needsByteOrderMark whether any cell is beyond ASCII, which Excel would otherwise decode in
 *     the system's legacy code page
 */
public record CsvTable(
    List<String> columns, Stream<List<@Nullable Object>> rows, boolean needsByteOrderMark) {
  /** Any CSV file that starts with the header of one of these tables. */
  public static final OutputFile.Kind OUTPUT_KIND =
      OutputFile.Kind.matching(
          "an attendance sheet from Mien",
          true,
          "(...)?(date,name,first_seen,|id,name,arrived,|date,member_id,name,group,status,|member_id,name,group,present,)");

  /** One row for each member on each day, or with {@code summary} for each member. */
  public static CsvTable of(AttendanceSheet sheet, boolean summary) {
    boolean beyondAscii =
        sheet.getMembers().stream()
            .map(AttendanceFormat::formatMember)
            .anyMatch(CsvTable::isBeyondAscii);
    return summary
        ? new CsvTable(
            AttendanceFormat.SUMMARY_COLUMNS,
            sheet.summarise().entrySet().stream()
                .map(entry -> AttendanceFormat.toCells(entry.getKey(), entry.getValue())),
            beyondAscii)
        : new CsvTable(
            AttendanceFormat.ROW_COLUMNS,
            sheet.streamRows().map(AttendanceFormat::toCells),
            beyondAscii);
  }

  /** One row for each person on each day on which they were seen. */
  public static CsvTable ofDays(List<DailyAttendance> days) {
    DateTimeFormatter time = DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);
    return new CsvTable(
        List.of(
            "date", "name", "first_seen", "last_seen", "visits", "minutes", "verified", "edited"),
        days.stream()
            .map(row ->
                Arrays.asList(
                    row.getDay(),
                    row.name(),
                    time.format(row.firstSeen()),
                    time.format(row.lastSeen()),
                    row.visits(),
                    row.getMinutes(),
                    row.verified(),
                    row.edited())),
        days.stream().anyMatch(row -> isBeyondAscii(row.name())));
  }

  public static CsvTable ofVisits(List<Sighting> visits, ZoneId zone) {
    DateTimeFormatter time =
        DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(zone);
    return new CsvTable(
        List.of("id", "name", "arrived", "departed", "source", "verified", "edited"),
        visits.stream()
            .map(visit ->
                Arrays.asList(
                    visit.id(),
                    visit.name(),
                    time.format(visit.arrived()),
                    time.format(visit.departed()),
                    visit.source(),
                    visit.verified(),
                    visit.edited())),
        visits.stream().anyMatch(visit -> isBeyondAscii(visit.name() + visit.source())));
  }

  private static boolean isBeyondAscii(String text) {
    return text.chars().anyMatch(character -> character > 127);
  }

  /** Writes the table, which consumes {@link #rows}, and returns the row count. */
  public long writeTo(Writer out) {
    return CsvLine.writeAll(out, needsByteOrderMark ? "\uFEFF" : "", columns, rows);
  }

  /** As {@link #writeTo}, to a file that only this user can read. */
  public long save(Path file) {
    var rowCount = new AtomicLong();
    new OutputFile(file, OUTPUT_KIND)
        .write(
            true,
            out -> {
              try {
                rowCount.set(writeTo(new OutputStreamWriter(out, StandardCharsets.UTF_8)));
              } catch (UncheckedIOException e) {
                throw e.getCause();
              }
            });
    return rowCount.get();
  }
}
