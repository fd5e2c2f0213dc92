package app.mien.media.image;

import app.mien.media.Orientation;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/**
 * The segments of a JPEG (ITU-T T.81), or of the first image of an MPO or motion photo. Decoders
 * accept a truncated JPEG without an error, so its completeness is checked here.
 */
final class JpegFile {
  private static final int FIRST_ARITHMETIC_FRAME = 0xC9;
  private static final int END_OF_IMAGE = 0xD9;
  private static final int START_OF_SCAN = 0xDA;
  private static final int JFIF = 0xE0;
  private static final int EXIF = 0xE1;
  private static final int ADOBE = 0xEE;

  /** Encoders write about ten scans. Each costs a pass over the whole image. */
  private static final int MAX_SCANS = 100;

  private final byte[] bytes;
  private final ByteBuffer data;
  private final int frameOffset;
  private final int scansStart;
  private final int scansEnd;
  private final byte[] tables;
  final ImageHeader header;
  final boolean hasOneScan;

  JpegFile(byte[] bytes) {
    this.bytes = bytes;
    data = ByteBuffer.wrap(bytes);
    var required = new ByteArrayOutputStream();
    required.write(bytes, 0, 2);
    Orientation orientation = Orientation.IDENTITY;
    int frame = 0;
    int marker = findMarker(2);
    for (; getCode(marker) != START_OF_SCAN; marker = findMarker(getSegmentEnd(marker))) {
      int code = getCode(marker);
      int length = getSegmentEnd(marker) - marker;
      if (code == EXIF && bytes[marker + 4] == 'E' && orientation == Orientation.IDENTITY) {
        orientation = ExifReader.readOrientation(bytes, marker + 4, length - 4);
      } else if (code < JFIF || code == ADOBE || (code == JFIF && isJfifVersion1(marker))) {
        required.write(bytes, marker, length);
        frame = frame == 0 && isFrameCode(code) ? marker : frame;
      }
    }
    if (frame == 0) {
      throw ImageFormat.JPEG.createCorruptError();
    }
    frameOffset = frame;
    header = new ImageHeader(data.getChar(frame + 7), data.getChar(frame + 5), orientation);
    hasOneScan = isSequential() && bytes[marker + 4] == getComponentCount();
    scansStart = getSegmentEnd(marker);
    scansEnd = findEndOfScans(marker);
    // With Huffman coding, each block of 64 pixels takes at least one bit.
    if (getCode(frame) < FIRST_ARITHMETIC_FRAME
        && 8L * (scansEnd - scansStart) < header.getPixelCount() / 64) {
      throw ImageFormat.JPEG.createTruncatedError();
    }
    required.write(bytes, marker, scansStart - marker);
    tables = required.toByteArray();
    if (isSequential()) {
      // Samsung phones leave the spectral range at zero. A sequential scan's is always 0 to 63.
      ByteBuffer.wrap(tables).put(tables.length - 3, new byte[] {0, 63, 0});
    }
  }

  /** False for some complete files, such as Samsung's panoramas, and for most truncated ones. */
  boolean hasEndMarker() {
    return scansEnd < bytes.length && getCode(scansEnd) == END_OF_IMAGE;
  }

  int getComponentCount() {
    return bytes[frameOffset + 9];
  }

  /**
   * The parts that a decoder needs: the tables, the scans and {@code suffix}. Metadata is omitted,
   * because decoders warn about, or fail on, what cameras really write there.
   */
  ByteBuffer[] getCodedData(byte... suffix) {
    return new ByteBuffer[] {
      ByteBuffer.wrap(tables),
      ByteBuffer.wrap(bytes, scansStart, scansEnd - scansStart),
      ByteBuffer.wrap(suffix)
    };
  }

  private boolean isSequential() {
    return (getCode(frameOffset) & 3) < 2;
  }

  private boolean isJfifVersion1(int marker) {
    return bytes[marker + 7] == 'F' && bytes[marker + 9] == 1;
  }

  private static boolean isFrameCode(int code) {
    return code >> 4 == 0xC && code != 0xC4 && code != 0xC8 && code != 0xCC;
  }

  private int getCode(int marker) {
    return bytes[marker + 1] & 0xFF;
  }

  private int getSegmentEnd(int marker) {
    int length = getCode(marker) == END_OF_IMAGE ? 0 : data.getChar(marker + 2);
    if (length < 2) {
      throw ImageFormat.JPEG.createCorruptError();
    }
    if (marker + 2 + length > bytes.length) {
      throw ImageFormat.JPEG.createTruncatedError();
    }
    return marker + 2 + length;
  }

  /** Skips coded data, stuffed bytes, restart markers and padding. The file's length if none. */
  private int findMarker(int start) {
    for (int offset = start; offset < bytes.length - 1; offset++) {
      if (bytes[offset] == -1) {
        int code = getCode(offset);
        if (code >= 0xC0 && code != 0xFF && (code < 0xD0 || code > 0xD8)) {
          return offset;
        }
      }
    }
    return bytes.length;
  }

  /** The offset after the scan that completes the image, or of an earlier end marker. */
  private int findEndOfScans(int firstScan) {
    int last = bytes.length - 2;
    if (hasOneScan && last > scansStart && bytes[last] == -1 && getCode(last) == END_OF_IMAGE) {
      return last; // The usual case needs no pass over the data.
    }
    int missingCoefficients = 64 * getComponentCount();
    int scanCount = 0;
    int marker = firstScan;
    for (;
        missingCoefficients > 0 && getCode(marker) != END_OF_IMAGE;
        marker = findMarker(getSegmentEnd(marker))) {
      if (getCode(marker) == START_OF_SCAN) {
        missingCoefficients -= countCompletedCoefficients(marker);
        if (++scanCount > MAX_SCANS) {
          throw ImageFormat.JPEG.createCorruptError();
        }
      }
    }
    return marker;
  }

  /** A progressive scan completes its spectral range if its last bit position is 0. */
  private int countCompletedCoefficients(int scan) {
    int end = getSegmentEnd(scan);
    int rangeLength = (bytes[end - 1] & 0xF) == 0 ? bytes[end - 2] - bytes[end - 3] + 1 : 0;
    return bytes[scan + 4] * (isSequential() ? 64 : rangeLength);
  }
}
