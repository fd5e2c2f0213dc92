package app.mien.media.image;

import app.mien.media.Orientation;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.opencv.core.Mat;

/** The first frame of a GIF. FFmpeg reports no error for a truncated one, so it is checked here. */
final class GifDecoder implements ImageDecoder {
  private static final byte EXTENSION = '!';
  private static final byte IMAGE = ',';

  private final byte[] bytes;
  private final ImageHeader header;

  GifDecoder(byte[] bytes) {
    this.bytes = bytes;
    ByteBuffer data = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    header = new ImageHeader(data.getChar(6), data.getChar(8), Orientation.IDENTITY);
    int offset = 13 + getPaletteLength(bytes[10]);
    while (bytes[offset] == EXTENSION) {
      offset = skipBlocks(offset + 2);
    }
    if (bytes[offset] != IMAGE) {
      throw ImageFormat.GIF.createCorruptError();
    }
    skipBlocks(offset + 11 + getPaletteLength(bytes[offset + 9]));
  }

  private static int getPaletteLength(byte flags) {
    return flags < 0 ? 6 << (flags & 7) : 0;
  }

  /** Each block starts with its length, and an empty one ends the run. */
  private int skipBlocks(int first) {
    int offset = first;
    while (offset < bytes.length && bytes[offset] != 0) {
      offset += 1 + (bytes[offset] & 0xFF);
    }
    if (offset >= bytes.length) {
      throw ImageFormat.GIF.createTruncatedError();
    }
    return offset + 1;
  }

  @Override
  public ImageHeader getHeader() {
    return header;
  }

  @Override
  public Mat decode(int reduction) {
    return new FfmpegImageDecoder(bytes, ImageFormat.GIF).decode(reduction);
  }
}
