package app.mien.media.image;

import app.mien.media.Orientation;
import com.drew.metadata.Directory;
import com.drew.metadata.exif.ExifDirectoryBase;
import org.opencv.core.Mat;

/** The first page of a TIFF. */
final class TiffDecoder implements ImageDecoder {
  private final byte[] bytes;
  private final ImageHeader header;

  TiffDecoder(byte[] bytes) {
    this.bytes = bytes;
    Directory tags = ExifReader.readFirstDirectory(bytes);
    long dataEnd =
        Math.max(
            getLastValue(tags, ExifDirectoryBase.TAG_STRIP_OFFSETS)
                + getLastValue(tags, ExifDirectoryBase.TAG_STRIP_BYTE_COUNTS),
            getLastValue(tags, ExifDirectoryBase.TAG_TILE_OFFSETS)
                + getLastValue(tags, ExifDirectoryBase.TAG_TILE_BYTE_COUNTS));
    // Many writers put the directory last, so a truncated file has no tags at all.
    if (dataEnd == 0 || dataEnd > bytes.length) {
      throw ImageFormat.TIFF.createTruncatedError();
    }
    header =
        new ImageHeader(
            getLastValue(tags, ExifDirectoryBase.TAG_IMAGE_WIDTH),
            getLastValue(tags, ExifDirectoryBase.TAG_IMAGE_HEIGHT),
            ExifReader.getOrientation(tags));
  }

  /** The last of a tag's integers, or 0 without that tag. */
  private static long getLastValue(Directory tags, int tag) {
    return switch (tags.getObject(tag)) {
      case Number value -> value.longValue();
      case long[] values when values.length > 0 -> values[values.length - 1];
      case int[] values when values.length > 0 -> values[values.length - 1];
      case null, default -> 0;
    };
  }

  @Override
  public ImageHeader getHeader() {
    return header;
  }

  @Override
  public Mat decode(int reduction) {
    return OpenCvImageDecoder.decodeOpaque(bytes);
  }

  /** OpenCV applies a TIFF's orientation even with IMREAD_IGNORE_ORIENTATION. */
  @Override
  public Orientation getRemainingOrientation() {
    return Orientation.IDENTITY;
  }
}
