package app.mien.media.video;

import static java.util.Objects.requireNonNull;
import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_ALL;
import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_DEFAULT;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_H264;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_HEVC;
import static org.bytedeco.ffmpeg.global.avformat.AVFMT_TS_DISCONT;
import static org.bytedeco.ffmpeg.global.avformat.AV_DISPOSITION_ATTACHED_PIC;
import static org.bytedeco.ffmpeg.global.avformat.av_find_best_stream;
import static org.bytedeco.ffmpeg.global.avformat.av_stream_get_parser;
import static org.bytedeco.ffmpeg.global.avformat.avformat_find_stream_info;
import static org.bytedeco.ffmpeg.global.avformat.avio_size;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EXTERNAL;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_STREAM_NOT_FOUND;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.AV_TIME_BASE;
import static org.bytedeco.ffmpeg.global.avutil.av_q2d;

import app.mien.error.MienException;
import app.mien.media.Frame;
import app.mien.media.FrameSource;
import app.mien.media.Orientation;
import app.mien.media.ffmpeg.Demuxer;
import app.mien.media.ffmpeg.FfmpegException;
import app.mien.media.ffmpeg.SideData;
import app.mien.media.ffmpeg.VideoDecoder;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVCodecParserContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.javacpp.PointerPointer;
import org.jspecify.annotations.Nullable;

/** Decodes one video file, or one connection to a stream, on the caller's thread. */
final class VideoReader implements FrameSource {
  /** For a frame whose timestamp is missing or invalid, until a valid step has been seen. */
  private static final double DEFAULT_FRAME_SECONDS = 1 / 30.0;

  /** In a container that allows discontinuities, a longer step is one. FFmpeg uses this value. */
  private static final double MAX_CONTINUOUS_STEP_SECONDS = 10;

  /** Containers whose header names the codec. Probing them would delay the first frames. */
  private static final Set<String> UNPROBED_FORMATS = Set.of("rtsp", "mpjpeg", "mjpeg");

  private final Demuxer demuxer;
  private final AVStream stream;
  private final Orientation orientation;
  private final boolean allowsDiscontinuities;
  private final boolean isFinite;
  private final Duration frameTimeout;
  private final Function<FfmpegException, MienException> failureMapper;
  private final Runnable closeAction;
  private final long startNanos = System.nanoTime();
  private volatile boolean idle;
  private double durationSeconds;
  private @Nullable DeferringDecoder decoder;
  private @Nullable Frame firstFrame;
  private @Nullable FfmpegException endCause;
  private long lastTimestamp = AV_NOPTS_VALUE;
  private double stepSeconds = DEFAULT_FRAME_SECONDS;
  private double seconds = -1;
  private boolean closed;

  /**
   * Takes ownership of {@code demuxer}, and decodes the first frame.
   *
   * @param frameTimeout for packets that yield no frame; it is reported as {@code AVERROR_EXTERNAL}
   * @param failureMapper describes a failure after the first frame
   * @param closeAction runs after the demuxer is closed
   */
  VideoReader(
      Demuxer demuxer,
      Duration frameTimeout,
      Function<FfmpegException, MienException> failureMapper,
      Runnable closeAction)
      throws FfmpegException {
    this.demuxer = demuxer;
    this.frameTimeout = frameTimeout;
    this.failureMapper = failureMapper;
    this.closeAction = closeAction;
    try {
      AVFormatContext context = demuxer.getContext();
      stream = selectStream(context);
      orientation = SideData.of(stream).getOrientation();
      allowsDiscontinuities = (context.iformat().flags() & AVFMT_TS_DISCONT) != 0;
      // An endless stream may state the duration of its first fragment.
      isFinite = context.pb() != null && avio_size(context.pb()) > 0 && context.duration() > 0;
      durationSeconds = isFinite ? context.duration() / (double) AV_TIME_BASE : 0;
      if (allowsDiscontinuities && isFinite) {
        durationSeconds = limitDuration(durationSeconds, avio_size(context.pb()));
      }
      firstFrame = decodeFrame();
      if (firstFrame == null) {
        throw requireNonNull(endCause);
      }
    } catch (FfmpegException | RuntimeException e) {
      close();
      throw e;
    }
  }

  /**
   * FFmpeg subtracts the first timestamp from the last, across any discontinuity. A transport
   * stream needs over 1 kB a second for its tables alone, so a longer result is wrong, and unknown.
   */
  private static double limitDuration(double estimatedSeconds, long byteCount) {
    return byteCount / estimatedSeconds < 1000 ? 0 : estimatedSeconds;
  }

