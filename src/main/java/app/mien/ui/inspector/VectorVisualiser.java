package app.mien.ui.inspector;

import app.mien.math.Vectors;
import app.mien.ui.controls.Controls;
import java.util.Arrays;
import javafx.scene.Node;
import javafx.scene.image.Image;
import javafx.scene.image.WritableImage;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;

/** Vectors as images. */
final class VectorVisualiser {
  /** About this many pixels a side, so that each cell keeps sharp edges when it is scaled. */
  private static final int DETAIL = 336;

  private static final Color ABOVE = Color.web("#0969da");
  private static final Color BELOW = Color.web("#e16f24");

  private VectorVisualiser() {}

  /** One cell for each value, row by row: in two colours by sign, or from black to white. */
  static Image drawCells(float[] values, int columns, boolean bySign) {
    int cell = DETAIL / columns;
    var image = new WritableImage(columns * cell, Math.ceilDiv(values.length, columns) * cell);
    // A vector of length 1 has a root mean square of 1 / sqrt(n). The scale ends at 2.5 of
    // those.
    double scale = Math.sqrt(values.length) / 2.5;
    for (int n = 0; n < values.length; n++) {
      double value = Math.clamp(values[n] * scale, -1, 1);
      Color colour =
          bySign
              ? Color.WHITE.interpolate(value > 0 ? ABOVE : BELOW, Math.abs(value))
              : Color.gray((1 + value) / 2);
      for (int pixel = 0; pixel < cell * cell; pixel++) {
        image
            .getPixelWriter()
            .setColor(n % columns * cell + pixel % cell, n / columns * cell + pixel / cell, colour);
      }
    }
    return image;
  }

  /**
   * A bar for each value from 0 to 1. Where they would not fit, a bar is the highest of several.
   */
  static Node createBars(float[] values, int size) {
    int groupSize = Math.max(1, Math.ceilDiv(values.length, size / 3));
    var bars = Controls.addStyles(new HBox(values.length > 16 ? 1 : 4), "bars");
    for (int from = 0; from < values.length; from += groupSize) {
      float[] group = Arrays.copyOfRange(values, from, Math.min(values.length, from + groupSize));
      var bar = Controls.addStyles(new Region(), "bar");
      bar.setMaxSize(32, Math.max(2, size * group[Vectors.argmax(group)] - 1));
      bars.getChildren().add(Controls.setGrowing(bar));
    }
    return bars;
  }
}
