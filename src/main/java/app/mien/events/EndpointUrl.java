package app.mien.events;

import app.mien.error.MienException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A receiver's URL. Its password is secret, and so is its path, which is often a token. */
final class EndpointUrl {
  private static final int MAX_PORT = 65_535;

  /** {@link URI} parses no authority whose host has an underscore, as Docker's names do. */
  private static final Pattern AUTHORITY =
      Pattern.compile(
          "(?:(?<credentials>[^@]*)@)?(?<host>[\\w.-]+|\\[[\\w:.%]+])(?::(?<port>\\d{1,5}))?");

  /** A user's name and password, which may be empty. */
  record Credentials(String user, String password) {}

  private final URI uri;
  private final String scheme;
  private final String host;
  private final int port;
  private final @Nullable String rawCredentials;

  /**
   * @param plainScheme the scheme without TLS
   * @param usage a sentence that shows the right form, since {@code text} must not be quoted
   */
  EndpointUrl(String text, String plainScheme, String usage) {
    var invalid =
        new MienException(usage + " In a password, write / ? # and @ as %2F %3F %23 and %40.");
    try {
      uri = new URI(text.strip());
    } catch (URISyntaxException e) {
      throw invalid;
    }
    scheme = String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT);
    Matcher authority = AUTHORITY.matcher(Objects.requireNonNullElse(uri.getRawAuthority(), ""));
    if (!scheme.matches(plainScheme + "s?")
        || !authority.matches()
        || uri.getRawFragment() != null
        || hasUnescapedPassword()) {
      throw invalid;
    }
    host = authority.group("host");
    port = authority.group("port") == null ? -1 : Integer.parseInt(authority.group("port"));
    rawCredentials = authority.group("credentials");
    if (port > MAX_PORT) {
      throw invalid;
    }
  }

  /** With an unescaped slash in a password, the user's name would be parsed as the host. */
  private boolean hasUnescapedPassword() {
    return uri.toString().matches("\\w+://[^/?@]*:[^/?@]*[/?].*@.*");
  }

  URI getUri() {
    return uri;
  }

  String getHost() {
    return host;
  }

  int getPort(int defaultPort) {
    return port < 0 ? defaultPort : port;
  }

  boolean isSecure() {
    return scheme.endsWith("s");
  }

  Optional<Credentials> getCredentials() {
    return Optional.ofNullable(rawCredentials)
        .map(text -> text.split(":", 2))
        .map(parts -> new Credentials(decode(parts[0]), parts.length > 1 ? decode(parts[1]) : ""));
  }

  private static String decode(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
  }

  /** The scheme, host and port. */
  @Override
  public String toString() {
    return scheme + "://" + host + (port < 0 ? "" : ":" + port);
  }
}
