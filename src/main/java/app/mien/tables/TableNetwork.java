package app.mien.tables;

import app.mien.error.MienException;
import app.mien.network.Dataset;
import app.mien.network.Network;
import app.mien.tables.Column.Categorical;
import app.mien.tables.Column.Numeric;
import app.mien.tables.Prediction.PredictedClass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A network with the columns that it reads and gives: what a network file holds. */
public record TableNetwork(Network network, List<Numeric> inputs, List<Column> targets) {
  public TableNetwork {
    inputs = List.copyOf(inputs);
    targets = List.copyOf(targets);
    if (inputs.size() != network.getInputCount()
        || targets.stream().mapToInt(Column::width).sum() != network.getOutputCount()) {
      throw new IllegalArgumentException("The columns do not fit the network");
    }
  }

  static List<Numeric> createUnscaledColumns(int columns) {
    return Collections.nCopies(columns, Numeric.unscaled(""));
  }

  TableNetwork with(Network trained) {
    return new TableNetwork(trained, inputs, targets);
  }

  /** Whether any number is changed on its way between the table and the network. */
  public boolean isScaled() {
    return inputs.stream().anyMatch(Numeric::isScaled)
        || targets.stream().anyMatch(target -> target instanceof Numeric n && n.isScaled());
  }

  /**
   * Answers every row of a table, in order. If a row is bad, none is answered.
   *
   * @return how good the answers were, if every row has its targets
   */
  public Optional<PredictionMetrics> predict(Table table, Consumer<Prediction> answers) {
    if (inputs.size() == 1 && table.mayBeOneColumn()) {
      throw new MienException(
          table.getFile()
              + " could be two columns, or one with decimal commas. Give the separator: \",\" for"
              + " two columns, \";\" for one.");
    }
    var match = new ColumnMapping(this, table);
    var dataset = new Dataset();
    table.forEachRow(row -> dataset.add(match.readInput(row), match.readOptionalTarget(row)));
    var tally = new PredictionMetrics.Accumulator(targets);
    for (int p = 0; p < dataset.size(); p++) {
      float[] outputs = network.predict(dataset.getInput(p));
      answers.accept(decode(outputs));
      if (dataset.getTarget(p).length > 0) {
        tally.add(outputs, dataset.getTarget(p));
      }
    }
    return Optional.of(tally.score()).filter(score -> score.rows() == dataset.size());
  }

  private Prediction decode(float[] outputs) {
    var values = new ArrayList<Double>();
    var choices = new ArrayList<PredictedClass>();
    for (Column target : targets) {
      switch (target) {
        case Numeric numbers -> values.add(numbers.decode(outputs[values.size()]));
        case Categorical classes -> {
          int chosen = classes.decide(outputs, values.size());
          var code = new StringBuilder();
          Numeric bit = Numeric.unscaled("");
          for (int n = 0; n < classes.width(); n++) {
            values.add(bit.decode(outputs[values.size()]));
            code.append(n == chosen ? '1' : '0');
          }
          choices.add(
              new PredictedClass(
                  chosen < 0 ? null : classes.classes().get(chosen), code.toString()));
        }
      }
    }
    return new Prediction(values, choices);
  }
}
