package app.mien.tables;

import app.mien.network.Layer;
import app.mien.network.Network;
import app.mien.network.PropagationState;
import app.mien.network.UpdateTrace;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Function;

/** The eight steps of back-propagation for one pattern, with every number filled in. */
final class UpdateTraceFormatter {
  private final Consumer<String> out;
  private final UpdateTrace step;

  UpdateTraceFormatter(UpdateTrace step, Consumer<String> out) {
    this.out = out;
    this.step = step;
  }

  void write(float[] input, float[] target, double rate) {
    PropagationState pass = step.pass();
    Network before = step.before();
    out.accept("1. Apply the input");
    for (int k = 0; k < input.length; k++) {
      out.accept("   x" + (k + 1) + " = " + formatBrief(input[k]));
    }
    out.accept("2. Hidden layer: net = bias + sum of w * x, z = g(net) = 1 / (1 + exp(-net))");
    formatSums("z", before.hidden(), input, pass.hiddenNets(), pass.hiddenOutputs());
    out.accept("3. Output layer: net = bias + sum of w * z, y = g(net)");
    formatSums("y", before.output(), pass.hiddenOutputs(), pass.outputNets(), pass.outputs());
    out.accept("4. Output deltas: y * (1 - y) * (target - y)");
    formatOutputDeltas(target);
    out.accept("5. Hidden deltas: z * (1 - z) * sum of output delta * w");
    formatHiddenDeltas();
    out.accept("6. Weights to the output layer: w + rate * delta * z");
    formatChanges("y", "z", Network::output, pass.outputDeltas(), pass.hiddenOutputs(), rate);
    out.accept("7. Weights to the hidden layer: w + rate * delta * x");
    formatChanges("z", "x", Network::hidden, pass.hiddenDeltas(), input, rate);
    out.accept("8. Error: half the sum of (target - y)^2");
    out.accept("   e = " + formatFixed(pass.computeError(target)));
  }

  private void formatSums(String unit, Layer layer, float[] below, float[] nets, float[] outs) {
    for (int j = 0; j < layer.getUnitCount(); j++) {
      var sum = new StringJoiner(" + ").add(formatBrief(layer.getBias(j)));
      float[] weights = layer.getWeights(j);
      for (int k = 0; k < weights.length; k++) {
        sum.add(formatBrief(weights[k]) + " * " + formatBrief(below[layer.getFirstInput(j) + k]));
      }
      out.accept("   net(" + unit + (j + 1) + ") = " + sum + " = " + formatBrief(nets[j]));
      out.accept(
          "   " + unit + (j + 1) + " = g(" + formatBrief(nets[j]) + ") = " + formatFixed(outs[j]));
    }
  }

  private void formatOutputDeltas(float[] target) {
    for (int i = 0; i < target.length; i++) {
      float y = step.pass().outputs()[i];
      formatDelta(
          "y" + (i + 1),
          y,
          formatBrief(target[i]) + " - " + formatFixed(y),
          step.pass().outputDeltas()[i]);
    }
  }

  private void formatHiddenDeltas() {
    Layer output = step.before().output();
    PropagationState pass = step.pass();
    for (int j = 0; j < pass.hiddenDeltas().length; j++) {
      var sum = new StringJoiner(" + ").setEmptyValue("0");
      for (int i = 0; i < output.getUnitCount(); i++) {
        float[] weights = output.getWeights(i);
        int k = j - output.getFirstInput(i);
        if (k >= 0 && k < weights.length) {
          sum.add(formatPrecise(pass.outputDeltas()[i]) + " * " + formatBrief(weights[k]));
        }
      }
      formatDelta("z" + (j + 1), pass.hiddenOutputs()[j], sum.toString(), pass.hiddenDeltas()[j]);
    }
  }

  private void formatDelta(String unit, float value, String error, float delta) {
    out.accept(
        "   delta(%1$s) = %2$s * (1 - %2$s) * (%3$s) = %4$s"
            .formatted(unit, formatFixed(value), error, formatPrecise(delta)));
  }

  private void formatChanges(
      String unit,
      String source,
      Function<Network, Layer> layer,
      float[] deltas,
      float[] below,
      double rate) {
    Layer before = layer.apply(step.before());
    Layer change = layer.apply(step.changes());
    Layer after = layer.apply(step.after());
    for (int j = 0; j < deltas.length; j++) {
      String factor = (float) rate + " * " + formatPrecise(deltas[j]) + " * ";
      String name = unit + (j + 1);
      formatChange(
          "bias(" + name + ")", factor + 1, before.getBias(j), change.getBias(j), after.getBias(j));
      float[] old = before.getWeights(j);
      float[] moved = change.getWeights(j);
      float[] now = after.getWeights(j);
      for (int k = 0; k < old.length; k++) {
        int from = before.getFirstInput(j) + k;
        String weight = "w(" + name + "," + source + (from + 1) + ")";
        formatChange(weight, factor + formatBrief(below[from]), old[k], moved[k], now[k]);
      }
    }
  }

  private void formatChange(
      String weight, String product, float before, float change, float after) {
    out.accept(
        "   %-10s change %-26s = %9s   %9s -> %9s"
            .formatted(
                weight,
                product,
                formatPrecise(change),
                formatPrecise(before),
                formatPrecise(after)));
  }

  private static String formatFixed(double value) {
    return String.format(Locale.ROOT, "%.4f", value);
  }

  /** Deltas and weight changes are small, so they get two more decimal places. */
  private static String formatPrecise(double value) {
    return String.format(Locale.ROOT, "%.6f", value + 0.0);
  }

  /** Four decimal places at most, so that a weight of 3 reads as it was written. */
  private static String formatBrief(double value) {
    return formatFixed(value).replaceFirst("\\.?0+$", "");
  }
}
