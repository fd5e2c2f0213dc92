package app.mien.tables;

import app.mien.math.Vectors;
import java.util.Arrays;
import java.util.List;

/** The mapping between one column of a table and the network. */
public sealed interface Column {
  /** The name in the header, or empty. */
  String name();

  /** How many of the network's values it takes. */
  int width();

  /** Numbers, which the network sees as (value - offset) / scale. */
  record Numeric(String name, double offset, double scale) implements Column {
    static Numeric unscaled(String name) {
      return new Numeric(name, 0, 1);
    }

    @Override
    public int width() {
      return 1;
    }

    boolean isScaled() {
      return offset != 0 || scale != 1;
    }

    float encode(double value) {
      return (float)
          Math.clamp((value - offset) / scale, -InputLimits.MAGNITUDE, InputLimits.MAGNITUDE);
    }

    /** The table's value, to the six or seven digits that the network's floats hold. */
    double decode(float output) {
      double precision = Math.pow(10, 6 - Math.floor(Math.log10(Math.abs(scale))));
      return Math.rint((offset + scale * output) * precision) / precision + 0.0;
    }
  }

  /** Class names, each with an output of its own: of four, the first is 1000. */
  record Categorical(String name, List<String> classes) implements Column {
    public Categorical {
      classes = List.copyOf(classes);
    }

    @Override
    public int width() {
      return classes.size();
    }

    /** The index of the strongest of its outputs, or -1 if none is above 0.5. */
    int decide(float[] outputs, int from) {
      int best = Vectors.argmax(Arrays.copyOfRange(outputs, from, from + width()));
      return outputs[from + best] > 0.5f ? best : -1;
    }
  }
}
