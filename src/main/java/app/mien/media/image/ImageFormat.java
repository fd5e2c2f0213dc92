package app.mien.media.image;

import app.mien.error.MienException;
import org.jspecify.annotations.Nullable;

/** The image formats that Mien reads, identified by their first bytes. */
public enum ImageFormat {
  JPEG("JPEG"),
  PNG("PNG"),
  PNM("PGM or PPM"),
  BMP("BMP"),
  TIFF("TIFF"),
  WEBP("WebP"),
  GIF("GIF"),
  HEIC("HEIC"),
  AVIF("AVIF");

  private final String label;

  ImageFormat(String label) {
    this.label = label;
  }

  public static @Nullable ImageFormat of(FileSignature start) {
    if (start.has(0, "\377\330\377")) {
      return JPEG;
    } else if (start.has(0, "\211PNG\r\n\032\n")) {
      return PNG;
    } else if (start.has(0, "RIFF") && start.has(8, "WEBP")) {
      return WEBP;
    } else if (start.has(0, "GIF87a", "GIF89a")) {
      return GIF;
    } else if (start.has(0, "II*\0", "MM\0*")) {
      return TIFF;
    } else if (start.has(0, "BM") && start.has(15, "\0\0\0")) {
      return BMP;
    } else if (start.hasBrand("avif", "avis")) {
      return AVIF;
    } else if (start.hasBrand("heic", "heix", "mif1", "msf1")) {
      return HEIC;
    }
    return PnmDecoder.hasSignature(start.text()) ? PNM : null;
  }

  /** Reads the header of a file of this format. */
  public ImageDecoder open(byte[] bytes) {
    try {
      return switch (this) {
        case JPEG -> new JpegDecoder(bytes);
        case PNG -> new PngDecoder(bytes);
        case PNM -> new PnmDecoder(bytes);
        case BMP -> new BmpDecoder(bytes);
        case TIFF -> new TiffDecoder(bytes);
        case WEBP -> new WebpDecoder(bytes);
        case GIF -> new GifDecoder(bytes);
        case HEIC, AVIF -> new FfmpegImageDecoder(HeifRepair.removeEmptyAssociations(bytes), this);
      };
    } catch (IndexOutOfBoundsException e) {
      throw createTruncatedError();
    }
  }

  MienException createTruncatedError() {
    return new MienException("the " + label + " is cut short");
  }

  public MienException createCorruptError() {
    return new MienException("the " + label + " is damaged, or of a kind that Mien cannot read");
  }
}
