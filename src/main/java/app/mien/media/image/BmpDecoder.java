package app.mien.media.image;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import app.mien.media.Orientation;
import com.drew.imaging.bmp.BmpMetadataReader;
import com.drew.metadata.MetadataException;
import com.drew.metadata.bmp.BmpHeaderDirectory;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.opencv.core.Mat;

/** A Windows or OS/2 bitmap. Its fourth channel is dropped, since many programs leave it zero. */
final class BmpDecoder implements ImageDecoder {

  private final byte[] bytes;
  private final ImageHeader header;

  BmpDecoder(byte[] bytes) {
    this.bytes = bytes;
    BmpHeaderDirectory tags =
        requireNonNullElseGet(
            BmpMetadataReader.readMetadata(new ByteArrayInputStream(bytes))
                .getFirstDirectoryOfType(BmpHeaderDirectory.class),
            BmpHeaderDirectory::new);
    try {
      // The height is negative when the top row comes first.
      header =
          new ImageHeader(
              tags.getLong(BmpHeaderDirectory.TAG_IMAGE_WIDTH),
              Math.abs(tags.getLong(BmpHeaderDirectory.TAG_IMAGE_HEIGHT)),
              Orientation.IDENTITY);
      long dataLength =
          header.getPixelCount() * tags.getLong(BmpHeaderDirectory.TAG_BITS_PER_PIXEL) / 8;
      int dataOffset = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(10);
      boolean compressed =
          requireNonNullElse(tags.getInteger(BmpHeaderDirectory.TAG_COMPRESSION), 0) != 0;
      if (!compressed && bytes.length - dataOffset < dataLength) {
        throw ImageFormat.BMP.createTruncatedError();
      }
    } catch (MetadataException e) {
      throw ImageFormat.BMP.createCorruptError();
    }
  }

  @Override
  public ImageHeader getHeader() {
    return header;
  }

  @Override
  public Mat decode(int reduction) {
    return OpenCvImageDecoder.decodeOpaque(bytes);
  }
}
