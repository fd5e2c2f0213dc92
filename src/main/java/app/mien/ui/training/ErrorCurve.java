package app.mien.ui.training;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;

/** The mean squared error by epoch, on a scale of powers of ten. */
final class ErrorCurve {
  private static final int MAX_POINTS = 300;
  private static final double MIN_ERROR = 1e-12;

  private final NumberAxis epochs = new NumberAxis(0, 10, 1);
  private final NumberAxis powers = new NumberAxis(-4, 0, 1);
  private final LineChart<Number, Number> chart = new LineChart<>(epochs, powers);
  private final XYChart.Series<Number, Number> series = new XYChart.Series<>();

  ErrorCurve() {
    epochs.setLabel("Epoch");
    epochs.setMinorTickVisible(false);
    powers.setMinorTickVisible(false);
    powers.setTickLabelFormatter(
        new NumberAxis.DefaultFormatter(powers) {
          @Override
          public String toString(Number power) {
            return java.math.BigDecimal.ONE
                .scaleByPowerOfTen(power.intValue())
                .toString()
                .toLowerCase(Locale.ROOT);
          }
        });
    chart.setAnimated(false);
    chart.setHorizontalZeroLineVisible(false);
    chart.setLegendVisible(false);
    chart.setAccessibleText("Error curve");
    chart.setMinSize(0, 210);
    chart.setPrefSize(200, 210);
    chart.getData().add(series);
  }

  Node getNode() {
    return chart;
  }

  void show(double[] errors) {
    var points = new ArrayList<XYChart.Data<Number, Number>>();
    var range = new DoubleSummaryStatistics();
    for (int epoch = 0; epoch < errors.length; epoch += Math.ceilDiv(errors.length, MAX_POINTS)) {
      double power = Math.log10(Math.max(MIN_ERROR, errors[epoch]));
      points.add(new XYChart.Data<>(epoch + 1, power));
      range.accept(power);
    }
    // A line needs two points, and training may reach its goal in one epoch.
    chart.setCreateSymbols(points.size() <= 10);
    series.getData().setAll(points);
    if (!points.isEmpty()) {
      powers.setLowerBound(Math.floor(range.getMin()));
      powers.setUpperBound(Math.floor(range.getMax()) + 1);
      epochs.setUpperBound(Math.max(2, errors.length));
      epochs.setTickUnit(Math.ceilDiv(errors.length, 10));
    }
  }
}
