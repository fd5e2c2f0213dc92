package app.mien.report;

import app.mien.error.MienException;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Scalar;
import org.opencv.imgproc.Imgproc;

/** White text on a coloured strip, which the caller releases. */
final class LabelRenderer {
  private LabelRenderer() {}

  /** OpenCV's font needs nothing installed, but has ASCII only; other text uses the system's. */
  static Mat of(String text, int height, Scalar colour) {
    if (text.chars().allMatch(c -> c < 127)) {
      return renderInBuiltInFont(text, height, colour);
    }
    try {
      return renderInSystemFont(text, height, colour);
    } catch (RuntimeException | LinkageError | InternalError e) {
      throw new MienException("cannot draw the name \"" + text + "\": no fonts are installed", e);
    }
  }

  private static Mat renderInBuiltInFont(String text, int height, Scalar colour) {
    int font = Imgproc.FONT_HERSHEY_SIMPLEX;
    double scale = height / 40.0;
    int stroke = Math.max(1, height / 16);
    int width = (int) Imgproc.getTextSize(text, font, scale, stroke, new int[1]).width + height / 2;
    var label = new Mat(height, width, CvType.CV_8UC3, colour);
    var origin = new Point(height / 4.0, height * 0.74);
    Imgproc.putText(label, text, origin, font, scale, Scalar.all(255), stroke, Imgproc.LINE_AA);
    return label;
  }

  private static Mat renderInSystemFont(String text, int height, Scalar colour) {
    var font = new Font(Font.SANS_SERIF, Font.PLAIN, (int) (height * 0.72));
    var layout = new TextLayout(text, font, new FontRenderContext(null, true, true));
    int width = (int) layout.getAdvance() + height / 2;
    var image = new BufferedImage(width, height, BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D graphics = image.createGraphics();
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setColor(new Color((int) colour.val[2], (int) colour.val[1], (int) colour.val[0]));
    graphics.fillRect(0, 0, width, height);
    graphics.setColor(Color.WHITE);
    layout.draw(graphics, height / 4f, height * 0.76f);
    graphics.dispose();
    var label = new Mat(height, width, CvType.CV_8UC3);
    label.put(0, 0, ((DataBufferByte) image.getRaster().getDataBuffer()).getData());
    return label;
  }
}
