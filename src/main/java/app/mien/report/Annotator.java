package app.mien.report;

import app.mien.identity.Identity;
import app.mien.media.BgrImage;
import app.mien.media.MatScope;
import app.mien.recognition.Identification;
import app.mien.vision.Box;
import java.util.ArrayList;
import java.util.List;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.imgproc.Imgproc;

/** Draws boxes and names on an image. */
public final class Annotator {
  private static final Scalar KNOWN = new Scalar(55, 127, 26);
  private static final Scalar UNKNOWN = new Scalar(0, 76, 188);

  private Annotator() {}

  public static void draw(BgrImage image, List<Identification> faces) {
    try (var scope = new MatScope()) {
      var labels = new ArrayList<Mat>();
      var layouts = new ArrayList<LabelLayout>();
      for (Identification face : faces) {
        Identity who = face.identity();
        Box box = face.face().box();
        Scalar colour = who instanceof Identity.Known ? KNOWN : UNKNOWN;
        int line = (int) Math.max(2, box.width() / 60);
        var frame = new Rect((int) box.x(), (int) box.y(), (int) box.width(), (int) box.height());
        Imgproc.rectangle(image.mat(), frame, colour, line);
        String text =
            who instanceof Identity.Known ? who.label() + "  " + who.percent() + "%" : who.label();
        int height = (int) Math.max(Math.max(16, image.longSide() / 70.0), box.width() / 6);
        Mat label = scope.own(LabelRenderer.of(text, height, colour));
        labels.add(label);
        layouts.add(
            new LabelLayout(
                box, moveInside(image, label, frame.x - line / 2, frame.y + frame.height)));
      }
      for (int n = 0; n < labels.size(); n++) {
        paste(labels.get(n), image, layouts.get(n).fitAmong(layouts));
      }
    }
  }

  /** A label's box, moved as far as it takes to lie inside the image. */
  private static Box moveInside(BgrImage image, Mat label, int x, int y) {
    int width = Math.min(label.width(), image.width());
    int height = Math.min(label.height(), image.height());
    return new Box(
        Math.clamp(x, 0, image.width() - width),
        Math.clamp(y, 0, image.height() - height),
        width,
        height);
  }

  /** A label with too little room shrinks, so that the name stays whole. */
  private static void paste(Mat label, BgrImage image, Box room) {
    double scale = Math.min(room.width() / label.width(), room.height() / label.height());
    var bounds =
        new Rect(
            (int) room.x(),
            (int) room.y(),
            (int) (scale * label.width()),
            (int) (scale * label.height()));
    if (!bounds.empty()) {
      try (var scope = new MatScope()) {
        Mat target = scope.own(image.mat().submat(bounds));
        Imgproc.resize(label, target, bounds.size(), 0, 0, Imgproc.INTER_AREA);
      }
    }
  }
}
