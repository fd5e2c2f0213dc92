package app.mien.tables;

import app.mien.error.MienException;
import app.mien.network.Network;
import app.mien.network.NetworkChoices;
import app.mien.tables.Column.Categorical;
import app.mien.tables.Column.Numeric;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One pass over a table, to choose the scaling and class codes of a new network for it. */
final class TableProfiler {
  /** Targets are kept this far from 0 and 1, which a sigmoid never reaches. */
  private static final double MARGIN = 0.1;

  private final Table table;
  private final int inputs;
  private final List<ColumnStatistics> spreads;
  private final List<Set<String>> classes = new ArrayList<>();
  private int rows;

  /** With {@code allClasses}, even a target column of numbers holds class names. */
  TableProfiler(Table table, int targets, boolean allClasses) {
    this.table = table;
    inputs = table.getColumnCount() - targets;
    if (inputs < 1) {
      throw new MienException(
          "%s has %s column(s), so none is left for inputs beside %s for targets."
              .formatted(table.getFile(), table.getColumnCount(), targets));
    }
    spreads = Stream.generate(ColumnStatistics::new).limit(table.getColumnCount()).toList();
    // A column that is mostly numbers has a mistake where it has text, and must not become classes.
    var named = new ArrayList<Boolean>();
    for (int c = 0; c < table.getColumnCount(); c++) {
      named.add(c >= inputs && (allClasses || table.isMostlyText(c)));
      classes.add(new LinkedHashSet<>());
    }
    table.forEachRow(row -> add(row, named));
  }

  private void add(Row row, List<Boolean> named) {
    rows++;
    for (int c = 0; c < table.getColumnCount(); c++) {
      if (!named.get(c)) {
        if (c >= inputs && !NumberParser.isNumber(table.getCell(row, c))) {
          throw table.createCellError(
              row, c, "is not a number. If these are class names, add --classes");
        }
        spreads.get(c).add(table.getNumber(row, c));
      } else if (classes.get(c).add(table.getClassName(row, c))) {
        InputLimits.require(
            classes.get(c).size(), InputLimits.CLASSES, table.getFile().toString(), "classes");
      }
    }
  }

  /** An untrained network for the table. */
  TableNetwork createNetwork(NetworkChoices choices) {
    List<Column> targets =
        IntStream.range(inputs, table.getColumnCount()).mapToObj(this::createTargetColumn).toList();
    int outputs = targets.stream().mapToInt(Column::width).sum();
    int hidden = DefaultHyperparameters.chooseHiddenCount(choices, inputs, outputs);
    InputLimits.require(
        Network.getWeightCount(inputs, hidden, outputs),
        InputLimits.WEIGHTS,
        "The network",
        "weights");
    return new TableNetwork(
        Network.createRandom(inputs, hidden, outputs, DefaultHyperparameters.getSeed(choices)),
        IntStream.range(0, inputs).mapToObj(this::createInputColumn).toList(),
        targets);
  }

  /** Mean 0 and deviation 1, but a column that is seldom other than one value is not amplified. */
  private Numeric createInputColumn(int column) {
    ColumnStatistics spread = spreads.get(column);
    double scale = Math.max(Math.sqrt(spread.squares / rows), (spread.max - spread.min) / 8);
    return new Numeric(
        table.getName(column), spread.mean, scale >= InputLimits.MIN_SCALE ? scale : 1);
  }

  private Column createTargetColumn(int column) {
    String name = table.getName(column);
    ColumnStatistics spread = spreads.get(column);
    if (!classes.get(column).isEmpty()) {
      return new Categorical(name, List.copyOf(classes.get(column)));
    }
    if (spread.binary) {
      return Numeric.unscaled(name);
    }
    // The lower bound gives a constant column a range, and a narrow one.
    double floor = Math.max(Math.abs(spread.max) * 1e-9, InputLimits.MIN_SCALE);
    double scale = Math.max(spread.max - spread.min, floor) / (1 - 2 * MARGIN);
    return new Numeric(name, spread.min - MARGIN * scale, scale);
  }

  /** A column's range, mean and sum of squared deviations, by Welford's running method. */
  private static final class ColumnStatistics {
    long count;
    double mean;
    double squares;
    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    boolean binary = true;

    void add(double value) {
      double before = value - mean;
      mean += before / ++count;
      squares += before * (value - mean);
      min = Math.min(min, value);
      max = Math.max(max, value);
      binary &= value == 0 || value == 1;
    }
  }
}
