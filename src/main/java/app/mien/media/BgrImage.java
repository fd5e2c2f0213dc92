package app.mien.media;

import app.mien.media.image.MemoryReservation;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;
import org.opencv.core.MatOfByte;
import org.opencv.core.MatOfInt;
import org.opencv.core.Rect;
import org.opencv.core.Size;
import org.opencv.imgcodecs.Imgcodecs;
import org.opencv.imgproc.Imgproc;

/** Upright 8-bit BGR pixels in native memory. The caller that receives a new image closes it. */
public class BgrImage implements AutoCloseable {
  private final Mat mat;
  private final @Nullable MemoryReservation reservation;

  /** Takes ownership of {@code mat}. */
  public BgrImage(Mat mat) {
    this(mat, null);
  }

  BgrImage(Mat mat, @Nullable MemoryReservation reservation) {
    this.mat = mat;
    this.reservation = reservation;
  }

  /**
   * All pixels, valid until this image is closed. For a video frame the first call converts them,
   * so prefer {@link #extract} where a region or a smaller size is enough.
   */
  public Mat mat() {
    return mat;
  }

  public int width() {
    return mat.cols();
  }

  public int height() {
    return mat.rows();
  }

  public final int longSide() {
    return Math.max(width(), height());
  }

  /**
   * The pixels of {@code region}, averaged over squares of {@code shrinkFactor} pixels a side. The
   * caller releases the matrix and must not write to it, since it may be a view of this image.
   *
   * @param region within the image, with sides that are multiples of {@code shrinkFactor}
   */
  public Mat extract(Rect region, int shrinkFactor) {
    return shrink(mat().submat(region), region.width / shrinkFactor, region.height / shrinkFactor);
  }

  /** A new one-channel matrix of the luminance, stretched to {@code size}. */
  public Mat sampleLuminance(Size size) {
    Mat sampled = sample(mat(), size);
    Imgproc.cvtColor(sampled, sampled, Imgproc.COLOR_BGR2GRAY);
    return sampled;
  }

  /** Resizes {@code pixels} in place by area averaging, and returns it. */
  protected static Mat shrink(Mat pixels, int width, int height) {
    // OpenCV vectorises a factor of 2 only, so repeated halving is several times faster.
    while (pixels.cols() % (2 * width) == 0 && pixels.rows() % (2 * height) == 0) {
      var half = new Size(pixels.cols() / 2.0, pixels.rows() / 2.0);
      Imgproc.resize(pixels, pixels, half, 0, 0, Imgproc.INTER_AREA);
    }
    if (pixels.cols() != width || pixels.rows() != height) {
      int method = pixels.cols() % width == 0 ? Imgproc.INTER_AREA : Imgproc.INTER_LINEAR;
      Imgproc.resize(pixels, pixels, new Size(width, height), 0, 0, method);
    }
    return pixels;
  }

  /** Averages 16 samples for each result pixel, which suppresses noise without reading them all. */
  protected static Mat sample(Mat pixels, Size size) {
    var sampled = new Mat();
    var doubled = new Size(2 * size.width, 2 * size.height);
    Imgproc.resize(pixels, sampled, doubled, 0, 0, Imgproc.INTER_LINEAR);
    return shrink(sampled, (int) size.width, (int) size.height);
  }

  /** An independent image with the same pixels. */
  public final BgrImage copy() {
    return new BgrImage(mat().clone());
  }

  /** The content of a JPEG file, at a {@code quality} from 1 to 100. */
  public final byte[] toJpeg(int quality) {
    return encode(".jpg", Imgcodecs.IMWRITE_JPEG_QUALITY, quality);
  }

  /** The content of a PNG file. */
  public final byte[] toPng() {
    return encode(".png", Imgcodecs.IMWRITE_PNG_COMPRESSION, 3);
  }

  private byte[] encode(String extension, int option, int value) {
    try (var scope = new MatScope()) {
      MatOfByte file = scope.own(new MatOfByte());
      Imgcodecs.imencode(extension, mat(), file, scope.own(new MatOfInt(option, value)));
      return file.toArray();
    }
  }

  @Override
  public void close() {
    mat.release();
    if (reservation != null) {
      reservation.shrinkTo(0);
    }
  }
}
