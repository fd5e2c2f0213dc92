package app.mien.report;

import java.util.List;

/** A line plot with titled axes and a legend, as SVG or PNG. Neither needs a display or a font. */
public record Plot(String title, Axis x, Axis y, List<Series> series) {
  public Plot {
    series = List.copyOf(series);
  }

  /**
   * An axis. Values beyond its ends, such as zero on a log axis, are drawn at the nearer end.
   *
   * @param from its low end, or NaN to fit the data
   * @param to its high end, or NaN to fit the data
   */
  public record Axis(String title, boolean logarithmic, double from, double to) {
    public static Axis createLinear(String title) {
      return new Axis(title, false, Double.NaN, Double.NaN);
    }

    public static Axis log(String title) {
      return new Axis(title, true, Double.NaN, Double.NaN);
    }

    /** This axis with fixed ends. */
    public Axis withRange(double from, double to) {
      return new Axis(title, logarithmic, from, to);
    }
  }

  public record Point(double x, double y) {}

  /** One line, through its points in order. Points that are not finite are left out. */
  public record Series(String name, List<Point> points) {
    public Series {
      points = points.stream().filter(p -> Double.isFinite(p.x) && Double.isFinite(p.y)).toList();
    }
  }

  /** An {@code <svg>} element, which can stand in a page or be a file. */
  public String toSvg() {
    var canvas = new SvgCanvas(title);
    new PlotLayout(this).draw(canvas);
    return canvas.toSvg();
  }

  /** A PNG file. Its font has ASCII only. */
  public byte[] toPng() {
    try (var canvas = new PngCanvas()) {
      new PlotLayout(this).draw(canvas);
      return canvas.toPng();
    }
  }
}
