package app.mien.tables;

import app.mien.network.Dataset;
import app.mien.tables.Column.Categorical;
import app.mien.tables.Column.Numeric;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How well a network answers rows whose targets are known.
 *
 * @param meanSquaredError over every output, in the table's own units
 * @param right the rows whose every class is named right, or null if there are no classes
 */
public record PredictionMetrics(int rows, double meanSquaredError, @Nullable Integer right) {
  static PredictionMetrics of(TableNetwork model, Dataset dataset) {
    var tally = new Accumulator(model.targets());
    for (int p = 0; p < dataset.size(); p++) {
      tally.add(model.network().predict(dataset.getInput(p)), dataset.getTarget(p));
    }
    return tally.score();
  }

  /** Adds rows up. */
  static final class Accumulator {
    private final List<Column> targets;
    private int rows;
    private int right;
    private double sum;

    Accumulator(List<Column> targets) {
      this.targets = targets;
    }

    void add(float[] outputs, float[] expected) {
      boolean named = true;
      int at = 0;
      for (Column target : targets) {
        if (target instanceof Categorical classes) {
          named &= classes.decide(outputs, at) == classes.decide(expected, at);
        }
        double scale = target instanceof Numeric numbers ? numbers.scale() : 1;
        for (int end = at + target.width(); at < end; at++) {
          double difference = scale * (expected[at] - outputs[at]);
          sum += difference * difference / outputs.length;
        }
      }
      rows++;
      right += named ? 1 : 0;
    }

    PredictionMetrics score() {
      boolean hasClasses = targets.stream().anyMatch(Categorical.class::isInstance);
      return new PredictionMetrics(rows, sum / rows, hasClasses ? right : null);
    }
  }
}
