package app.mien.report;

import app.mien.report.Plot.Point;
import java.util.List;

/** What a plot is drawn on. Lengths are pixels from the top left, and colours are 0xRRGGBB. */
interface PlotCanvas {
  int WIDTH = 640;
  int HEIGHT = 400;
  int INK = 0x24292f;

  /** Where text lies relative to its point, which is at half its height. */
  enum Anchor {
    START,
    MIDDLE,
    END,
    /** Centred, and turned to read from the bottom up. */
    UPWARD
  }

  /** A line through the points; a single point is a dot. */
  void drawLine(List<Point> points, int colour, int width);

  void drawText(String text, Point at, Anchor anchor, int size);
}
