package app.mien.media;

import app.mien.error.MienException;
import app.mien.media.image.FileSignature;
import app.mien.media.image.ImageDecoder;
import app.mien.media.image.ImageFormat;
import app.mien.media.image.MemoryReservation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.opencv.core.CvException;
import org.opencv.core.Mat;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/**
 * An image file, not yet decoded. Its content determines its format. Failures give their cause, but
 * not the file's name. Any number of threads may decode one photo.
 */
public final class Photo {
  /** The largest file that is read. A 200 MP phone photo takes about 60 MB. */
  public static final int MAX_BYTES = 300_000_000;

  /** A larger file is read only if it has an image's signature. */
  private static final int MAX_UNCHECKED_BYTES = 16_000_000;

  private final byte[] bytes;
  private final ImageFormat format;
  private final ImageDecoder decoder;
  private final boolean prefersFastStart;

  private Photo(byte[] bytes, boolean prefersFastStart) {
    this.prefersFastStart = prefersFastStart;
    checkLength(bytes.length);
    this.bytes = bytes;
    format = requireFormat(FileSignature.of(bytes));
    decoder = format.open(bytes);
  }

  /** Reads a file and checks its header. */
  public static Photo read(Path file) {
    try {
      long length = FileSignature.getRegularFileSize(file);
      if (length > MAX_UNCHECKED_BYTES) {
        requireFormat(FileSignature.of(file));
      }
      checkLength(length);
      return of(Files.readAllBytes(file));
    } catch (IOException e) {
      throw new MienException(MienException.describeCause(e), e);
    }
  }

  /** Checks the header of a file's content, which must not change afterwards. */
  public static Photo of(byte[] bytes) {
    return new Photo(bytes, false);
  }

  /**
   * This photo, for a process that decodes only a few: a JPEG then takes a slower decoder that
   * needs no further library. Its pixels may differ by rounding.
   */
  public Photo preferFastStart() {
    return new Photo(bytes, true);
  }

  private static void checkLength(long length) {
    if (length == 0) {
      throw new MienException("the file is empty");
    }
    if (length > MAX_BYTES) {
      throw new MienException("the file is over the limit of " + MAX_BYTES / 1_000_000 + " MB");
    }
  }

  private static ImageFormat requireFormat(FileSignature signature) {
    ImageFormat format = ImageFormat.of(signature);
    if (format == null) {
      throw new MienException(
          signature
              .findUnsupportedFormat()
              .map(name -> "Mien does not read " + name + " files; convert it to JPEG")
              .orElse(signature.isVideo() ? "a video, not a photo" : "not a picture"));
    }
    return format;
  }

  /** The file's content. */
  public byte[] bytes() {
    return bytes;
  }

  /** The upright width. */
  public int width() {
    return decoder.getHeader().getUprightWidth();
  }

  /** The upright height. */
  public int height() {
    return decoder.getHeader().getUprightHeight();
  }

  /** The upright image at full size. A very large one waits while others like it are open. */
  public BgrImage decode() {
    return decode(Integer.MAX_VALUE);
  }

  /** The upright image, reduced where that is faster, but to no less than {@code minLongSide}. */
  public BgrImage decode(int minLongSide) {
    int reduction = decoder.getHeader().computeReduction(minLongSide);
    Optional<BgrImage> lazy =
        prefersFastStart || MemoryReservation.isCounted(decoder.estimateWorkingBytes(reduction))
            ? Optional.empty()
            : decoder.decodeLazily(reduction);
    return lazy.map(decoder.getRemainingOrientation()::createView)
        .orElseGet(() -> decodeEagerly(reduction));
  }

  private BgrImage decodeEagerly(int reduction) {
    OpenCvLoader.load();
    var reservation = new MemoryReservation(decoder.estimateWorkingBytes(reduction));
    long retainedBytes = 0;
    try {
      Mat mat = decodePixels(reduction);
      retainedBytes = 3 * mat.total();
      return new BgrImage(mat, reservation);
    } catch (CvException e) {
      // OpenCV's Java binding has no error code that separates corrupt data from a failed malloc.
      String suffix =
          MemoryReservation.isCounted(decoder.estimateWorkingBytes(reduction))
              ? ", or too large for the free memory"
              : "";
      throw new MienException(format.createCorruptError().getMessage() + suffix, e);
    } finally {
      reservation.shrinkTo(retainedBytes);
    }
  }

  private Mat decodePixels(int reduction) {
    Mat mat = decoder.decode(reduction);
    if (mat.empty()) {
      throw format.createCorruptError();
    }
    // Only the JPEG decoder reduces. Shrinking the others pays when it frees reserved memory.
    if (reduction > 1
        && mat.total() == decoder.getHeader().getPixelCount()
        && MemoryReservation.isCounted(3 * mat.total())) {
      var size = new Size(Math.ceilDiv(mat.cols(), reduction), Math.ceilDiv(mat.rows(), reduction));
      Imgproc.resize(mat, mat, size, 0, 0, Imgproc.INTER_AREA);
    }
    decoder.getRemainingOrientation().apply(mat);
    return mat;
  }
}
