package app.mien.ui.sightings;

import app.mien.Mien;
import app.mien.attendance.AttendanceQuery;
import app.mien.attendance.AttendanceSheet;
import app.mien.attendance.DateTimeParser;
import app.mien.gallery.Person;
import app.mien.gallery.Sighting;
import app.mien.report.AttendanceWorkbook;
import app.mien.report.CsvTable;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The choices of the export dialog. */
final class ExportForm {
  /** What is saved. */
  enum Format {
    WORKBOOK("Workbook (.xlsx): summary, register, days and outages", "attendance", ".xlsx"),
    DAYS("CSV: one row a member a day", "attendance", ".csv"),
    SUMMARY("CSV: one row a member", "summary", ".csv"),
    VISITS("CSV: every visit", "visits", ".csv");

    private final String title;
    private final String baseName;
    private final String extension;

    Format(String title, String baseName, String extension) {
      this.title = title;
      this.baseName = baseName;
      this.extension = extension;
    }

    @Override
    public String toString() {
      return title;
    }
  }

  final StringProperty first = new SimpleStringProperty();
  final StringProperty last = new SimpleStringProperty();
  final ObjectProperty<Format> format = new SimpleObjectProperty<>(Format.WORKBOOK);

  private final @Nullable String group;
  private final Clock clock;

  /** Starts with the month of {@code day}, up to today. */
  ExportForm(LocalDate day, @Nullable String group, Clock clock) {
    this.group = group;
    this.clock = clock;
    YearMonth month = YearMonth.from(day);
    first.set(month.atDay(1).toString());
    last.set(
        (month.equals(YearMonth.now(clock)) ? LocalDate.now(clock) : month.atEndOfMonth())
            .toString());
  }

  /** Throws a {@link MienException} if the dates do not parse. */
  String suggestFileName() {
    return format.get().baseName
        + "-"
        + parseQuery().dates().toString().replace(' ', '-')
        + format.get().extension;
  }

  /** The task that saves {@code file} and returns its row count. It may run on any thread. */
  Function<Mien, Long> createExport(Path file) {
    AttendanceQuery query = parseQuery();
    Format chosen = format.get();
    return mien -> {
      AttendanceSheet sheet = mien.attendance().getSheet(query);
      return switch (chosen) {
        case WORKBOOK -> AttendanceWorkbook.save(sheet, file);
        case DAYS, SUMMARY -> CsvTable.of(sheet, chosen == Format.SUMMARY).save(file);
        case VISITS -> {
          Set<Long> ids = sheet.getMembers().stream().map(Person::id).collect(Collectors.toSet());
          List<Sighting> visits =
              mien.attendance()
                  .findVisits(query.dates().first(), query.dates().last(), null, query.zone());
          yield CsvTable.ofVisits(
                  visits.stream().filter(visit -> ids.contains(visit.person())).toList(),
                  query.zone())
              .save(file);
        }
      };
    };
  }

  private AttendanceQuery parseQuery() {
    return new AttendanceQuery(
        DateTimeParser.parseDateRange(first.get(), last.get(), LocalDate.now(clock)),
        group,
        null,
        clock.getZone());
  }
}
