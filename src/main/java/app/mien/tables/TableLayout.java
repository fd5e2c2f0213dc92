package app.mien.tables;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a table lies in its file.
 *
 * @param firstLine the line of the first row of data
 * @param columns the file's columns that hold data, counted from 0
 * @param rowLabels whether the file's first column only labels the rows, as pandas and R write it
 */
record TableLayout(@Nullable Row header, long firstLine, List<Integer> columns, boolean rowLabels) {
  /** In a single column, only its spelling tells a bad first number from a header. */
  private static final Pattern BAD_NUMBER =
      Pattern.compile("(?iU)nan|n/?a|null|[-+]?inf(inity)?|[-?]|#\\S+[!?A]|\\d+|.*\\d[.,．]\\d.*");

  /** A unit is in brackets, or short. */
  private static final Pattern UNIT = Pattern.compile("[(\\[].*[)\\]]|\\S{0,5}");

  /**
   * Finds the layout of rows of which at least one holds a number.
   *
   * @param hasHeader whether the first row that looks like data is in fact the header
   */
  static TableLayout of(List<Row> sample, boolean hasHeader) {
    long typicalCellCount = findTypicalCellCount(sample);
    int first = 0;
    while (first < sample.size() - 1 && !isFirstDataRow(sample, first, typicalCellCount)) {
      first++;
    }
    Row above = first == 0 ? null : sample.get(first - 1);
    Row header = above != null && isHeader(above, typicalCellCount) ? above : null;
    if (first > 1 && isUnitsRow(sample.get(first - 1), sample.get(first - 2), typicalCellCount)) {
      header = sample.get(first - 2);
    }
    long firstLine = sample.get(first).line();
    if (hasHeader && header == null) {
      header = sample.get(first);
      firstLine++;
    }
    boolean rowLabels = header != null && header.cell(0).isEmpty();
    List<Row> data = sample.subList(first, sample.size());
    Row names = header == null ? new Row(0, List.of()) : header;
    // A stray cell beside the table must not add a column, which every other row would then lack.
    List<Integer> columns =
        IntStream.range(
                rowLabels ? 1 : 0,
                Math.max(names.width(), data.stream().mapToInt(Row::width).max().orElse(0)))
            .filter(c -> !names.cell(c).isEmpty() || isMostlyFilled(data, c))
            .boxed()
            .toList();
    return new TableLayout(header, firstLine, columns, rowLabels);
  }

  private static long findTypicalCellCount(List<Row> sample) {
    return sample.stream()
        .filter(Row::hasNumber)
        .collect(groupingBy(Row::countFilledCells, counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.<Long, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .orElseThrow()
        .getKey();
  }

  /** A title may hold a number too, as in "Exported, 2026", but is short or has a header below. */
  private static boolean isFirstDataRow(List<Row> sample, int index, long typicalCellCount) {
    Row row = sample.get(index);
    Row next = sample.get(index + 1);
    return row.startsWithNumber()
        || (typicalCellCount == 1 && next.hasNumber() && BAD_NUMBER.matcher(row.cell(0)).matches())
        || (row.hasNumber()
            && row.countFilledCells() >= typicalCellCount
            && !isHeader(next, typicalCellCount));
  }

  private static boolean isHeader(Row row, long typicalCellCount) {
    return !row.hasNumber() && row.width() >= typicalCellCount;
  }

  /**
   * A title is narrower than the table, so a full row of names is the header even with text below
   * it.
   */
  private static boolean isUnitsRow(Row row, Row above, long typicalCellCount) {
    return !row.hasNumber()
        && typicalCellCount > 1
        && isHeader(above, typicalCellCount)
        && above.countFilledCells() >= typicalCellCount
        && above.line() + 1 == row.line()
        && Set.copyOf(above.cells()).size() == above.width()
        && (row.countFilledCells() < above.countFilledCells()
            || Set.copyOf(row.cells()).size() < row.width()
            || row.cells().stream().allMatch(UNIT.asMatchPredicate()));
  }

  private static boolean isMostlyFilled(List<Row> rows, int column) {
    return 2 * rows.stream().filter(row -> !row.cell(column).isEmpty()).count() >= rows.size();
  }
}
