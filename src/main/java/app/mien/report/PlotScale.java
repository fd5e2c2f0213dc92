package app.mien.report;

import app.mien.report.Plot.Axis;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** An axis fitted to its data, with round ticks. A log axis is a linear one of exponents. */
final class PlotScale {
  private static final int MOST_STEPS = 7;

  private final boolean log;
  private final double low;
  private final double high;
  private final double step;

  PlotScale(Axis axis, DoubleStream values) {
    log = axis.logarithmic();
    DoubleSummaryStatistics data =
        values.map(this::toPosition).filter(Double::isFinite).summaryStatistics();
    boolean fitLow = Double.isNaN(axis.from());
    boolean fitHigh = Double.isNaN(axis.to());
    double from = fitLow ? (data.getCount() == 0 ? 0 : data.getMin()) : toPosition(axis.from());
    double to = fitHigh ? data.getMax() : toPosition(axis.to());
    if (to - from <= Math.abs(from) * 1e-9) {
      to = from + Math.max(1, Math.abs(from) / 10);
    }
    double even = (to - from) / MOST_STEPS;
    step = log ? Math.ceil(even) : roundUp(even);
    low = fitLow ? Math.floor(from / step) * step : from;
    high = fitHigh ? Math.ceil(to / step) * step : to;
  }

  /** The next number that is 1, 2 or 5 times a power of ten. */
  private static double roundUp(double value) {
    double power = Math.pow(10, Math.floor(Math.log10(value)));
    return DoubleStream.of(1, 2, 5).filter(n -> n * power >= value).findFirst().orElse(10) * power;
  }

  private double toPosition(double value) {
    return log ? Math.log10(Math.max(value, 0)) : value;
  }

  /** How far along the axis a value lies, from 0 to 1. */
  double toFraction(double value) {
    return Math.clamp((toPosition(value) - low) / (high - low), 0, 1);
  }

  List<Double> computeTicks() {
    return LongStream.rangeClosed(
            (long) Math.ceil(low / step - 1e-6), (long) Math.floor(high / step + 1e-6))
        .mapToObj(n -> log ? Math.pow(10, n * step) : n * step)
        .toList();
  }

  static String label(double tick) {
    BigDecimal round = new BigDecimal(tick, new MathContext(12)).stripTrailingZeros();
    int exponent = round.precision() - round.scale() - 1;
    return exponent >= -4 && exponent <= 5
        ? round.toPlainString()
        : round.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent;
  }
}
