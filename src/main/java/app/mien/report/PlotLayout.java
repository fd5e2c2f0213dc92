package app.mien.report;

import app.mien.report.Plot.Point;
import app.mien.report.Plot.Series;
import app.mien.report.PlotCanvas.Anchor;
import java.util.ArrayList;
import java.util.List;

/** Places the parts of a plot. */
final class PlotLayout {
  private static final int LEFT = 84;
  private static final int RIGHT = PlotCanvas.WIDTH - 30;
  private static final int BOTTOM = PlotCanvas.HEIGHT - 54;
  private static final int LEGEND_TOP = 46;
  private static final int LEGEND_ROW = 18;
  private static final int GRID = 0xe1e4e8;

  /** Okabe and Ito's colours, which stay apart for colour-blind readers. */
  private static final int[] COLOURS = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9};

  private final Plot plot;
  private final PlotScale x;
  private final PlotScale y;
  private final List<Point> legend = new ArrayList<>();
  private final int top;

  PlotLayout(Plot plot) {
    this.plot = plot;
    List<Point> points = plot.series().stream().flatMap(s -> s.points().stream()).toList();
    x = new PlotScale(plot.x(), points.stream().mapToDouble(Point::x));
    y = new PlotScale(plot.y(), points.stream().mapToDouble(Point::y));
    int left = LEFT;
    int row = LEGEND_TOP;
    for (Series series : plot.series()) {
      // The viewer's font is unknown, so a letter's width is an estimate on the wide side.
      int width = 44 + 7 * series.name().length();
      if (left > LEFT && left + width > PlotCanvas.WIDTH) {
        left = LEFT;
        row += LEGEND_ROW;
      }
      legend.add(new Point(left, row));
      left += width;
    }
    top = row + LEGEND_ROW;
  }

  void draw(PlotCanvas canvas) {
    double middle = (LEFT + RIGHT) / 2.0;
    canvas.drawText(plot.title(), new Point(middle, 20), Anchor.MIDDLE, 16);
    canvas.drawText(plot.x().title(), new Point(middle, BOTTOM + 38), Anchor.MIDDLE, 13);
    canvas.drawText(plot.y().title(), new Point(16, (top + BOTTOM) / 2.0), Anchor.UPWARD, 13);
    drawGrid(canvas);
    for (int n = 0; n < legend.size(); n++) {
      Series series = plot.series().get(n);
      int colour = COLOURS[n % COLOURS.length];
      Point key = legend.get(n);
      canvas.drawLine(List.of(key, new Point(key.x() + 20, key.y())), colour, 2);
      canvas.drawText(series.name(), new Point(key.x() + 26, key.y()), Anchor.START, 12);
      if (!series.points().isEmpty()) {
        List<Point> path = toPath(series);
        canvas.drawLine(path, colour, path.size() == 1 ? 6 : 2);
      }
    }
  }

  private void drawGrid(PlotCanvas canvas) {
    for (double tick : x.computeTicks()) {
      double at = toPixelX(tick);
      canvas.drawLine(List.of(new Point(at, top), new Point(at, BOTTOM)), GRID, 1);
      canvas.drawText(PlotScale.label(tick), new Point(at, BOTTOM + 14), Anchor.MIDDLE, 12);
    }
    for (double tick : y.computeTicks()) {
      double at = toPixelY(tick);
      canvas.drawLine(List.of(new Point(LEFT, at), new Point(RIGHT, at)), GRID, 1);
      canvas.drawText(PlotScale.label(tick), new Point(LEFT - 8, at), Anchor.END, 12);
    }
    canvas.drawLine(
        List.of(new Point(LEFT, top), new Point(LEFT, BOTTOM), new Point(RIGHT, BOTTOM)),
        PlotCanvas.INK,
        1);
  }

  /** A series in pixels, without the points too near the last one to be seen. */
  private List<Point> toPath(Series series) {
    var path = new ArrayList<Point>();
    for (Point point : series.points()) {
      var next = new Point(toPixelX(point.x()), toPixelY(point.y()));
      if (path.isEmpty()
          || Math.hypot(next.x() - path.getLast().x(), next.y() - path.getLast().y()) >= 0.5) {
        path.add(next);
      }
    }
    return path;
  }

  private double toPixelX(double value) {
    return LEFT + x.toFraction(value) * (RIGHT - LEFT);
  }

  private double toPixelY(double value) {
    return BOTTOM - y.toFraction(value) * (BOTTOM - top);
  }
}
