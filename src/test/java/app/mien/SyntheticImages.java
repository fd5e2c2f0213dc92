package app.mien;

import app.mien.media.BgrImage;
import app.mien.media.MatScope;
import app.mien.media.OpenCvLoader;
import app.mien.media.Photo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.imgproc.Imgproc;

/** Pictures made of sample faces, for tests. */
public final class SyntheticImages {
  private SyntheticImages() {}

  /** A file or directory in {@code sample-faces}. */
  public static Path sample(String path) {
    return Path.of("sample-faces", path);
  }

  /** A plain grey image. */
  public static BgrImage createBlank(int width, int height) {
    OpenCvLoader.load();
    return new BgrImage(new Mat(height, width, CvType.CV_8UC3, Scalar.all(90)));
  }

  /** Pastes a sample photo, scaled to {@code width}; the face is about 0.8 of that. */
  public static BgrImage paste(BgrImage scene, String photo, int x, int y, int width) {
    var bounds = new Rect(x, y, width, width * 112 / 92);
    try (BgrImage face = Photo.read(sample(photo)).decode();
        var scope = new MatScope()) {
      int method = width < 92 ? Imgproc.INTER_AREA : Imgproc.INTER_CUBIC;
      Imgproc.resize(
          face.mat(), scope.own(scene.mat().submat(bounds)), bounds.size(), 0, 0, method);
    }
    return scene;
  }

  /** Sample photos side by side, all of one size. */
  public static BgrImage createRow(String... photos) {
    BgrImage scene = createBlank(40 + 160 * photos.length, 220);
    for (int n = 0; n < photos.length; n++) {
      paste(scene, photos[n], 40 + 160 * n, 40, 120);
    }
    return scene;
  }

  /** A look-alike: one sample photo with this fraction of another mixed in. */
  public static BgrImage blend(String photo, String other, double share) {
    BgrImage mixed = Photo.read(sample(photo)).decode();
    try (BgrImage second = Photo.read(sample(other)).decode()) {
      Core.addWeighted(mixed.mat(), 1 - share, second.mat(), share, 0, mixed.mat());
    }
    return mixed;
  }

  /** The scene as a JPEG photo. The scene is closed. */
  public static Photo toPhoto(BgrImage scene) {
    try (scene) {
      return Photo.of(scene.toJpeg(95));
    }
  }

  /** Writes the scene as a JPEG file, making its directories. The scene is closed. */
  public static Path save(BgrImage scene, Path file) {
    try {
      Files.createDirectories(file.getParent());
      return Files.write(file, toPhoto(scene).bytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Copies a sample photo, making the target's directories. */
  public static Path copy(String photo, Path file) {
    try {
      Files.createDirectories(file.getParent());
      return Files.copy(sample(photo), file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
