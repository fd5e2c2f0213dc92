package app.mien.report;

import app.mien.media.BgrImage;
import app.mien.media.MatScope;
import app.mien.media.OpenCvLoader;
import app.mien.media.Photo;
import java.util.List;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.imgproc.Imgproc;

/** Portraits laid out in rows on one image. */
public final class ImageMontage {
  private static final int WIDTH = 138;
  private static final int HEIGHT = 168;
  private static final int GAP = 36;

  private ImageMontage() {}

  public static BgrImage of(List<Photo> thumbnails, int columns) {
    OpenCvLoader.load();
    int rows = Math.ceilDiv(thumbnails.size(), columns);
    var montage =
        new BgrImage(
            new Mat(
                GAP + rows * (HEIGHT + GAP),
                GAP + columns * (WIDTH + GAP),
                CvType.CV_8UC3,
                Scalar.all(48)));
    for (int n = 0; n < thumbnails.size(); n++) {
      var cell =
          new Rect(
              GAP + n % columns * (WIDTH + GAP), GAP + n / columns * (HEIGHT + GAP), WIDTH, HEIGHT);
      try (BgrImage thumbnail = thumbnails.get(n).decode();
          var scope = new MatScope()) {
        Imgproc.resize(thumbnail.mat(), scope.own(montage.mat().submat(cell)), cell.size());
      }
    }
    return montage;
  }
}
