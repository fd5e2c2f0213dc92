package app.mien.media.video;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_DECODER_NOT_FOUND;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EINVAL;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EXIT;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EXTERNAL;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_HTTP_FORBIDDEN;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_HTTP_NOT_FOUND;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_HTTP_SERVER_ERROR;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_HTTP_TOO_MANY_REQUESTS;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_HTTP_UNAUTHORIZED;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_INVALIDDATA;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_STREAM_NOT_FOUND;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_UNKNOWN;

import app.mien.error.MienException;
import app.mien.media.FrameSource;
import app.mien.media.VideoInput;
import app.mien.media.ffmpeg.Demuxer;
import app.mien.media.ffmpeg.FfmpegException;
import app.mien.media.ffmpeg.FfmpegLoader;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** Connects to an RTSP or HTTP stream, and describes its failures. */
public final class StreamConnector implements LiveSource.Connector {
  /** A camera that wakes from standby can take several seconds to answer. */
  private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(8);

  /** The rest of a long GOP passes before the first key frame, so that may take longer. */
  private static final int FRAME_TIMEOUT_FACTOR = 2;

  private static final int MAX_RESPONSE_HEADER_LINES = 100;
  private static final Pattern UNSUPPORTED_DIGEST =
      Pattern.compile("(?i)www-authenticate:.*algorithm=\"?(SHA-[\\w-]+)");

  private final VideoInput.Stream stream;
  private final StreamUrl url;
  private final Duration timeout;

  public StreamConnector(VideoInput.Stream stream) {
    this(stream, DEFAULT_TIMEOUT);
  }

  StreamConnector(VideoInput.Stream stream, Duration timeout) {
    this.stream = stream;
    this.timeout = timeout;
    url = StreamUrl.parse(stream.url());
  }

  @Override
  public FrameSource connect(CancellationToken cancellation) {
    FfmpegLoader.load();
    String action = "Cannot open " + stream.label();
    try {
      VideoReader reader =
          url.usesTls()
              ? openThroughTunnel(cancellation)
              : open(url.text(), Map.of(), cancellation, () -> {});
      return reader.isFinite() ? new RealTimeFrameSource(reader, null, cancellation) : reader;
    } catch (FfmpegException e) {
      throw createFailure(action, e);
    } catch (SSLException e) {
      throw new MienException(action + ": " + CertificateVerifier.describeFailure(e), e);
    } catch (IOException e) {
      throw createFailure(
          action,
          new FfmpegException(
              e instanceof SocketTimeoutException ? AVERROR_EXIT : AVERROR_UNKNOWN));
    }
  }

  private VideoReader openThroughTunnel(CancellationToken cancellation)
      throws IOException, FfmpegException {
    var tunnel = new TlsTunnel(this::openSocket);
    try {
      return open(
          url.toPlainUrl(tunnel.getAuthority()),
          Map.of("headers", "Host: " + url.authority() + "\r\n", "rtsp_transport", "tcp"),
          cancellation,
          tunnel::close);
    } catch (FfmpegException | RuntimeException e) {
      tunnel.close();
      throw e;
    }
  }

  private VideoReader open(
      String address,
      Map<String, String> options,
      CancellationToken cancellation,
      Runnable closeAction)
      throws FfmpegException {
    return new VideoReader(
        Demuxer.connect(address, options, timeout, cancellation::isCancelled),
        timeout.multipliedBy(FRAME_TIMEOUT_FACTOR),
        e -> createFailure("Lost " + stream.label(), e),
        closeAction);
  }

  private Socket openSocket() throws IOException {
    var socket = new Socket(Proxy.NO_PROXY);
    try {
      socket.connect(new InetSocketAddress(url.getHost(), url.getPort()), (int) timeout.toMillis());
      socket.setSoTimeout((int) timeout.toMillis());
      return url.usesTls()
          ? CertificateVerifier.startTls(socket, url.getHost(), stream.certificate())
          : socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  private MienException createFailure(String action, FfmpegException cause) {
    if (cause.hasCode(AVERROR_HTTP_UNAUTHORIZED)) {
      String reason =
          findUnsupportedDigest()
              .map(algorithm ->
                  "it asks for a "
                      + algorithm
                      + " digest login, which Mien cannot give. Set the camera's digest algorithm to MD5.")
              .orElse(
                  "the user name or password was refused. Give them as USER:PASSWORD@ before the host.");
      return new AuthenticationException(action + ": " + reason, cause);
    }
    if (cause.hasCode(AVERROR_HTTP_FORBIDDEN)) {
      return new AuthenticationException(
          action
              + ": access is forbidden (403). Check the password, that the user may view this stream, and that the account is not locked.",
          cause);
    }
    return new MienException(action + ": " + describeCause(cause), cause);
  }

  private String describeCause(FfmpegException cause) {
    if (cause.hasCode(AVERROR_HTTP_NOT_FOUND)) {
      return "the server has no stream at that path. The camera's manual gives the right one.";
    } else if (cause.hasCode(AVERROR_HTTP_SERVER_ERROR, AVERROR_HTTP_TOO_MANY_REQUESTS)) {
      return "the server reports an error, or has too many clients.";
    } else if (cause.hasCode(AVERROR_DECODER_NOT_FOUND)) {
      return "Mien has no decoder for it. Set the camera to H.264, H.265 or MJPEG.";
    } else if (cause.hasCode(AVERROR_EXTERNAL)) {
      return "it sends data, but no frame that can be decoded. Turn off the camera's stream encryption, or shorten its key frame interval.";
    } else if (cause.hasCode(AVERROR_INVALIDDATA, AVERROR_STREAM_NOT_FOUND, AVERROR_EINVAL())) {
      return "it is not a video stream. Give the camera's RTSP or MJPEG address, not a web page or a playlist.";
    } else if (cause.hasCode(AVERROR_EXIT)) {
      return "it does not answer. Check the address and the network.";
    } else if (cause.isEndOfInput()) {
      return "the server closed the connection.";
    }
    return "it cannot be reached, or it points elsewhere. Check the address and the port, and that the camera is on.";
  }

  /**
   * FFmpeg implements MD5 digests only, and hides the challenge. This request has no credentials,
   * so it does not count as a failed login.
   */
  private Optional<String> findUnsupportedDigest() {
    try (Socket socket = openSocket()) {
      socket.getOutputStream().write(url.createAnonymousRequest().getBytes(UTF_8));
      // FFmpeg answers the last of several digest challenges.
      return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
          .lines()
          .limit(MAX_RESPONSE_HEADER_LINES)
          .takeWhile(line -> !line.isEmpty())
          .filter(line -> line.toLowerCase(Locale.ROOT).contains("digest "))
          .reduce((_, last) -> last)
          .map(UNSUPPORTED_DIGEST::matcher)
          .filter(Matcher::lookingAt)
          .map(challenge -> challenge.group(1));
    } catch (IOException | UncheckedIOException e) {
      return Optional.empty();
    }
  }
}
