package app.mien.media.ffmpeg;

import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_JPEG;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_BGR24;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_BGRA;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_FLAG_ALPHA;
import static org.bytedeco.ffmpeg.global.avutil.av_pix_fmt_desc_get;
import static org.bytedeco.ffmpeg.global.swscale.SWS_BILINEAR;
import static org.bytedeco.ffmpeg.global.swscale.sws_freeContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_getCoefficients;
import static org.bytedeco.ffmpeg.global.swscale.sws_getContext;
import static org.bytedeco.ffmpeg.global.swscale.sws_scale;
import static org.bytedeco.ffmpeg.global.swscale.sws_setColorspaceDetails;

import app.mien.error.MienException;
import app.mien.media.AlphaCompositor;
import app.mien.media.MatScope;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.swscale.SwsContext;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.PointerPointer;
import org.opencv.core.CvType;
import org.opencv.core.Mat;

/** Converts decoded frames to BGR, on any thread and also after their source has closed. */
final class BgrConverter {
  /** Vector code writes whole groups of up to this many pixels, even past the end of a row. */
  private static final int PIXEL_ALIGNMENT = 32;

  /** 1.0 in the 16.16 fixed point that swscale uses for contrast and saturation. */
  private static final int FIXED_POINT_ONE = 1 << 16;

  /**
   * Creating a context costs more than converting a frame. There is at most one for each thread.
   */
  private static final Deque<BgrConverter> POOL = new ConcurrentLinkedDeque<>();

  private record FrameFormat(int width, int height, int pixelFormat, int colourSpace, int range) {}

  private final FrameFormat format;
  private final boolean hasAlpha;
  private final SwsContext context;

  private BgrConverter(FrameFormat format) {
    this.format = format;
    hasAlpha = (av_pix_fmt_desc_get(format.pixelFormat).flags() & AV_PIX_FMT_FLAG_ALPHA) != 0;
    int target = hasAlpha ? AV_PIX_FMT_BGRA : AV_PIX_FMT_BGR24;
    int w = format.width;
    int h = format.height;
    context =
        sws_getContext(
            w, h, format.pixelFormat, w, h, target, SWS_BILINEAR, null, null, (DoublePointer) null);
    if (context == null) {
      throw new MienException("the pixel format is not supported");
    }
    IntPointer matrix = sws_getCoefficients(format.colourSpace);
    int fullRange = format.range == AVCOL_RANGE_JPEG ? 1 : 0;
    sws_setColorspaceDetails(
        context, matrix, fullRange, matrix, 1, 0, FIXED_POINT_ONE, FIXED_POINT_ONE);
  }

  /** The frame's pixels as stored, in a new matrix. */
  static Mat convert(AVFrame frame) {
    var format =
        new FrameFormat(
            frame.width(), frame.height(), frame.format(), frame.colorspace(), frame.color_range());
    BgrConverter converter = POOL.pollFirst();
    if (converter != null && !converter.format.equals(format)) {
      sws_freeContext(converter.context);
      converter = null;
    }
    if (converter == null) {
      converter = new BgrConverter(format);
    }
    try {
      return converter.convertFrame(frame);
    } finally {
      POOL.addFirst(converter);
    }
  }

  private Mat convertFrame(AVFrame frame) {
    int columns = Math.ceilDiv(format.width, PIXEL_ALIGNMENT) * PIXEL_ALIGNMENT;
    int channels = hasAlpha ? 4 : 3;
    try (var scope = new MatScope();
        var planes = new LongPointer(4);
        var strides = new IntPointer(new int[] {columns * channels, 0, 0, 0})) {
      Mat padded = scope.own(new Mat(format.height + 1, columns, CvType.CV_8UC(channels)));
      var target = new PointerPointer<>(planes.put(new long[] {padded.dataAddr(), 0, 0, 0}));
      sws_scale(context, frame.data(), frame.linesize(), 0, format.height, target, strides);
      Mat mat = padded.submat(0, format.height, 0, format.width);
      if (hasAlpha) {
        AlphaCompositor.flatten(mat);
      }
      return mat.isContinuous() ? mat : scope.own(mat).clone();
    }
  }
}
