package app.mien.media.ffmpeg;

import static org.bytedeco.ffmpeg.global.avcodec.av_new_packet;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_flush_buffers;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_free;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_to_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_frame;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_packet;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_DECODER_NOT_FOUND;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_q2d;

import app.mien.media.BgrImage;
import app.mien.media.OpenCvLoader;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.stream.Stream;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.jspecify.annotations.Nullable;

/** Decodes the packets of one video stream. */
public final class VideoDecoder implements AutoCloseable {
  /** Twice the 33 million pixels of 8K video. */
  public static final long MAX_FRAME_PIXELS = 70_000_000;

  /** One thread keeps up with full HD. More would add latency and cost processor time. */
  private static final long MAX_SINGLE_THREAD_PIXELS = 1920 * 1088;

  private static final int MAX_THREADS = 4;

  /**
   * A decoded image, which the caller closes.
   *
   * @param timestamp in the stream's time base, or {@code AV_NOPTS_VALUE}
   */
  public record Output(BgrImage image, long timestamp) {}

  private final AVCodecContext context;

  /** Opens a decoder that rejects frames over {@code maxPixels}, with further AVOptions. */
  public VideoDecoder(AVCodecParameters parameters, long maxPixels, Map<String, String> options)
      throws FfmpegException {

    AVCodec codec = avcodec_find_decoder(parameters.codec_id());
    if (codec == null) {
      throw new FfmpegException(AVERROR_DECODER_NOT_FOUND);
    }
    context = avcodec_alloc_context3(codec);
    try (var dictionary = new OptionDictionary(options)) {
      FfmpegException.check(avcodec_parameters_to_context(context, parameters));
      boolean large = (long) parameters.width() * parameters.height() > MAX_SINGLE_THREAD_PIXELS;
      int processorCount = Runtime.getRuntime().availableProcessors();
      context.thread_count(large ? Math.min(processorCount, MAX_THREADS) : 1).max_pixels(maxPixels);
      FfmpegException.check(avcodec_open2(context, codec, dictionary.get()));
    } catch (FfmpegException e) {
      close();
      throw e;
    }
  }

  /** A decoder of packets that come from no demuxer. Raw video needs the size and pixel format. */
  public static VideoDecoder open(
      int codecId,
      int width,
      int height,
      int pixelFormat,
      long maxPixels,
      Map<String, String> options)
      throws FfmpegException {
    FfmpegLoader.load();
    AVCodecParameters parameters = avcodec_parameters_alloc();
    try {
      parameters.codec_type(AVMEDIA_TYPE_VIDEO).codec_id(codecId);
      return new VideoDecoder(
          parameters.width(width).height(height).format(pixelFormat), maxPixels, options);
    } finally {
      avcodec_parameters_free(parameters);
    }
  }

  /** Sends a packet, or null to drain the decoder. A corrupt packet yields no output. */
  public void send(@Nullable AVPacket packet) {
    avcodec_send_packet(context, packet);
  }

  /** Sends the concatenation of {@code parts} as one packet. */
  public void sendBytes(ByteBuffer... parts) throws FfmpegException {
    AVPacket packet = av_packet_alloc();
    try {
      FfmpegException.check(
          av_new_packet(packet, Stream.of(parts).mapToInt(ByteBuffer::remaining).sum()));
      Stream.of(parts).forEach(packet.data().capacity(packet.size()).asBuffer()::put);
      send(packet);
    } finally {
      av_packet_free(packet);
    }
  }

  /**
   * The next decoded image, or null if the decoder needs more input.
   *
   * @param pixelAspectRatio the container's value; 0 to use the codec's
   */
  public @Nullable Output receive(double pixelAspectRatio) {
    AVFrame frame = av_frame_alloc();
    if (avcodec_receive_frame(context, frame) < 0) {
      av_frame_free(frame);
      return null;
    }
    OpenCvLoader.load();
    double ratio = pixelAspectRatio > 0 ? pixelAspectRatio : av_q2d(frame.sample_aspect_ratio());
    return new Output(new DecodedImage(frame, ratio), frame.best_effort_timestamp());
  }

  /** Discards all buffered and reference frames. Decoding resumes at a key frame. */
  public void reset() {
    avcodec_flush_buffers(context);
  }

  public int getThreadCount() {
    return context.thread_count();
  }

  @Override
  public void close() {
    avcodec_free_context(context);
  }
}