  private static AVStream selectStream(AVFormatContext context) throws FfmpegException {
    for (int i = 0; i < context.nb_streams(); i++) {
      AVCodecParameters parameters = context.streams(i).codecpar();
      if ((long) parameters.width() * parameters.height() > VideoDecoder.MAX_FRAME_PIXELS) {
        throw new MienException(
            "its frames are over " + VideoDecoder.MAX_FRAME_PIXELS / 1_000_000 + " megapixels.");
      }
    }
    if (!UNPROBED_FORMATS.contains(context.iformat().name().getString())) {
      FfmpegException.check(avformat_find_stream_info(context, (PointerPointer<?>) null));
    }
    int best = av_find_best_stream(context, AVMEDIA_TYPE_VIDEO, -1, -1, (AVCodec) null, 0);
    if (best < 0 || (context.streams(best).disposition() & AV_DISPOSITION_ATTACHED_PIC) != 0) {
      throw new FfmpegException(AVERROR_STREAM_NOT_FOUND);
    }
    for (int i = 0; i < context.nb_streams(); i++) {
      context.streams(i).discard(i == best ? AVDISCARD_DEFAULT : AVDISCARD_ALL);
    }
    return context.streams(best);
  }

  /** Whether this is a recording, which a server sends faster than real time. */
  boolean isFinite() {
    return isFinite;
  }

  int getDecoderThreadCount() {
    return requireNonNull(decoder).getThreadCount();
  }

  @Override
  public void setIdle(boolean idle) {
    this.idle = idle && !isFinite;
  }

  @Override
  public synchronized @Nullable Frame next() {
    if (closed || Thread.currentThread().isInterrupted()) {
      return null;
    }
    Frame frame = firstFrame == null ? decodeFrame() : firstFrame;
    firstFrame = null;
    if (frame != null
        || endCause == null
        || endCause.isEndOfInput()
        || Thread.currentThread().isInterrupted()) {
      return frame;
    }
    throw failureMapper.apply(endCause);
  }

  /** Null at the end, whose cause is then in {@link #endCause}. */
  private @Nullable Frame decodeFrame() {
    long callNanos = System.nanoTime();
    VideoDecoder.Output output = decoder == null ? null : decoder.receive();
    while (output == null && endCause == null) {
      try {
        if (Duration.ofNanos(System.nanoTime() - callNanos).compareTo(frameTimeout) > 0) {
          throw new FfmpegException(AVERROR_EXTERNAL);
        }
        output = decodePacket(demuxer.read());
      } catch (FfmpegException e) {
        endCause = e;
        if (decoder != null) {
          decoder.drain();
        }
      }
      output = output != null || decoder == null ? output : decoder.receive();
    }
    return output == null
        ? null
        : Frame.of(orientation.createView(output.image()), advanceTime(output.timestamp()));
  }

  private VideoDecoder.@Nullable Output decodePacket(AVPacket packet) throws FfmpegException {
    if (packet.stream_index() != stream.index() || packet.size() == 0) {
      return null;
    }
    if (decoder == null) {
      // RTSP does not state the size, which sets the thread count. The parser knows it from the
      // SPS.
      AVCodecParameters parameters = stream.codecpar();
      AVCodecParserContext parser = av_stream_get_parser(stream);
      if (parameters.width() == 0 && parser != null) {
        parameters.width(parser.width()).height(parser.height());
      }
      int codecId = parameters.codec_id();
      if (parameters.width() == 0
          && parser != null
          && (codecId == AV_CODEC_ID_H264 || codecId == AV_CODEC_ID_HEVC)) {
        return null;
      }
      decoder =
          new DeferringDecoder(
              new VideoDecoder(parameters, VideoDecoder.MAX_FRAME_PIXELS, Map.of()),
              av_q2d(stream.sample_aspect_ratio()));
    }
    return decoder.send(packet, (System.nanoTime() - startNanos) / 1e9, idle);
  }

  private double advanceTime(long timestamp) {
    double step = (timestamp - lastTimestamp) * av_q2d(stream.time_base());
    boolean valid =
        lastTimestamp != AV_NOPTS_VALUE
            && timestamp > lastTimestamp
            && !(allowsDiscontinuities && step > MAX_CONTINUOUS_STEP_SECONDS);
    stepSeconds = valid ? step : stepSeconds;
    lastTimestamp = timestamp;
    seconds = seconds < 0 ? 0 : seconds + stepSeconds;
    return seconds;
  }

  @Override
  public double getDurationSeconds() {
    return durationSeconds;
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      if (firstFrame != null) {
        firstFrame.close();
      }
      if (decoder != null) {
        decoder.close();
      }
      demuxer.close();
      closeAction.run();
    }
  }
}
