package app.mien.cli;

import app.mien.Mien;
import app.mien.archive.ImportReport;
import app.mien.archive.Tally;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = "Add the people in an exported gallery to this one, then train.",
    footer = {
      "%nIt adds only what the gallery lacks, and removes nothing.%n%nExample:",
      "  mien import gallery.zip"
    })
final class ImportCommand extends GalleryCommand {
  @Parameters(paramLabel = "FILE", description = "A file that `mien export` wrote.")
  Path file;

  @Override
  void run(Mien mien) {
    ImportReport report;
    try (var bar = new ProgressBar(err(), "Importing")) {
      report = mien.importFrom(file, bar);
    }
    report.notes().forEach(err()::println);
    out()
        .println(
            report.added().equals(Tally.NOTHING)
                ? "Nothing in " + file + " is new to the gallery."
                : "Added " + ExportCommand.describe(report.added()) + ".");
    retrain(mien);
  }
}
