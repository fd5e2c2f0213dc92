package app.mien.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.mien.error.MienException;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A CSV file's rows, parsed on demand, so that a large table is never held as strings. */
public final class CsvRowReader {
  /** A comma may be a decimal mark and a space may be padding, so those are tried last. */
  private static final List<Character> SEPARATORS = List.of('\t', ';', '|', ',', ' ');

  private static final int SAMPLE_CELLS = 2000;
  private static final int SAMPLE_ROWS = 50;

  private final Path file;
  private final byte[] bytes;
  private final char separator;

  /** A null {@code separator} is inferred from rows of numbers. */
  public CsvRowReader(Path file, @Nullable Character separator) {
    this.file = file;
    bytes = InputLimits.read(file);
    checkEncoding();
    this.separator = separator != null ? separator : findSeparator();
  }

  /** FastCSV reads UTF-16 by its byte order mark, but would silently replace invalid UTF-8. */
  private void checkEncoding() {
    if (bytes.length == 0 || (bytes[0] & 0xfe) == 0xfe) {
      return;
    }
    try (var text = new InputStreamReader(new ByteArrayInputStream(bytes), UTF_8.newDecoder())) {
      text.transferTo(Writer.nullWriter());
    } catch (IOException e) {
      throw new MienException(file + " is not UTF-8 text. Save it as CSV UTF-8.", e);
    }
  }

  char getSeparator() {
    return separator;
  }

  private char findSeparator() {
    for (char candidate : SEPARATORS) {
      if (matchesMostRows(candidate, CsvRowReader::isSplit)) {
        return candidate;
      }
    }
    // One column, whose rows may still end in a separator.
    return matchesMostRows(';', Row::hasNumber) && !matchesMostRows(',', CsvRowReader::isSingle)
        ? ';'
        : ',';
  }

  private static boolean isSplit(Row row) {
    return row.countFilledCells() > 1 && row.hasNumber() && !row.cells().getLast().endsWith(";");
  }

  private static boolean isSingle(Row row) {
    return row.countFilledCells() == 1 && row.hasNumber();
  }

  /** Tries a separator on the later half of the first rows, which lies below any title. */
  private boolean matchesMostRows(char candidate, Predicate<Row> test) {
    List<Row> rows = new ArrayList<>();
    try {
      scan(candidate, row -> rows.add(row) && rows.size() < SAMPLE_ROWS);
    } catch (CsvParseException _) {
      // The rows before the syntax error decide. With the right separator it recurs and is
      // reported.
    }
    List<Row> last = rows.subList(rows.size() / 2, rows.size());
    long passed = last.stream().filter(test).count();
    return passed > 0 && 2 * passed >= last.size();
  }

  /** Enough of the first rows to infer the table's layout from. */
  List<Row> readSample() {
    List<Row> rows = new ArrayList<>();
    scan(row -> rows.add(row) && rows.size() < Math.max(SAMPLE_ROWS, SAMPLE_CELLS / row.width()));
    return rows;
  }

  /** Passes each non-empty row to {@code visitor}, until that returns false. */
  public void scan(Predicate<Row> visitor) {
    try {
      scan(separator, visitor);
    } catch (CsvParseException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw new MienException(file + " is not a CSV table: " + cause.getMessage(), e);
    }
  }

  private void scan(char delimiter, Predicate<Row> visitor) {
    CsvReader<CsvRecord> reader =
        CsvReader.builder()
            .fieldSeparator(delimiter)
            .detectBomHeader(true)
            .trimWhitespacesAroundQuotes(delimiter != ' ' && delimiter != '\t')
            .allowUnclosedQuote(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .build(
                CsvRecordHandler.of(b -> b.maxFields(InputLimits.COLUMNS)),
                new ByteArrayInputStream(bytes));
    for (CsvRecord record : reader) {
      Row row = toRow(record, delimiter);
      if (row.width() > 0 && !visitor.test(row)) {
        return;
      }
    }
  }

  private static Row toRow(CsvRecord record, char delimiter) {
    List<String> cells = new ArrayList<>(record.getFieldCount());
    for (int n = 0; n < record.getFieldCount(); n++) {
      String cell = record.getField(n).replace('\u00a0', ' ').strip();
      if (delimiter != ' ' || !cell.isEmpty()) {
        cells.add(cell);
      }
    }
    while (!cells.isEmpty() && cells.getLast().isEmpty()) {
      cells.removeLast();
    }
    return new Row(record.getStartingLineNumber(), cells);
  }
}
