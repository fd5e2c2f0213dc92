package app.mien.cli;

import app.mien.Mien;
import app.mien.attendance.AttendanceSheet;
import app.mien.attendance.AttendanceTotals;
import app.mien.attendance.Outage;
import app.mien.gallery.DateRange;
import app.mien.report.AttendanceFormat;
import app.mien.report.AttendanceWorkbook;
import app.mien.report.CsvTable;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "attendance",
    description = "Show who was present, late or absent: by default, today.",
    commandListHeading = "%nCommands:%n",
    subcommands = {
      AttendanceSubcommands.ScheduleCommand.class,
      AttendanceSubcommands.HolidayCommand.class,
      AttendanceSubcommands.ExcuseCommand.class,
      AttendanceSubcommands.OutagesCommand.class
    },
    footer = {
      "%nExamples:",
      "  mien attendance --group 4B",
      "  mien attendance --from 2027-01-01 --to 2027-01-31 --output january.xlsx",
      "  mien attendance schedule --group 4B --days mon-fri --start 9:00",
      "  mien attendance excuse 1042 tomorrow --reason dentist"
    })
final class AttendanceCommand extends PeriodTableCommand {

  @Option(names = "--group", paramLabel = "GROUP", description = "Only this group.")
  @Nullable String group;

  @Option(names = "--summary", description = "One row a member, with the period's totals.")
  boolean summary;

  @Override
  void run(Mien mien) {
    AttendanceSheet sheet =
        mien.attendance().getSheet(dates.toQuery().withGroup(group).withMember(name));
    if (sheet.getMembers().isEmpty()) {
      err()
          .println(
              "There are no such members. To add them: mien people import ROSTER.csv --photos DIR");
    }
    if (output != null) {
      save(sheet, output);
    } else if (csv) {
      CsvTable.of(sheet, summary).writeTo(out());
    } else if (summary) {
      printSummary(sheet);
    } else {
      printRows(sheet);
    }
    long outageCount = sheet.findOutages().stream().filter(Outage::resumed).count();
    if (outageCount > 0) {
      out().flush();
      err()
          .println(
              "This period has "
                  + formatCount(outageCount, "camera outage")
                  + ". See: mien attendance outages");
    }
  }

  private void save(AttendanceSheet sheet, Path file) {
    boolean isWorkbook = file.toString().toLowerCase(Locale.ROOT).endsWith(".xlsx");
    long rowCount =
        isWorkbook ? AttendanceWorkbook.save(sheet, file) : CsvTable.of(sheet, summary).save(file);
    printSaved(rowCount);
    if (!isWorkbook
        && sheet.getMembers().stream()
            .anyMatch(
                person -> Objects.toString(person.memberId(), "").matches("0\\d+|\\d{12,}"))) {
      err()
          .println(
              "A spreadsheet reads CSV ids such as 007 as numbers. An .xlsx file keeps them as text.");
    }
  }

  private void printSummary(AttendanceSheet sheet) {
    if (!json) {
      printLine(AttendanceFormat.getSummaryTextHeader());
    }
    sheet
        .summarise()
        .forEach((person, totals) ->
            printLine(
                json
                    ? AttendanceFormat.toJson(
                        AttendanceFormat.SUMMARY_COLUMNS, AttendanceFormat.toCells(person, totals))
                    : AttendanceFormat.toText(person, totals)));
  }

  private void printRows(AttendanceSheet sheet) {
    var totals = new AttendanceTotals();
    sheet
        .streamRows()
        .forEach(row -> {
          totals.add(row);
          printLine(
              json
                  ? AttendanceFormat.toJson(
                      AttendanceFormat.ROW_COLUMNS, AttendanceFormat.toCells(row))
                  : AttendanceFormat.toText(row));
        });
    DateRange range = sheet.getQuery().dates();
    if (!json && range.first().equals(range.last()) && !sheet.getMembers().isEmpty()) {
      out().flush();
      err().println(totals.formatHeadcount() + ".");
    }
  }
}
