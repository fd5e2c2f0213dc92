package app.mien.media.video;

import app.mien.error.Messages;
import app.mien.error.MienException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A stream's URL as users paste it. {@code java.net.URI} would reject many, and quote them in full.
 *
 * @param userInfo empty, or ends with {@code @}
 * @param authority the host and optional port, the only part besides the scheme that may be shown
 * @param path with the query
 */
public record StreamUrl(String scheme, String userInfo, String authority, String path) {
  /** A scheme, or without one: credentials, or an IP address followed by a port or a path. */
  private static final Pattern URL_LIKE =
      Pattern.compile(
          "(?is)((rtsps?|https?)[:/]/|rtsps?:|[a-z][a-z0-9+]+://|[\\w.-]{2,}:.*@|\\d+(\\.\\d+){3}[:/]).*");

  private static final Pattern URL =
      Pattern.compile(
          "(?i)(?<scheme>rtsps?|https?)://(?<userInfo>([^/?#\\p{Cntrl}]*@)?)"
              + "(?<authority>(?<host>[\\w.-]+|\\[[\\w:.%]+])(:(?<port>\\d{1,5}))?)(?<path>([/?#]\\P{Cntrl}*)?)");

  /** Whether {@code text} is an attempt at a URL, and so must never be shown as a file's name. */
  public static boolean isUrlLike(String text) {
    return URL_LIKE.matcher(unquote(text)).matches() || Messages.isSensitive(text);
  }

  /** Throws a {@code MienException} that does not quote {@code text} if it is malformed. */
  public static StreamUrl parse(String text) {
    Matcher url = URL.matcher(unquote(text));
    if (!url.matches()
        || mayHaveUnescapedPassword(url)
        || parsePort(url.group("port"), 1) > 65_535) {
      throw new MienException(
          "A stream's address looks like rtsp://USER:PASSWORD@HOST:PORT/PATH, with rtsp, rtsps,"
              + " http or https. In a password, write / ? # and @ as %2F %3F %23 and %40.");
    }
    return new StreamUrl(
        url.group("scheme").toLowerCase(Locale.ROOT),
        url.group("userInfo"),
        url.group("authority"),
        url.group("path"));
  }

  /** The Windows command prompt keeps single quotes, and pasted text may keep any. */
  private static String unquote(String text) {
    return text.strip().replaceFirst("(?s)^[\"'<‘“](.*)[\"'>’”]$", "$1").strip();
  }

  /**
   * In {@code rtsp://admin:12/34@camera}, what parses as host and port is a user and a password.
   */
  private static boolean mayHaveUnescapedPassword(Matcher url) {
    boolean isHostEvident = url.group("host").matches(".*[.\\[].*|localhost");
    boolean hasPasswordSyntax = url.group("port") != null || !url.group("userInfo").isEmpty();
    return url.group("path").contains("@") && hasPasswordSyntax && !isHostEvident;
  }

  private static int parsePort(@Nullable String digits, int defaultPort) {
    return digits == null || digits.isEmpty() ? defaultPort : Integer.parseInt(digits);
  }

  /** The complete URL, secrets included. */
  public String text() {
    return scheme + "://" + userInfo + authority + path;
  }

  public boolean usesTls() {
    return scheme.endsWith("s");
  }

  String getHost() {
    return authority.replaceFirst(":\\d+$", "").replaceAll("[\\[\\]]", "");
  }

  int getPort() {
    int defaultPort = scheme.startsWith("rtsp") ? (usesTls() ? 322 : 554) : (usesTls() ? 443 : 80);
    return parsePort(authority.replaceFirst("^(\\[.*]|[^:]*):?", ""), defaultPort);
  }

  /** This URL without TLS, at the local end of a tunnel. */
  String toPlainUrl(String tunnelAuthority) {
    return scheme.substring(0, 4) + "://" + userInfo + tunnelAuthority + path;
  }

  /** A request for the stream without the user information, which draws the server's challenge. */
  String createAnonymousRequest() {
    String target = path.startsWith("/") ? path : "/" + path;
    return scheme.startsWith("rtsp")
        ? "DESCRIBE " + this + target + " RTSP/1.0\r\nCSeq: 1\r\n\r\n"
        : "GET " + target + " HTTP/1.1\r\nHost: " + authority + "\r\nConnection: close\r\n\r\n";
  }

  /** The scheme, host and port. Cameras take passwords and tokens in paths and queries too. */
  @Override
  public String toString() {
    return scheme + "://" + authority;
  }
}
