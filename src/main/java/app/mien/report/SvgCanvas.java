package app.mien.report;

import app.mien.report.Plot.Point;
import java.util.List;
import java.util.Locale;

/** Draws a plot as SVG. */
final class SvgCanvas implements PlotCanvas {
  private final StringBuilder svg = new StringBuilder();

  SvgCanvas(String title) {
    add(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"%1$d\" height=\"%2$d\""
            + " viewBox=\"0 0 %1$d %2$d\" font-family=\"sans-serif\" fill=\"#%3$06x\""
            + " stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>%4$s</title>\n"
            + "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
        WIDTH, HEIGHT, INK, XmlEscaper.escape(title));
  }

  @Override
  public void drawLine(List<Point> points, int colour, int width) {
    add("<path fill=\"none\" stroke=\"#%06x\" stroke-width=\"%d\" d=\"M", colour, width);
    points.forEach(point -> add(" %.1f,%.1f", point.x(), point.y()));
    svg.append(points.size() == 1 ? " z\"/>\n" : "\"/>\n");
  }

  @Override
  public void drawText(String text, Point at, Anchor anchor, int size) {
    boolean upward = anchor == Anchor.UPWARD;
    add(
        "<text transform=\"translate(%.1f %.1f)%s\" dy=\"0.35em\" text-anchor=\"%s\""
            + " font-size=\"%d\">%s</text>\n",
        at.x(),
        at.y(),
        upward ? " rotate(-90)" : "",
        upward ? "middle" : anchor.name().toLowerCase(Locale.ROOT),
        size,
        XmlEscaper.escape(text));
  }

  String toSvg() {
    return svg + "</svg>\n";
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values));
  }
}
