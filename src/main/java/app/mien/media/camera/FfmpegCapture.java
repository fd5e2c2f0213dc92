package app.mien.media.camera;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_RAWVIDEO;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_get_name;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EAGAIN;
import static org.bytedeco.ffmpeg.global.avutil.av_get_pix_fmt_name;
import static org.bytedeco.ffmpeg.global.avutil.av_q2d;

import app.mien.media.BgrImage;
import app.mien.media.camera.CameraDriver.CaptureException;
import app.mien.media.ffmpeg.Demuxer;
import app.mien.media.ffmpeg.FfmpegException;
import app.mien.media.ffmpeg.FfmpegLoader;
import app.mien.media.ffmpeg.VideoDecoder;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.javacpp.BytePointer;
import org.jspecify.annotations.Nullable;

/** Captures from an input device of libavdevice that has one video stream. */
final class FfmpegCapture implements CameraDriver.Capture {
  /** The device is read without blocking, since a blocking read cannot time out. */
  private static final Duration POLL_INTERVAL = Duration.ofMillis(5);

  private final Demuxer demuxer;
  private final VideoDecoder decoder;

  private FfmpegCapture(Demuxer demuxer, VideoDecoder decoder) {
    this.demuxer = demuxer;
    this.decoder = decoder;
  }

  static FfmpegCapture open(String format, String url, Map<String, String> options)
      throws FfmpegException {
    FfmpegLoader.load();
    Demuxer demuxer = Demuxer.openDevice(format, url, options);
    try {
      AVCodecParameters parameters = demuxer.getContext().streams(0).codecpar();
      return new FfmpegCapture(
          demuxer, new VideoDecoder(parameters, VideoDecoder.MAX_FRAME_PIXELS, Map.of()));
    } catch (FfmpegException e) {
      demuxer.close();
      throw e;
    }
  }

  @Override
  public @Nullable BgrImage poll() throws CaptureException {
    try {
      decoder.send(demuxer.read());
    } catch (FfmpegException e) {
      if (!e.hasCode(AVERROR_EAGAIN())) {
        throw new CaptureException("it was unplugged, or the system stopped it.");
      }
      LockSupport.parkNanos(POLL_INTERVAL.toNanos());
    }
    VideoDecoder.Output output = decoder.receive(1);
    return output == null ? null : output.image();
  }

  @Override
  public String describeMode() {
    AVStream stream = demuxer.getContext().streams(0);
    AVCodecParameters parameters = stream.codecpar();
    BytePointer format =
        parameters.codec_id() == AV_CODEC_ID_RAWVIDEO
            ? av_get_pix_fmt_name(parameters.format())
            : avcodec_get_name(parameters.codec_id());
    return new CaptureMode(
            format == null ? "raw" : format.getString(),
            parameters.width(),
            parameters.height(),
            av_q2d(stream.avg_frame_rate()))
        .toString();
  }

  @Override
  public void close() {
    decoder.close();
    demuxer.close();
  }
}
