package app.mien.media;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_FLAG_GLOBAL_HEADER;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_MPEG4;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_rescale_ts;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_encoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_from_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_packet;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_frame;
import static org.bytedeco.ffmpeg.global.avformat.AVIO_FLAG_WRITE;
import static org.bytedeco.ffmpeg.global.avformat.av_interleaved_write_frame;
import static org.bytedeco.ffmpeg.global.avformat.av_write_trailer;
import static org.bytedeco.ffmpeg.global.avformat.avformat_alloc_output_context2;
import static org.bytedeco.ffmpeg.global.avformat.avformat_free_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_new_stream;
import static org.bytedeco.ffmpeg.global.avformat.avformat_write_header;
import static org.bytedeco.ffmpeg.global.avformat.avio_close;
import static org.bytedeco.ffmpeg.global.avformat.avio_open;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YUV420P;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_buffer;
import static org.bytedeco.ffmpeg.global.avutil.av_make_q;
import static org.bytedeco.ffmpeg.global.avutil.av_opt_set;

import app.mien.media.ffmpeg.FfmpegException;
import app.mien.media.ffmpeg.FfmpegLoader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.opencv.core.Mat;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/** Writes MP4 files for tests, with the FFmpeg libraries that Mien ships. */
public final class Mp4Writer {
  private Mp4Writer() {}

  /** As {@link #write(Path, List, int)}, at 30 frames a second. */
  public static Path write(Path file, List<BgrImage> images) {
    return write(file, images, 30);
  }

  /**
   * Writes a frame for each image, stretched to the first one's size, and returns {@code file}. The
   * images stay open, and one may appear many times.
   */
  public static Path write(Path file, List<BgrImage> images, int framesPerSecond) {
    FfmpegLoader.load();
    try {
      // The temporary name is one that FFmpeg is sure to take literally.
      Path plain = Files.createTempFile("mien", ".mp4");
      encode(plain, images, framesPerSecond);
      return Files.move(plain, file, StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (FfmpegException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void encode(Path file, List<BgrImage> images, int framesPerSecond)
      throws FfmpegException {
    AVCodec codec = avcodec_find_encoder(AV_CODEC_ID_MPEG4);
    AVCodecContext encoder = avcodec_alloc_context3(codec);
    encoder.width(images.getFirst().width() & ~1).height(images.getFirst().height() & ~1);
    encoder.pix_fmt(AV_PIX_FMT_YUV420P).time_base(av_make_q(1, framesPerSecond));
    // A fixed quantiser of 2 keeps faces sharp.
    encoder.qmin(2).qmax(2).flags(AV_CODEC_FLAG_GLOBAL_HEADER);
    FfmpegException.check(avcodec_open2(encoder, codec, (AVDictionary) null));

    var output = new AVFormatContext(null);
    var io = new AVIOContext(null);
    FfmpegException.check(avformat_alloc_output_context2(output, null, "mp4", file.toString()));
    FfmpegException.check(avio_open(io, file.toString(), AVIO_FLAG_WRITE));
    AVStream stream = avformat_new_stream(output.pb(io), null);
    avcodec_parameters_from_context(stream.codecpar(), encoder);
    // With the index first, a copy that is cut short still opens.
    av_opt_set(output.priv_data(), "movflags", "faststart", 0);
    FfmpegException.check(avformat_write_header(output, (AVDictionary) null));

    AVPacket packet = av_packet_alloc();
    for (int i = 0; i <= images.size(); i++) {
      AVFrame frame = i < images.size() ? toFrame(images.get(i), encoder).pts(i) : null;
      FfmpegException.check(avcodec_send_frame(encoder, frame));
      if (frame != null) {
        av_frame_free(frame);
      }
      while (avcodec_receive_packet(encoder, packet) >= 0) {
        av_packet_rescale_ts(packet.duration(1), encoder.time_base(), stream.time_base());
        FfmpegException.check(av_interleaved_write_frame(output, packet));
      }
    }
    FfmpegException.check(av_write_trailer(output));
    avio_close(output.pb());
    av_packet_free(packet);
    avformat_free_context(output);
    avcodec_free_context(encoder);
  }

  private static AVFrame toFrame(BgrImage image, AVCodecContext encoder) throws FfmpegException {
    int width = encoder.width();
    int height = encoder.height();
    var planes = new byte[width * height * 3 / 2];
    try (var scope = new MatScope()) {
      Mat yuv = scope.createMat();
      Imgproc.resize(image.mat(), yuv, new Size(width, height));
      Imgproc.cvtColor(yuv, yuv, Imgproc.COLOR_BGR2YUV_I420);
      yuv.get(0, 0, planes);
    }
    AVFrame frame = av_frame_alloc().width(width).height(height).format(AV_PIX_FMT_YUV420P);
    FfmpegException.check(av_frame_get_buffer(frame, 0));
    int at = 0;
    for (int plane = 0; plane < 3; plane++) {
      int divisor = plane == 0 ? 1 : 2;
      for (long row = 0; row < height / divisor; row++, at += width / divisor) {
        frame.data(plane).position(row * frame.linesize(plane)).put(planes, at, width / divisor);
      }
    }
    return frame;
  }
}
