package app.mien.cli;

import app.mien.Mien;
import app.mien.report.CsvTable;
import app.mien.report.SightingFormatter;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "sightings",
    description = "Show who was seen each day, and correct the log of visits.",
    commandListHeading = "%nCommands:%n",
    subcommands = {
      SightingSubcommands.AddCommand.class,
      SightingSubcommands.CorrectCommand.class,
      SightingSubcommands.ConfirmCommand.class,
      SightingSubcommands.DeleteCommand.class,
      SightingSubcommands.SnapshotsCommand.class,
      SightingSubcommands.SaveSnapshotCommand.class,
      SightingSubcommands.RetentionCommand.class
    },
    footer = {
      "%nExamples:",
      "  mien sightings --from today",
      "  mien sightings --from 2027-01-01 --to 2027-01-31 --output january.csv",
      "  mien sightings --entries --name A",
      "  mien sightings add A 9:00 17:30 --date yesterday"
    })
final class SightingsCommand extends PeriodTableCommand {

  @Option(names = "--entries", description = "List each visit, with its id and source.")
  boolean entries;

  @Override
  void run(Mien mien) {
    ZoneId zone = ZoneId.systemDefault();
    if (entries) {
      printRows(
          mien.attendance().findVisits(dates.getFirst(), dates.getLast(), name, zone),
          visits -> CsvTable.ofVisits(visits, zone),
          visit ->
              json ? SightingFormatter.toJson(visit, zone) : SightingFormatter.toText(visit, zone));
    } else {
      printRows(
          mien.attendance().summariseVisits(dates.getFirst(), dates.getLast(), name, zone),
          CsvTable::ofDays,
          json ? SightingFormatter::toJson : SightingFormatter::toText);
    }
  }

  private <T> void printRows(
      List<T> rows, Function<List<T>, CsvTable> toTable, Function<T, String> toLine) {
    if (rows.isEmpty()) {
      err()
          .println(
              dates.from == null && dates.to == null && name == null
                  ? "No sightings are logged. To log them: mien watch --log"
                  : "No sightings match.");
    }
    if (output != null) {
      if (output.toString().toLowerCase(Locale.ROOT).endsWith(".xlsx")) {
        throw createUsageError(
            "This command saves CSV. For a workbook, use: mien attendance --output " + output);
      }
      printSaved(toTable.apply(rows).save(output));
    } else if (csv) {
      toTable.apply(rows).writeTo(out());
    } else {
      rows.forEach(row -> printLine(toLine.apply(row)));
    }
  }
}
