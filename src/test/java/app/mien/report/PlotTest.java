package app.mien.report;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.media.MatScope;
import app.mien.report.Plot.Axis;
import app.mien.report.Plot.Point;
import app.mien.report.Plot.Series;
import java.io.StringReader;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.core.MatOfByte;
import org.opencv.core.Scalar;
import org.opencv.imgcodecs.Imgcodecs;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class PlotTest {
  private static Plot createPlot(String name, Axis y, Point... points) {
    return new Plot(name, Axis.createLinear("x"), y, List.of(new Series(name, List.of(points))));
  }

  private static List<String> extractTexts(Plot plot) throws Exception {
    NodeList nodes =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(plot.toSvg())))
            .getElementsByTagName("text");
    return IntStream.range(0, nodes.getLength())
        .mapToObj(n -> nodes.item(n).getTextContent())
        .toList();
  }

  @Test
  void ticksAreRoundNumbersThatCoverTheData() throws Exception {
    assertThat(
            extractTexts(
                createPlot("A", Axis.log("y"), new Point(0.03, 0.5), new Point(0.58, 3e-6))))
        .containsSequence("0", "0.1", "0.2", "0.3", "0.4", "0.5", "0.6")
        .containsSequence("1e-6", "1e-5", "0.0001", "0.001", "0.01", "0.1", "1");
  }

  @Test
  void valuesBeyondTheEndsAreDrawnAtTheEnds() {
    assertThat(
            createPlot("A", Axis.log("y").withRange(0.01, 1), new Point(0, 0), new Point(1, 5))
                .toSvg())
        .contains("M 84.0,346.0 610.0,64.0");
  }

  @Test
  void markupInANameStaysText() throws Exception {
    assertThat(extractTexts(createPlot("<b>A & B</b>", Axis.createLinear("y"), new Point(1, 1))))
        .contains("<b>A & B</b>");
  }

  @Test
  void emptyFlatAndUndefinedDataStillGiveAPlot() {
    for (Axis y : List.of(Axis.createLinear("y"), Axis.log("y"))) {
      for (Plot plot :
          List.of(
              createPlot("A", y),
              createPlot("A", y, new Point(1, 0), new Point(2, 0)),
              createPlot("A", y, new Point(1, Double.NaN), new Point(2, 5)))) {
        assertThat(plot.toSvg()).contains("<path").doesNotContain("NaN", "Infinity");
      }
    }
  }

  @Test
  void thePngShowsTheLineInItsColour() {
    byte[] png = createPlot("A", Axis.createLinear("y"), new Point(0, 0), new Point(1, 1)).toPng();

    try (var scope = new MatScope()) {
      Mat image =
          scope.own(Imgcodecs.imdecode(scope.own(new MatOfByte(png)), Imgcodecs.IMREAD_COLOR));
      Mat blue = scope.createMat();
      Core.inRange(image, new Scalar(0xb2, 0x72, 0), new Scalar(0xb2, 0x72, 0), blue);
      assertThat(Core.countNonZero(blue)).isBetween(3000, 9000);
    }
  }
}
