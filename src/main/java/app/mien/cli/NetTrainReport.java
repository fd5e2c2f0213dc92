package app.mien.cli;

import app.mien.network.Network;
import app.mien.network.Trainer;
import app.mien.network.TrainingResult.StopReason;
import app.mien.report.JsonLine;
import app.mien.report.Plot;
import app.mien.report.Plot.Axis;
import app.mien.report.Plot.Point;
import app.mien.report.Plot.Series;
import app.mien.tables.Column;
import app.mien.tables.PredictionMetrics;
import app.mien.tables.TableTrainer.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import tools.jackson.core.JsonGenerator;

/** What {@code net train} reports: as words, as JSON and as a plot. */
record NetTrainReport(Trainer trainer, Result result, double seconds) {
  List<String> toLines() {
    var lines = new ArrayList<String>();
    lines.add(
        String.format(
            Locale.ROOT,
            "Trained %s with %s for %,d epoch%s in %.2f s.",
            formatShape(),
            trainer,
            result.epochs(),
            result.epochs() == 1 ? "" : "s",
            seconds));
    lines.add(
        "Training ended because "
            + (result.stop() == StopReason.STOPPED
                ? "the validation error had stopped falling."
                : result.stop().reason() + "."));
    for (Column target : result.model().targets()) {
      if (target instanceof Column.Categorical(String _, List<String> names)) {
        String shown = String.join(", ", names.subList(0, Math.min(names.size(), 10)));
        lines.add(names.size() + " classes: " + shown + (names.size() > 10 ? ", ..." : ""));
      }
    }
    lines.add("Training rows: " + formatText(result.training()));
    PredictionMetrics validation = result.validation();
    if (validation != null) {
      lines.add("Validation rows: " + formatText(validation));
      lines.add("Kept the weights of epoch " + result.keptEpoch() + ", which did best on those.");
    }
    return lines;
  }

  static String formatText(PredictionMetrics score) {
    return (score.right() == null ? "" : score.right() + " of " + score.rows() + " named right, ")
        + String.format(Locale.ROOT, "mean squared error %.3g.", score.meanSquaredError());
  }

  private String formatShape() {
    Network network = result.model().network();
    return network.getInputCount()
        + "-"
        + network.hidden().getUnitCount()
        + "-"
        + network.getOutputCount();
  }

  String toJson() {
    return JsonLine.of(json -> {
      json.writeStringProperty("trainer", trainer.toString());
      json.writeStringProperty("shape", formatShape());
      json.writeNumberProperty("epochs", result.epochs());
      json.writeNumberProperty("seconds", Math.rint(seconds * 1000) / 1000);
      json.writeStringProperty(
          "stop", result.stop().name().toLowerCase(Locale.ROOT).replace('_', '-'));
      write(json, result.training());
      PredictionMetrics validation = result.validation();
      if (validation != null) {
        json.writeObjectPropertyStart("validation");
        write(json, validation);
        json.writeNumberProperty("bestEpoch", result.keptEpoch()).writeEndObject();
      }
    });
  }

  private static void write(JsonGenerator json, PredictionMetrics score) {
    json.writeNumberProperty("rows", score.rows());
    json.writeNumberProperty("meanSquaredError", score.meanSquaredError());
    Integer right = score.right();
    if (right != null) {
      json.writeNumberProperty("right", right.intValue());
    }
  }

  Plot toPlot() {
    var series = new ArrayList<Series>();
    series.add(createSeries("Training rows", result.trainingCurve()));
    if (result.validation() != null) {
      series.add(createSeries("Validation rows", result.validationCurve()));
    }
    return new Plot(
        "Training " + formatShape() + " with " + trainer,
        Axis.createLinear("Epoch"),
        Axis.log("Mean squared error, outputs 0 to 1"),
        series);
  }

  private static Series createSeries(String name, List<Double> errors) {
    return new Series(
        name,
        IntStream.range(0, errors.size()).mapToObj(n -> new Point(n + 1, errors.get(n))).toList());
  }
}
