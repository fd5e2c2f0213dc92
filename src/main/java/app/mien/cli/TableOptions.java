package app.mien.cli;

import app.mien.tables.Table;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code net train} and {@code net predict} take as options for a table's layout. */
final class TableOptions {
  @Option(
      names = "--separator",
      paramLabel = "CHAR",
      description = "What is between the cells, where the table leaves that open.")
  @Nullable Character separator;

  @Option(names = "--header", description = "The table has a header, though it holds numbers.")
  boolean header;

  Table read(Path file) {
    return new Table(file, separator, header);
  }
}
