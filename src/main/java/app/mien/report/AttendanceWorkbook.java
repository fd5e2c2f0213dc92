package app.mien.report;

import app.mien.attendance.AttendanceRow;
import app.mien.attendance.AttendanceSheet;
import app.mien.attendance.AttendanceTotals;
import app.mien.gallery.Person;
import app.mien.platform.OutputFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An attendance sheet as an .xlsx workbook, with a summary, a register, the days and outages. */
public final class AttendanceWorkbook {
  private static final List<String> SHEET_NAMES = List.of("Summary", "Register", "Days", "Outages");

  private final AttendanceSheet sheet;
  private final XlsxWriter workbook;
  private final List<LocalDate> dates;
  private final Map<Long, @Nullable Object[]> register = new HashMap<>();
  private final Map<Person, AttendanceTotals> totals = new LinkedHashMap<>();
  private long rowCount;

  private AttendanceWorkbook(AttendanceSheet sheet, XlsxWriter workbook) {
    this.sheet = sheet;
    this.workbook = workbook;
    dates = sheet.getQuery().dates().streamDays().toList();
  }

  /** Writes a file that only this user can read, and returns the sheet's row count. */
  public static long save(AttendanceSheet sheet, Path file) {
    var rowCount = new AtomicLong();
    new OutputFile(file, XlsxWriter.OUTPUT_KIND)
        .write(
            true,
            out -> {
              try (var workbook = new XlsxWriter(out, SHEET_NAMES)) {
                rowCount.set(new AttendanceWorkbook(sheet, workbook).writeSheets());
              } catch (UncheckedIOException e) {
                throw e.getCause();
              }
            });
    return rowCount.get();
  }

  private long writeSheets() {
    writeSheet(
        "Days",
        append(AttendanceFormat.ROW_COLUMNS, List.of("hours", "excuse")),
        () -> totals.putAll(sheet.summarise(this::writeDayRow)));
    writeSheet(
        "Summary",
        AttendanceFormat.SUMMARY_COLUMNS,
        () ->
            totals.forEach(
                (person, sums) -> workbook.writeRow(AttendanceFormat.toCells(person, sums))));
    DateTimeFormatter title = DateTimeFormatter.ofPattern("EEE d MMM", Locale.ENGLISH);
    writeSheet(
        "Register",
        append(List.of("member_id", "name", "group"), dates.stream().map(title::format).toList()),
        () ->
            totals
                .keySet()
                .forEach(
                    person -> writeRow(AttendanceFormat.toCells(person), getRegisterRow(person))));
    writeSheet(
        "Outages",
        AttendanceFormat.OUTAGE_COLUMNS,
        () ->
            sheet
                .findOutages()
                .forEach(outage -> workbook.writeRow(AttendanceFormat.toCells(outage))));
    return rowCount;
  }

  private void writeDayRow(AttendanceRow row) {
    String reason = row.excuse() == null ? null : row.excuse().reason();
    writeRow(AttendanceFormat.toCells(row), AttendanceFormat.toHours(row.minutes()), reason);
    int column = (int) ChronoUnit.DAYS.between(dates.getFirst(), row.date());
    getRegisterRow(row.person())[column] = row.edited() ? row.status() + "*" : row.status();
    rowCount++;
  }

  private @Nullable Object[] getRegisterRow(Person person) {
    return register.computeIfAbsent(person.id(), _ -> new Object[dates.size()]);
  }

  private void writeSheet(String name, List<String> columns, Runnable body) {
    workbook.writeSheet(
        name, columns, title -> Set.of("name", "source", "excuse").contains(title) ? 28 : 13, body);
  }

  private void writeRow(List<@Nullable Object> cells, @Nullable Object... furtherCells) {
    var row = new ArrayList<@Nullable Object>(cells);
    for (Object cell : furtherCells) {
      row.add(cell);
    }
    workbook.writeRow(row);
  }

  private static List<String> append(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
