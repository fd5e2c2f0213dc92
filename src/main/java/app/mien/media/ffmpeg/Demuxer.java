package app.mien.media.ffmpeg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_CORRUPT;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avdevice.avdevice_register_all;
import static org.bytedeco.ffmpeg.global.avformat.AVIO_FLAG_READ;
import static org.bytedeco.ffmpeg.global.avformat.av_find_input_format;
import static org.bytedeco.ffmpeg.global.avformat.av_read_frame;
import static org.bytedeco.ffmpeg.global.avformat.avformat_alloc_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_close_input;
import static org.bytedeco.ffmpeg.global.avformat.avformat_network_init;
import static org.bytedeco.ffmpeg.global.avformat.avformat_open_input;
import static org.bytedeco.ffmpeg.global.avformat.avio_closep;
import static org.bytedeco.ffmpeg.global.avformat.avio_open2;
import static org.bytedeco.ffmpeg.global.avformat.avio_read;
import static org.bytedeco.ffmpeg.global.avformat.avio_seek;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_INVALIDDATA;
import static org.bytedeco.ffmpeg.global.avutil.AV_OPT_SEARCH_CHILDREN;
import static org.bytedeco.ffmpeg.global.avutil.av_free;
import static org.bytedeco.ffmpeg.global.avutil.av_opt_get;

import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avformat.AVIOInterruptCB;
import org.bytedeco.ffmpeg.avformat.AVInputFormat;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.jspecify.annotations.Nullable;

/**
 * Splits one file, stream or device into packets. Only containers that hold their own frames are
 * allowed: a playlist (HLS, DASH, concat, SDP) would make FFmpeg open URLs that the user never
 * named.
 */
public final class Demuxer implements AutoCloseable {
  private static final String FILE_FORMATS = "mov,matroska,avi,mpegts,mpeg,flv,asf,ogg,gif";
  private static final String STREAM_FORMATS = "rtsp,mpjpeg,mjpeg,mov,matroska,mpegts,flv";

  /** The time that closing may take to send RTSP's TEARDOWN. */
  private static final Duration CLOSE_TIMEOUT = Duration.ofMillis(500);

  private static final int MULTIPART_PROBE_BYTES = 256;

  /** The only start of a multipart body that FFmpeg's mpjpeg demuxer accepts. */
  private static final Pattern STANDARD_MULTIPART =
      Pattern.compile("(?i)\\s*--.*\\R(?:.+:.*\\R)*content-type: *image/jpeg *\\R");

  // JavaCPP allows ten callbacks of a type, so all demuxers share one.
  private static final Map<Long, Demuxer> INSTANCES = new ConcurrentHashMap<>();
  private static final AVIOInterruptCB.Callback_Pointer INTERRUPT_CALLBACK =
      new AVIOInterruptCB.Callback_Pointer() {
        @Override
        public int call(Pointer key) {
          Demuxer demuxer = INSTANCES.get(key.address());
          return demuxer == null || demuxer.isInterrupted() ? 1 : 0;
        }
      };

  private final AVFormatContext context = avformat_alloc_context();
  private final AVIOContext httpConnection = new AVIOContext(null);
  private final AVPacket packet = av_packet_alloc();
  private final @Nullable AvioInput input;
  private final Duration timeout;
  private volatile BooleanSupplier cancelled;
  private volatile long deadlineNanos;

  private Demuxer(@Nullable AvioInput input, Duration timeout, BooleanSupplier cancelled) {
    this.input = input;
    this.timeout = timeout;
    this.cancelled = cancelled;
    context.fps_probe_size(0);
  }

  /** Takes ownership of {@code input}. */
  public static Demuxer open(AvioInput input) throws FfmpegException {
    var demuxer = new Demuxer(input, Duration.ZERO, () -> false);
    demuxer.context.pb(input.getContext());
    demuxer.openInput(
        "", null, Map.of("format_whitelist", FILE_FORMATS, "protocol_whitelist", "none"));
    return demuxer;
  }

  /** Opens a capture device of libavdevice. {@link #read} throws EAGAIN instead of blocking. */
  public static Demuxer openDevice(String format, String name, Map<String, String> options)
      throws FfmpegException {
    avdevice_register_all();
    var demuxer = new Demuxer(null, Duration.ZERO, () -> false);
    demuxer.context.flags(demuxer.context.flags() | AVFormatContext.AVFMT_FLAG_NONBLOCK);
    demuxer.openInput(name, av_find_input_format(format), options);
    return demuxer;
  }

