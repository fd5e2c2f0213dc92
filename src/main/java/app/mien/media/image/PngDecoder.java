package app.mien.media.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import app.mien.media.Orientation;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.opencv.core.Mat;

/**
 * A PNG, or the still image of an animated one. libpng prints warnings about colour profiles and
 * text, and errors about checksums, so it is given only the chunks that hold pixels, checked.
 */
final class PngDecoder implements ImageDecoder {
  private static final int FIRST_CHUNK = 8;

  private final byte[] bytes;
  private final ByteBuffer data;
  private final ImageHeader header;

  PngDecoder(byte[] bytes) {
    this.bytes = bytes;
    data = ByteBuffer.wrap(bytes);
    if (!getChunkType(FIRST_CHUNK).equals("IHDR")) {
      throw ImageFormat.PNG.createCorruptError();
    }
    var stored = new ImageHeader(data.getInt(16), data.getInt(20), Orientation.IDENTITY);
    Orientation orientation = stored.orientation();
    boolean hasPixels = false;
    for (int offset = FIRST_CHUNK;
        !getChunkType(offset).equals("IEND");
        offset = getChunkEnd(offset)) {
      hasPixels |= getChunkType(offset).equals("IDAT");
      if (getChunkType(offset).equals("eXIf")) {
        orientation = ExifReader.readOrientation(bytes, offset + 8, data.getInt(offset));
      }
    }
    if (!hasPixels) {
      throw ImageFormat.PNG.createCorruptError();
    }
    header = new ImageHeader(stored.width(), stored.height(), orientation);
  }

  private String getChunkType(int chunk) {
    return new String(bytes, chunk + 4, 4, ISO_8859_1);
  }

  /** A chunk is its length, type, data and checksum. */
  private int getChunkEnd(int chunk) {
    long end = chunk + 12L + Integer.toUnsignedLong(data.getInt(chunk));
    if (end > bytes.length) {
      throw ImageFormat.PNG.createTruncatedError();
    }
    return (int) end;
  }

  @Override
  public ImageHeader getHeader() {
    return header;
  }

  @Override
  public Mat decode(int reduction) {
    var pixelChunks = new ByteArrayOutputStream(bytes.length);
    pixelChunks.write(bytes, 0, FIRST_CHUNK);
    String type = "";
    for (int offset = FIRST_CHUNK; !type.equals("IEND"); offset = getChunkEnd(offset)) {
      type = getChunkType(offset);
      switch (type) {
        case "IHDR", "PLTE", "tRNS", "IDAT", "IEND" -> {
          var checksum = new CRC32();
          checksum.update(bytes, offset + 4, getChunkEnd(offset) - offset - 8);
          if ((int) checksum.getValue() != data.getInt(getChunkEnd(offset) - 4)) {
            throw ImageFormat.PNG.createCorruptError();
          }
          pixelChunks.write(bytes, offset, getChunkEnd(offset) - offset);
        }
        default -> {}
      }
    }
    return OpenCvImageDecoder.decodeWithAlpha(pixelChunks.toByteArray());
  }
}
