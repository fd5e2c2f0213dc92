package app.mien.tables;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The network's answer for one row.
 *
 * @param outputs every output, in the table's own units
 * @param choices one for each column of class names
 */
public record Prediction(List<Double> outputs, List<PredictedClass> choices) {
  /** A class and its binary code. With no name, the code is all zeros. */
  public record PredictedClass(@Nullable String name, String code) {}
}
