package app.mien.media.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import app.mien.media.AlphaCompositor;
import app.mien.media.MatScope;
import app.mien.media.Orientation;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;

/**
 * A WebP (RFC 9649). OpenCV reads no animation, so the first frame of one is wrapped as a still.
 */
final class WebpDecoder implements ImageDecoder {
  private static final int FIRST_CHUNK = 12;

  /** The file's header and a VP8X chunk. */
  private static final int EXTENDED_HEADER_BYTES = 30;

  /** An ANMF chunk's own header, and the frame's position, size and timing. */
  private static final int FRAME_HEADER_BYTES = 24;

  private static final byte ALPHA_FLAG = 0x10;

  private final byte[] bytes;
  private final ByteBuffer data;
  private final ImageHeader header;
  private int firstFrame;

  WebpDecoder(byte[] bytes) {
    this.bytes = bytes;
    data = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    Orientation orientation = Orientation.IDENTITY;
    long end = getChunkEnd(0);
    for (int offset = FIRST_CHUNK;
        offset + 8 <= end;
        offset = getChunkEnd(offset) + getChunkEnd(offset) % 2) {
      if (getChunkType(offset).equals("EXIF")) {
        orientation = ExifReader.readOrientation(bytes, offset + 8, data.getInt(offset + 4));
      } else if (getChunkType(offset).equals("ANMF") && firstFrame == 0) {
        firstFrame = offset;
      }
    }
    header =
        switch (getChunkType(FIRST_CHUNK)) {
          case "VP8X" ->
              new ImageHeader(readBits(24, 0, 24) + 1, readBits(26, 8, 24) + 1, orientation);
          case "VP8L" ->
              new ImageHeader(readBits(21, 0, 14) + 1, readBits(21, 14, 14) + 1, orientation);
          case "VP8 " -> new ImageHeader(readBits(26, 0, 14), readBits(26, 16, 14), orientation);
          default -> throw ImageFormat.WEBP.createCorruptError();
        };
  }

  private String getChunkType(int chunk) {
    return new String(bytes, chunk, 4, ISO_8859_1);
  }

  private int getChunkEnd(int chunk) {
    long end = chunk + 8L + Integer.toUnsignedLong(data.getInt(chunk + 4));
    if (end > bytes.length) {
      throw ImageFormat.WEBP.createTruncatedError();
    }
    return (int) end;
  }

  private int readBits(int offset, int skip, int count) {
    return (data.getInt(offset) >>> skip) & ((1 << count) - 1);
  }

  @Override
  public ImageHeader getHeader() {
    return header;
  }

  @Override
  public Mat decode(int reduction) {
    return firstFrame == 0 ? OpenCvImageDecoder.decodeWithAlpha(bytes) : decodeFirstFrame();
  }

  private Mat decodeFirstFrame() {
    int length = getChunkEnd(firstFrame) - firstFrame - FRAME_HEADER_BYTES;
    if (length <= 0) {
      throw ImageFormat.WEBP.createCorruptError();
    }
    int offset = firstFrame + 8;
    int left = 2 * readBits(offset, 0, 24);
    int top = 2 * readBits(offset + 3, 0, 24);
    var position =
        new Rect(left, top, readBits(offset + 6, 0, 24) + 1, readBits(offset + 9, 0, 24) + 1);
    if (left + position.width > header.width() || top + position.height > header.height()) {
      throw ImageFormat.WEBP.createCorruptError();
    }
    ByteBuffer stillImage = ByteBuffer.allocate(EXTENDED_HEADER_BYTES + length).order(data.order());
    stillImage
        .put(bytes, 0, EXTENDED_HEADER_BYTES)
        .put(bytes, firstFrame + FRAME_HEADER_BYTES, length);
    stillImage
        .putInt(4, stillImage.capacity() - 8)
        .put(20, ALPHA_FLAG)
        .put(24, bytes, offset + 6, 6);
    try (var scope = new MatScope()) {
      Mat frame = scope.own(OpenCvImageDecoder.decodeWithAlpha(stillImage.array()));
      if (frame.empty()) {
        throw ImageFormat.WEBP.createCorruptError();
      }
      Scalar background = Scalar.all(AlphaCompositor.BACKGROUND_LEVEL);
      var canvas = new Mat((int) header.height(), (int) header.width(), frame.type(), background);
      frame.copyTo(scope.own(canvas.submat(position)));
      return canvas;
    }
  }
}
