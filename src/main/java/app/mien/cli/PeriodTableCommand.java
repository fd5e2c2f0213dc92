package app.mien.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that prints or saves a table of a period's attendance or visits. */
abstract class PeriodTableCommand extends GalleryCommand {
  @Mixin DateRangeOptions dates;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "Only this person, by name or member id.")
  @Nullable String name;

  @Option(names = "--csv", description = "Print CSV.")
  boolean csv;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Save CSV to this file. `attendance` also saves .xlsx workbooks.")
  @Nullable Path output;

  @Option(names = "--json", description = "Print one JSON object a row.")
  boolean json;

  @Override
  final void prepare() {
    if (json && (csv || output != null)) {
      throw createUsageError("Choose one of --json and CSV.");
    }
    dates.validate();
  }

  /** Unlike {@code println}, it does not flush. */
  final void printLine(String line) {
    out().print(line + System.lineSeparator());
  }

  final void printSaved(long rowCount) {
    out().println("Saved " + formatCount(rowCount, "row") + " to " + output + ".");
  }
}
