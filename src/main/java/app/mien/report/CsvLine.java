package app.mien.report;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One row of CSV, without its line end, whose text stays text in a spreadsheet. */
public final class CsvLine {
  /** How a cell that a spreadsheet would run as a formula starts. */
  private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|\\s*[=+\\-@＝＋－＠]");

  private CsvLine() {}

  /** Numbers are written as they are, null as an empty cell, and anything else as text. */
  public static String of(@Nullable Object... cells) {
    return of(Arrays.asList(cells));
  }

  /** As {@link #of(Object...)}. */
  public static String of(List<? extends @Nullable Object> cells) {
    var line = new StringWriter();
    createWriter(line).writeRecord(formatCells(cells));
    return line.getBuffer().substring(0, line.getBuffer().length() - 1);
  }

  /** Writes {@code prefix}, a header and {@code rows}, and returns the row count. */
  static long writeAll(
      Writer out, String prefix, List<String> columns, Stream<List<@Nullable Object>> rows) {
    try {
      var buffered = new BufferedWriter(out);
      buffered.write(prefix);
      CsvWriter csv = createWriter(buffered).writeRecord(columns);
      var rowCount = new AtomicLong();
      rows.forEach(row -> {
        csv.writeRecord(formatCells(row));
        rowCount.incrementAndGet();
      });
      buffered.flush();
      return rowCount.get();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static CsvWriter createWriter(Writer out) {
    return CsvWriter.builder()
        .lineDelimiter(LineDelimiter.LF)
        .quoteStrategy(new QuoteSeparators())
        .bufferSize(0)
        .build(out);
  }

  private static List<String> formatCells(List<? extends @Nullable Object> cells) {
    var texts = new ArrayList<String>(cells.size());
    cells.forEach(cell -> texts.add(formatCell(cell)));
    return texts;
  }

  private static String formatCell(@Nullable Object value) {
    String text = value == null ? "" : value.toString();
    boolean isInert =
        value instanceof Number || text.isEmpty() || Character.isLetterOrDigit(text.charAt(0));
    return isInert || !FORMULA.matcher(text).lookingAt() ? text : "'" + text;
  }

  /** Some spreadsheets split at semicolons or tabs, which would start a new cell inside a name. */
  private static final class QuoteSeparators implements QuoteStrategy {
    @Override
    public boolean quoteValue(int line, int field, String value) {
      return value.contains(";") || value.contains("\t");
    }
  }
}
