package app.mien.media.image;

import app.mien.media.Orientation;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgcodecs.Imgcodecs;

/** A PGM or PPM, in text (P2, P3) or binary (P5, P6). */
final class PnmDecoder implements ImageDecoder {
  private final byte[] bytes;
  private final ImageHeader header;
  private final long maxValue;
  private final boolean binary;
  private int position = 2;

  PnmDecoder(byte[] bytes) {
    this.bytes = bytes;
    header = new ImageHeader(readNumber(), readNumber(), Orientation.IDENTITY);
    maxValue = readNumber();
    binary = bytes[1] >= '5';
    int pixelBytes = (bytes[1] == '6' ? 3 : 1) * (maxValue > 255 ? 2 : 1);
    if (bytes.length - position - 1 < header.getPixelCount() * pixelBytes) {
      throw ImageFormat.PNM.createTruncatedError();
    }
  }

  /** Looks past the two letters of the signature, with which a text file can start too. */
  static boolean hasSignature(String text) {
    if (text.length() < 4 || text.charAt(0) != 'P' || "2356".indexOf(text.charAt(1)) < 0) {
      return false;
    }
    int numbers = 0;
    for (int offset = 2; offset < text.length() && numbers < 3; offset++) {
      char c = text.charAt(offset);
      if (c == '#') {
        int lineEnd = text.indexOf('\n', offset);
        offset = lineEnd < 0 ? text.length() : lineEnd;
      } else if (Character.isDigit(c) && offset > 2) {
        numbers += Character.isDigit(text.charAt(offset - 1)) ? 0 : 1;
      } else if (!Character.isWhitespace(c)) {
        return false;
      }
    }
    return true;
  }

  private long readNumber() {
    boolean comment = false;
    for (; comment || !Character.isDigit(bytes[position]); position++) {
      comment = bytes[position] == '#' || (comment && bytes[position] != '\n');
    }
    long value = 0;
    while (Character.isDigit(bytes[position])) {
      value = Math.min(10 * value + bytes[position++] - '0', Integer.MAX_VALUE);
    }
    return value;
  }

  @Override
  public ImageHeader getHeader() {
    return header;
  }

  @Override
  public Mat decode(int reduction) {
    Mat mat = OpenCvImageDecoder.decode(bytes, Imgcodecs.IMREAD_COLOR | Imgcodecs.IMREAD_ANYDEPTH);
    // OpenCV scales to the file's maximum value only for 8-bit text.
    if (maxValue > 255 || (binary && maxValue < 255)) {
      mat.convertTo(mat, CvType.CV_8U, 255.0 / maxValue);
    }
    return mat;
  }
}
