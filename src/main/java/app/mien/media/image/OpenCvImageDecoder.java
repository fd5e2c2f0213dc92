package app.mien.media.image;

import app.mien.media.AlphaCompositor;
import app.mien.media.MatScope;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgcodecs.Imgcodecs;
import org.opencv.imgproc.Imgproc;

/** OpenCV's still-image decoders, which give an empty matrix for damaged data. */
final class OpenCvImageDecoder {
  private OpenCvImageDecoder() {}

  /** Decodes to BGR, dropping any alpha channel. */
  static Mat decodeOpaque(byte[] file) {
    return decode(file, Imgcodecs.IMREAD_COLOR);
  }

  /** Decodes to BGR, with transparent parts shown on grey. */
  static Mat decodeWithAlpha(byte[] file) {
    Mat mat = decode(file, Imgcodecs.IMREAD_UNCHANGED);
    if (mat.depth() == CvType.CV_16U) {
      mat.convertTo(mat, CvType.CV_8U, 1 / 257.0);
    }
    if (mat.channels() == 4) {
      AlphaCompositor.flatten(mat);
    } else if (mat.channels() == 1 && !mat.empty()) {
      Imgproc.cvtColor(mat, mat, Imgproc.COLOR_GRAY2BGR);
    }
    return mat;
  }

  static Mat decode(byte[] file, int flags) {
    try (var scope = new MatScope()) {
      Mat encoded = scope.own(new Mat(1, file.length, CvType.CV_8U));
      encoded.put(0, 0, file);
      return decode(encoded, flags);
    }
  }

  static Mat decode(Mat file, int flags) {
    return Imgcodecs.imdecode(file, flags | Imgcodecs.IMREAD_IGNORE_ORIENTATION);
  }
}
