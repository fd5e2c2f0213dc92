package app.mien.ui.model;

import app.mien.media.BgrImage;
import app.mien.media.BgraBuffer;
import app.mien.vision.FaceCrop;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;

/** Pictures and crops as JavaFX images. Any thread may make them. */
public final class FxImages {
  /** Larger photos are shrunk to this long side for showing. */
  public static final int MAX_LONG_SIDE = 1600;

  private FxImages() {}

  public static Image of(BgrImage image) {
    return of(new BgraBuffer().fill(image, MAX_LONG_SIDE));
  }

  public static Image of(BgraBuffer pixels) {
    var image = new WritableImage(pixels.width(), pixels.height());
    write(pixels, image);
    return image;
  }

  public static Image of(FaceCrop crop) {
    try (BgrImage image = crop.toImage()) {
      return of(image);
    }
  }

  static Image copy(Image image) {
    return new WritableImage(
        image.getPixelReader(), (int) image.getWidth(), (int) image.getHeight());
  }

  /** Copies pixels into an image of their size. */
  static void write(BgraBuffer pixels, WritableImage image) {
    image
        .getPixelWriter()
        .setPixels(
            0,
            0,
            pixels.width(),
            pixels.height(),
            PixelFormat.getByteBgraPreInstance(),
            pixels.bgra(),
            0,
            4 * pixels.width());
  }
}
