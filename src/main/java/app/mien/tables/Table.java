package app.mien.tables;

import app.mien.error.MienException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A table as people save it: any usual separator and decimal mark, a title, a header or none. */
public final class Table {
  /** The squares of larger numbers would overflow when a column's spread is measured. */
  private static final double MAX_MAGNITUDE = 1e100;

  private final Path file;
  private final CsvRowReader text;
  private final TableLayout layout;
  private final NumberParser numberParser;
  private final List<Row> firstRows;
  private final int[] columns;
  private final boolean mayBeOneColumn;

  /** Reads a file and infers its layout. */
  public static Table read(Path file) {
    return new Table(file, null, false);
  }

  /**
   * Reads a file, with the two settings that its content can leave ambiguous.
   *
   * @param separator what is between the cells, or null to find out
   * @param hasHeader true if there is a header, even if it holds numbers; false to find out
   */
  public Table(Path file, @Nullable Character separator, boolean hasHeader) {
    this.file = file;
    if (separator != null && "\"#\r\n".indexOf(separator) >= 0) {
      throw new MienException("A quote, a line end or # cannot separate cells.");
    }
    text = new CsvRowReader(file, separator);
    List<Row> sample = text.readSample();
    if (sample.stream().anyMatch(row -> row.cells().stream().anyMatch(c -> c.contains("\0")))) {
      throw new MienException(file + " is not a CSV table. Save it as CSV UTF-8.");
    }
    if (sample.stream().noneMatch(Row::hasNumber)) {
      throw new MienException(file + " has no rows of numbers.");
    }
    layout = TableLayout.of(sample, hasHeader);
    columns = layout.columns().stream().mapToInt(Integer::intValue).toArray();
    firstRows = sample.stream().filter(row -> row.line() >= layout.firstLine()).toList();
    if (firstRows.isEmpty() || columns.length == 0) {
      throw new MienException(file + " has no rows of numbers.");
    }
    numberParser = new NumberParser(text.getSeparator() == ';');
    // Lets any number in the sample settle the decimal mark before the first row is read.
    firstRows.forEach(row -> row.cells().forEach(numberParser::read));
    mayBeOneColumn =
        separator == null
            && text.getSeparator() == ','
            && columns.length == 2
            && layout.header() == null
            && firstRows.stream()
                .allMatch(r -> String.join(";", r.cells()).matches("-?\\d+(;\\d+)?"));
  }

  Path getFile() {
    return file;
  }

  int getColumnCount() {
    return columns.length;
  }

  /** Whether rows such as 0,5 could be one number each as well as two. */
  boolean mayBeOneColumn() {
    return mayBeOneColumn;
  }

  /** A column's name, which is empty if there is no header. */
  String getName(int column) {
    Row header = layout.header();
    return header == null ? "" : normalise(header.cell(columns[column]));
  }

  void forEachRow(Consumer<Row> action) {
    long[] rows = {0};
    text.scan(row -> {
      if (row.line() >= layout.firstLine()) {
        InputLimits.require(++rows[0], InputLimits.ROWS, file.toString(), "rows");
        InputLimits.require(
            rows[0] * getColumnCount(), InputLimits.CELLS, file.toString(), "cells");
        requireNoStrayCell(row);
        action.accept(row);
      }
      return true;
    });
  }

  private void requireNoStrayCell(Row row) {
    for (int c = layout.rowLabels() ? 1 : 0, next = 0; c < row.width(); c++) {
      if (next < columns.length && columns[next] == c) {
        next++;
      } else if (!row.cell(c).isEmpty()) {
        throw createCellError(row, c, "", "is in a column that most rows leave empty");
      }
    }
  }

  String getCell(Row row, int column) {
    return row.cell(columns[column]);
  }

  /** Whether most of a column's first cells are text. */
  boolean isMostlyText(int column) {
    return 2 * firstRows.stream().filter(row -> NumberParser.isNumber(getCell(row, column))).count()
        < firstRows.size();
  }

  double getNumber(Row row, int column) {
    String cell = getCell(row, column);
    double value = numberParser.read(cell);
    if (Math.abs(value) <= MAX_MAGNITUDE) {
      return value;
    }
    throw createCellError(
        row, column, Double.isNaN(value) ? numberParser.describeError(cell) : "is too large");
  }

  String getClassName(Row row, int column) {
    String cell = getCell(row, column);
    if (cell.isEmpty()) {
      throw createCellError(row, column, "is empty");
    }
    return normalise(cell);
  }

  static String normalise(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }

  /** An error that names a cell. For an empty cell, that is the error. */
  MienException createCellError(Row row, int column, String problem) {
    return createCellError(row, columns[column], getName(column), problem);
  }

  private MienException createCellError(Row row, int fileColumn, String name, String problem) {
    String cell = row.cell(fileColumn);
    String shown = cell.length() > 40 ? cell.substring(0, 40) + "..." : cell;
    return new MienException(
        "%s, row %s, column %s%s: %s."
            .formatted(
                file,
                row.line(),
                fileColumn + 1,
                name.isEmpty() ? "" : " (" + name + ")",
                cell.isEmpty() ? "the cell is empty" : "\"" + shown + "\" " + problem));
  }
}
