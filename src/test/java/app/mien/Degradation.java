package app.mien;

import app.mien.media.BgrImage;
import app.mien.media.MediaFileScanner;
import app.mien.media.Photo;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.opencv.core.Mat;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/** Ways in which a photo can be poor. The parameters suit a face about 100 pixels wide. */
public enum Degradation {
  DARK,
  NOISY,
  SHAKEN,
  /** Like ImageMagick's {@code -resize 34% -blur 0x0.7}, enlarged again. */
  SOFT;

  /** Degrades {@code image} in place, and returns it. */
  public BgrImage apply(BgrImage image, long seed) {
    Mat mat = image.mat();
    switch (this) {
      case DARK -> mat.convertTo(mat, -1, 0.12);
      case NOISY -> {
        var random = new SplittableRandom(seed);
        byte[] bytes = new byte[(int) (3 * mat.total())];
        mat.get(0, 0, bytes);
        for (int index = 0; index < bytes.length; index++) {
          bytes[index] =
              (byte)
                  Math.clamp(
                      Math.round(0.25 * (bytes[index] & 0xff) + 8 * random.nextGaussian()), 0, 255);
        }
        mat.put(0, 0, bytes);
      }
      case SHAKEN -> Imgproc.blur(mat, mat, new Size(13, 1));
      case SOFT -> {
        Size size = mat.size();
        Imgproc.resize(mat, mat, new Size(), 0.34, 0.34, Imgproc.INTER_AREA);
        Imgproc.GaussianBlur(mat, mat, new Size(), 0.7);
        Imgproc.resize(mat, mat, size, 0, 0, Imgproc.INTER_CUBIC);
      }
    }
    return image;
  }

  /**
   * Writes a degraded copy of each photo under {@code source} to the same path under {@code
   * target}.
   */
  public Path copyTree(Path source, Path target) {
    MediaFileScanner.findPhotos(source).parallelStream()
        .forEach(file ->
            SyntheticImages.save(
                apply(Photo.read(file).decode(), file.getFileName().toString().hashCode()),
                target.resolve(source.relativize(file))));
    return target;
  }
}
