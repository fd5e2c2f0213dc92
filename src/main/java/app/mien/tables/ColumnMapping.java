package app.mien.tables;

import app.mien.error.MienException;
import app.mien.tables.Column.Categorical;
import app.mien.tables.Column.Numeric;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a network's columns in a table, by name or else by index, and makes rows into patterns. */
final class ColumnMapping {
  private static final int MISSING = -1;
  private static final float[] NO_TARGET = {};

  private final TableNetwork model;
  private final Table table;
  private final int[] inputs;
  private final int[] targets;
  private final boolean hasTargets;

  /** For each target, the output of each class name, counted from the target's first. */
  private final List<Map<String, Integer>> bits = new ArrayList<>();

  ColumnMapping(TableNetwork model, Table table) {
    this.model = model;
    this.table = table;
    int count = model.inputs().size();
    int all = count + model.targets().size();
    int[] named = findByName();
    int[] indices =
        IntStream.range(0, all).map(c -> c < table.getColumnCount() ? c : MISSING).toArray();
    if (IntStream.of(named).limit(count).noneMatch(c -> c == MISSING)) {
      // A target under another name is found by its index, if all the other columns are at theirs.
      boolean matchesByIndex =
          IntStream.range(0, all).allMatch(c -> named[c] == c || named[c] == MISSING);
      indices = matchesByIndex && table.getColumnCount() == all ? indices : named;
    } else {
      requireSamePlaces(named, count, all);
    }
    inputs = IntStream.of(indices).limit(count).toArray();
    targets = IntStream.of(indices).skip(count).toArray();
    hasTargets = IntStream.of(targets).noneMatch(c -> c == MISSING);
    for (Column target : model.targets()) {
      var indexes = new HashMap<String, Integer>();
      if (target instanceof Categorical classes) {
        classes.classes().forEach(name -> indexes.put(name, indexes.size()));
      }
      bits.add(indexes);
    }
  }

  /** The table's column for each input and then each target. A name used twice finds none. */
  private int[] findByName() {
    var header = new HashMap<String, Integer>();
    for (int c = 0; c < table.getColumnCount(); c++) {
      header.merge(table.getName(c).toLowerCase(Locale.ROOT), c, (_, _) -> MISSING);
    }
    header.remove("");
    List<String> names =
        Stream.concat(model.inputs().stream(), model.targets().stream())
            .map(column -> column.name().toLowerCase(Locale.ROOT))
            .toList();
    var seen = new HashSet<String>();
    names.stream().filter(name -> !seen.add(name)).forEach(header::remove);
    return names.stream().mapToInt(name -> header.getOrDefault(name, MISSING)).toArray();
  }

  private void requireSamePlaces(int[] named, int count, int all) {
    if (IntStream.range(0, all).anyMatch(c -> named[c] != MISSING && named[c] != c)) {
      int lacking = IntStream.range(0, count).filter(c -> named[c] == MISSING).min().orElseThrow();
      throw new MienException(
          "%s needs one column named \"%s\" for the network's input."
              .formatted(table.getFile(), model.inputs().get(lacking).name()));
    }
    if (table.getColumnCount() != count && table.getColumnCount() != all) {
      throw new MienException(
          "%s has %s columns, but the network takes %s, or %s with its targets."
              .formatted(table.getFile(), table.getColumnCount(), count, all));
    }
  }

  boolean hasTargets() {
    return hasTargets;
  }

  float[] readInput(Row row) {
    float[] input = new float[inputs.length];
    for (int k = 0; k < input.length; k++) {
      input[k] = model.inputs().get(k).encode(table.getNumber(row, inputs[k]));
    }
    return input;
  }

  /** The outputs to train towards. */
  float[] readTarget(Row row) {
    return readTarget(row, true);
  }

  /** The outputs to score against, or none if the row has an empty target. */
  float[] readOptionalTarget(Row row) {
    if (!hasTargets) {
      return NO_TARGET;
    }
    for (int t = 0; t < targets.length; t++) {
      String cell = table.getCell(row, targets[t]);
      if (model.targets().get(t) instanceof Numeric
          ? !NumberParser.isNumber(cell)
          : cell.isEmpty()) {
        return NO_TARGET;
      }
    }
    return readTarget(row, false);
  }

  private float[] readTarget(Row row, boolean mustBeReachable) {
    float[] targetValues = new float[model.network().getOutputCount()];
    for (int t = 0, at = 0; t < targets.length; at += model.targets().get(t++).width()) {
      if (model.targets().get(t) instanceof Numeric numbers) {
        targetValues[at] = numbers.encode(table.getNumber(row, targets[t]));
        if (mustBeReachable && (targetValues[at] < 0 || targetValues[at] > 1)) {
          throw table.createCellError(
              row,
              targets[t],
              "is outside the network's range of %s to %s"
                  .formatted(numbers.decode(0), numbers.decode(1)));
        }
      } else {
        Integer bit = bits.get(t).get(table.getClassName(row, targets[t]));
        if (bit != null) {
          targetValues[at + bit] = 1;
        } else if (mustBeReachable) {
          throw table.createCellError(row, targets[t], "is not one of the network's classes");
        }
      }
    }
    return targetValues;
  }
}
