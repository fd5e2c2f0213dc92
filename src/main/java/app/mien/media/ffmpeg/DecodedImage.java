package app.mien.media.ffmpeg;

import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_JPEG;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_ALPHA;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_BE;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_BITSTREAM;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_PAL;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_PLANAR;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_RGB;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_pix_fmt_desc_get;
import static org.bytedeco.ffmpeg.global.swscale.sws_getCoefficients;

import app.mien.media.LazyImage;
import app.mien.media.MatScope;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import org.bytedeco.ffmpeg.avutil.AVComponentDescriptor;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.avutil.AVPixFmtDescriptor;
import org.bytedeco.javacpp.IntPointer;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/**
 * A frame as FFmpeg decoded it. A region of 8-bit YUV is cropped and scaled first and converted to
 * BGR last, so most frames are never converted as a whole.
 */
final class DecodedImage extends LazyImage {
  private static final long NON_YUV_FLAGS =
      AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL | AV_PIX_FMT_FLAG_ALPHA | AV_PIX_FMT_FLAG_BITSTREAM;

  private final AVFrame frame;
  private final AVPixFmtDescriptor format;
  private final boolean isYuv8;

  /**
   * Takes ownership of {@code frame}.
   *
   * @param pixelAspectRatio 0 if unknown. Camcorders and security recorders store pixels that are
   *     not square, which would distort faces.
   */
  DecodedImage(AVFrame frame, double pixelAspectRatio) {
    boolean plausible = pixelAspectRatio >= 0.4 && pixelAspectRatio <= 2.5;
    super(
        plausible ? (int) Math.ceil(frame.width() * pixelAspectRatio) : frame.width(),
        frame.height());
    this.frame = frame;
    format = av_pix_fmt_desc_get(frame.format());
    isYuv8 =
        (format.flags() & NON_YUV_FLAGS) == 0
            && format.nb_components() == 3
            && format.comp(0).depth() == 8
            && format.comp(0).step() <= 2
            && frame.linesize(0) > 0;
  }

  @Override
  protected Mat convert() {
    Mat pixels = BgrConverter.convert(frame);
    if (pixels.cols() != width()) {
      Imgproc.resize(pixels, pixels, new Size(width(), height()));
    }
    return pixels;
  }

  @Override
  public synchronized Mat extract(Rect region, int shrinkFactor) {
    checkOpen();
    // At full resolution, swscale converts the whole frame faster than this converts a quarter.
    boolean isLarge = shrinkFactor == 1 && 4 * region.area() > (double) width() * height();
    if (!isYuv8 || width() != frame.width() || isLarge) {
      return super.extract(region, shrinkFactor);
    }
    try (var scope = new MatScope()) {
      var components = new ArrayList<Mat>();
      for (int index = 0; index < 3; index++) {
        components.add(
            shrink(
                getComponent(index, region, scope),
                region.width / shrinkFactor,
                region.height / shrinkFactor));
      }
      Mat yuv = scope.createMat();
      Core.merge(components, yuv);
      var bgr = new Mat();
      Core.transform(yuv, bgr, scope.own(createColourMatrix()));
      return bgr;
    }
  }

  @Override
  public synchronized Mat sampleLuminance(Size size) {
    checkOpen();
    long layoutFlags =
        format.flags() & (NON_YUV_FLAGS | AV_PIX_FMT_FLAG_PLANAR | AV_PIX_FMT_FLAG_BE);
    int bitCount = format.comp(0).depth() + format.comp(0).shift();
    long stride = frame.linesize(0);
    try (var scope = new MatScope()) {
      if (layoutFlags == AV_PIX_FMT_FLAG_PLANAR && bitCount > 8 && stride > 0) {
        ByteBuffer data = frame.data(0).capacity(stride * frame.height()).asBuffer();
        Mat sampled =
            sample(
                scope.own(new Mat(frame.height(), frame.width(), CvType.CV_16U, data, stride)),
                size);
        sampled.convertTo(sampled, CvType.CV_8U, 1.0 / (1 << (bitCount - 8)));
        return sampled;
      } else if (!isYuv8) {
        return super.sampleLuminance(size);
      }
      return sample(getComponent(0, new Rect(0, 0, frame.width(), frame.height()), scope), size);
    }
  }

  /** The samples of Y, U or V that cover {@code region}, from a planar or an interleaved layout. */
  private Mat getComponent(int index, Rect region, MatScope scope) {
    AVComponentDescriptor component = format.comp(index);
    int xFactor = index == 0 ? 1 : 1 << format.log2_chroma_w();
    int yFactor = index == 0 ? 1 : 1 << format.log2_chroma_h();
    int rowCount = Math.ceilDiv(frame.height(), yFactor);
    long stride = frame.linesize(component.plane());
    ByteBuffer data = frame.data(component.plane()).capacity(stride * rowCount).asBuffer();
    int type = CvType.CV_8UC(component.step());
    Mat plane =
        scope.own(new Mat(rowCount, Math.ceilDiv(frame.width(), xFactor), type, data, stride));
    Mat samples =
        scope.own(
            plane.submat(
                new Rect(
                    region.x / xFactor,
                    region.y / yFactor,
                    Math.ceilDiv(region.width, xFactor),
                    Math.ceilDiv(region.height, yFactor))));
    if (component.step() == 1) {
      return samples;
    }
    Mat channel = scope.createMat();
    Core.extractChannel(samples, channel, component.offset());
    return channel;
  }

  /** The affine map from YUV to BGR for the frame's colour space and range. */
  private Mat createColourMatrix() {
    boolean fullRange = frame.color_range() == AVCOL_RANGE_JPEG;
    // swscale's coefficients are for limited range, in 16.16 fixed point.
    IntPointer coefficients = sws_getCoefficients(frame.colorspace());
    double chromaGain = (fullRange ? 224 / 255.0 : 1) / 65536;
    double redV = chromaGain * coefficients.get(0);
    double blueU = chromaGain * coefficients.get(1);
    double greenU = -chromaGain * coefficients.get(2);
    double greenV = -chromaGain * coefficients.get(3);
    double lumaGain = fullRange ? 1 : 255 / 219.0;
    double offset = fullRange ? 0 : -16 * lumaGain;
    var matrix = new Mat(3, 4, CvType.CV_32F);
    matrix.put(0, 0, lumaGain, blueU, 0, offset - 128 * blueU);
    matrix.put(1, 0, lumaGain, greenU, greenV, offset - 128 * (greenU + greenV));
    matrix.put(2, 0, lumaGain, 0, redV, offset - 128 * redV);
    return matrix;
  }

  @Override
  protected void releaseSource() {
    av_frame_free(frame);
  }
}
