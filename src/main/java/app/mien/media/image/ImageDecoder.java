package app.mien.media.image;

import app.mien.media.BgrImage;
import app.mien.media.Orientation;
import java.util.Optional;
import org.opencv.core.Mat;

/** The content of an image file whose header has been read. It is thread-safe. */
public interface ImageDecoder {
  ImageHeader getHeader();

  /**
   * Decodes the pixels, to which {@link #getRemainingOrientation} still applies.
   *
   * @param reduction 1, 2, 4 or 8: the decoder may divide the sides by it, if that is faster
   * @return 8-bit BGR, or an empty matrix if the data is corrupt
   */
  Mat decode(int reduction);

  /**
   * As {@link #decode}, by a faster decoder whose colour conversion is deferred. Empty if that
   * decoder does not apply to this file, or rejects it.
   */
  default Optional<BgrImage> decodeLazily(int reduction) {
    return Optional.empty();
  }

  /** The transform that makes the result of {@link #decode} upright. */
  default Orientation getRemainingOrientation() {
    return getHeader().orientation();
  }

  /** An estimate of the peak memory for decoding and rotating. */
  default long estimateWorkingBytes(int reduction) {
    return 12 * getHeader().getPixelCount();
  }
}