  /**
   * Connects to an {@code rtsp} or {@code http} URL. Each wait for the network ends after {@code
   * timeout}, or as soon as {@code cancelled} is true.
   */
  public static Demuxer connect(
      String url, Map<String, String> extraOptions, Duration timeout, BooleanSupplier cancelled)
      throws FfmpegException {
    avformat_network_init();
    var demuxer = new Demuxer(null, timeout, cancelled);
    INSTANCES.put(demuxer.packet.address(), demuxer);
    demuxer.context.interrupt_callback().callback(INTERRUPT_CALLBACK).opaque(demuxer.packet);
    var options = new HashMap<>(extraOptions);
    options.put("format_whitelist", STREAM_FORMATS);
    options.put("protocol_whitelist", "http,tcp,rtp,udp");
    options.put("max_redirects", "0");
    // An empty value overrides the http_proxy environment variable.
    options.put("http_proxy", "");
    // Lost UDP packets corrupt every frame up to the next key frame.
    options.put("rtsp_flags", "prefer_tcp");
    options.put("allowed_media_types", "video");
    options.put("analyzeduration", "1000000");
    demuxer.setDeadline(timeout);
    demuxer.openInput(url, url.startsWith("http") ? demuxer.openHttp(url, options) : null, options);
    return demuxer;
  }

  /** Sends the request. Returns the format of a multipart response, or null to have it probed. */
  private @Nullable AVInputFormat openHttp(String url, Map<String, String> options)
      throws FfmpegException {
    try (var dictionary = new OptionDictionary(options);
        var address = new BytePointer(url, UTF_8)) {
      FfmpegException.check(
          avio_open2(
              httpConnection,
              address,
              AVIO_FLAG_READ,
              context.interrupt_callback(),
              dictionary.get()));
      context.pb(httpConnection);
      if (!getMimeType().startsWith("multipart/")) {
        return null;
      }
      var start = new byte[MULTIPART_PROBE_BYTES];
      FfmpegException.check(avio_read(httpConnection, start, start.length));
      FfmpegException.check((int) avio_seek(httpConnection, 0, AvioInput.SEEK_SET));
      // The raw demuxer skips whatever lies between JPEGs, at the cost of one frame of latency.
      boolean standard = STANDARD_MULTIPART.matcher(new String(start, ISO_8859_1)).lookingAt();
      return av_find_input_format(standard ? "mpjpeg" : "mjpeg");
    } catch (FfmpegException e) {
      close();
      throw e;
    }
  }

  private String getMimeType() {
    var value = new BytePointer((Pointer) null);
    av_opt_get(httpConnection, "mime_type", AV_OPT_SEARCH_CHILDREN, value);
    String type = value.isNull() ? "" : value.getString().toLowerCase(Locale.ROOT);
    av_free(value);
    return type;
  }

  private void openInput(String url, @Nullable AVInputFormat format, Map<String, String> options)
      throws FfmpegException {
    try (var dictionary = new OptionDictionary(options);
        var address = new BytePointer(url, UTF_8)) {
      FfmpegException.check(avformat_open_input(context, address, format, dictionary.get()));
    } catch (FfmpegException e) {
      close();
      throw e;
    }
  }

  private void setDeadline(Duration fromNow) {
    deadlineNanos = System.nanoTime() + fromNow.toNanos();
  }

  private boolean isInterrupted() {
    return cancelled.getAsBoolean() || System.nanoTime() - deadlineNanos > 0;
  }

  public AVFormatContext getContext() {
    return context;
  }

  /** The next packet, valid until the next call. The end of the input is thrown too. */
  public AVPacket read() throws FfmpegException {
    boolean wasTruncated = (packet.flags() & AV_PKT_FLAG_CORRUPT) != 0;
    av_packet_unref(packet);
    setDeadline(timeout);
    int result = av_read_frame(context, packet);
    // FFmpeg reports a file that is truncated inside a packet as a normal end.
    FfmpegException.check(result == AVERROR_EOF && wasTruncated ? AVERROR_INVALIDDATA : result);
    return packet;
  }

  @Override
  public void close() {
    cancelled = () -> false;
    setDeadline(CLOSE_TIMEOUT);
    avformat_close_input(context);
    avio_closep(httpConnection);
    INSTANCES.remove(packet.address());
    av_packet_free(packet);
    if (input != null) {
      input.close();
    }
  }
}
