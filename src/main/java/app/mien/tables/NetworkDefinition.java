package app.mien.tables;

import app.mien.error.MienException;
import app.mien.network.Layer;
import app.mien.network.Network;
import app.mien.tables.Column.Categorical;
import app.mien.tables.Column.Numeric;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The JSON of a network file. The constructors validate it, and {@link NetworkFile} adds the line.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
@JsonInclude(Include.NON_EMPTY)
record NetworkDefinition(
    @Nullable String format,
    @Nullable Integer version,
    List<ColumnDefinition> inputs,
    List<UnitDefinition> hidden,
    float[] shared,
    List<UnitDefinition> output,
    List<ColumnDefinition> targets) {
  private static final int MAX_INPUTS = 1_000_000;
  private static final double MAX_SCALE = 1e120;

  NetworkDefinition {
    require(NetworkFile.FORMAT.equals(format), "format must be \"" + NetworkFile.FORMAT + "\"");
    require(version != null && version >= 1, "it needs \"version\": 1");
    require(
        version == null || version <= NetworkFile.VERSION,
        "version " + version + " needs a newer Mien");
    require(!hidden.isEmpty() && !output.isEmpty(), "it needs units in \"hidden\" and \"output\"");
    require(
        shared.length <= hidden.size(), "\"shared\" has more weights than there are hidden units");
    checkMagnitudes(shared);
  }

  /**
   * One unit. Only one with {@code from} may read part of the layer below, so a missing weight is
   * caught.
   */
  @JsonInclude(Include.NON_NULL)
  record UnitDefinition(
      @JsonProperty(required = true) float bias, @Nullable Integer from, float[] weights) {
    UnitDefinition {
      require(weights.length > 0, "a unit needs weights");
      require(
          from == null || (from >= 0 && from <= InputLimits.WEIGHTS),
          "\"from\" must be a unit's index");
      checkMagnitudes(bias);
      checkMagnitudes(weights);
    }

    int computeStart() {
      return from == null ? 0 : from;
    }

    int computeEnd() {
      return computeStart() + weights.length;
    }
  }

  /** An entry of "inputs" or "targets". */
  @JsonInclude(Include.NON_EMPTY)
  record ColumnDefinition(
      String name, @Nullable Double offset, @Nullable Double scale, List<String> classes) {
    ColumnDefinition {
      name = Table.normalise(name);
      classes = classes.stream().map(Table::normalise).toList();
      require(offset == null || Math.abs(offset) <= MAX_SCALE, "\"offset\" is too large");
      require(
          scale == null
              || (Math.abs(scale) >= InputLimits.MIN_SCALE && Math.abs(scale) <= MAX_SCALE),
          "\"scale\" is too large or too close to 0");
      require(Set.copyOf(classes).size() == classes.size(), "a class is listed twice");
    }

    static ColumnDefinition of(Column column) {
      return switch (column) {
        case Categorical categorical ->
            new ColumnDefinition(column.name(), null, null, categorical.classes());
        case Numeric numeric when numeric.isScaled() ->
            new ColumnDefinition(column.name(), numeric.offset(), numeric.scale(), List.of());
        case Numeric _ -> new ColumnDefinition(column.name(), null, null, List.of());
      };
    }

    Column toColumn() {
      var numeric = new Numeric(name, offset == null ? 0 : offset, scale == null ? 1 : scale);
      require(classes.isEmpty() || !numeric.isScaled(), "a column has both classes and a scale");
      return classes.isEmpty() ? numeric : new Categorical(name, classes);
    }
  }

  static NetworkDefinition of(TableNetwork model) {
    Network network = model.network();
    float[] shared = network.output().getSharedWeights();
    return new NetworkDefinition(
        NetworkFile.FORMAT,
        shared.length == 0 ? 1 : NetworkFile.VERSION,
        toDefinitions(model.inputs()),
        toDefinitions(network.hidden(), network.getInputCount()),
        shared,
        toDefinitions(network.output(), network.hidden().getUnitCount()),
        toDefinitions(model.targets()));
  }

  private static List<ColumnDefinition> toDefinitions(List<? extends Column> columns) {
    return columns.equals(TableNetwork.createUnscaledColumns(columns.size()))
        ? List.of()
        : columns.stream().map(ColumnDefinition::of).toList();
  }

  private static List<UnitDefinition> toDefinitions(Layer layer, int inputCount) {
    return IntStream.range(0, layer.getUnitCount())
        .mapToObj(j ->
            new UnitDefinition(
                layer.getBias(j),
                layer.getWeights(j).length < inputCount ? layer.getFirstInput(j) : null,
                layer.getWeights(j)))
        .toList();
  }

  TableNetwork toNetwork() {
    int inputCount = hidden.stream().mapToInt(UnitDefinition::computeEnd).max().orElseThrow();
    InputLimits.require(inputCount, MAX_INPUTS, "it", "inputs");
    require(
        inputs.isEmpty() || inputs.size() == inputCount,
        "\"inputs\" has " + inputs.size() + " entries, but the hidden units read " + inputCount);
    require(
        inputs.stream().allMatch(input -> input.classes.isEmpty()), "only targets have classes");
    List<Column> targetColumns = targets.stream().map(ColumnDefinition::toColumn).toList();
    int width = targetColumns.stream().mapToInt(Column::width).sum();
    require(
        targets.isEmpty() || width == output.size(),
        "\"targets\" needs " + width + " output units, but there are " + output.size());
    return new TableNetwork(
        new Network(
            toLayer("hidden", hidden, inputCount),
            toLayer("output", output, hidden.size()).withSharedWeights(shared)),
        inputs.isEmpty()
            ? TableNetwork.createUnscaledColumns(inputCount)
            : inputs.stream().map(input -> (Numeric) input.toColumn()).toList(),
        targets.isEmpty()
            ? List.copyOf(TableNetwork.createUnscaledColumns(output.size()))
            : targetColumns);
  }

  private static Layer toLayer(String key, List<UnitDefinition> units, int inputCount) {
    float[] biases = new float[units.size()];
    for (int j = 0; j < biases.length; j++) {
      UnitDefinition unit = units.get(j);
      if (unit.from == null ? unit.computeEnd() != inputCount : unit.computeEnd() > inputCount) {
        throw new MienException(
            "%s/%s has weights for %s values, but the layer below has %s."
                .formatted(key, j, unit.computeEnd(), inputCount));
      }
      biases[j] = unit.bias;
    }
    return new Layer(
        units.stream().map(UnitDefinition::weights).toArray(float[][]::new),
        biases,
        units.stream().mapToInt(UnitDefinition::computeStart).toArray());
  }

  private static void checkMagnitudes(float... weights) {
    for (float weight : weights) {
      require(Math.abs(weight) <= InputLimits.MAGNITUDE, "a weight is too large");
    }
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new MienException(problem + ".");
    }
  }
}
