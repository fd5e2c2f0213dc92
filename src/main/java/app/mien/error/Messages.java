package app.mien.error;

import java.util.concurrent.CompletionException;
import java.util.regex.Pattern;

/** Turns exceptions into messages, and removes secrets from any text that leaves the process. */
public final class Messages {
  /** Help and error texts show this form of an address. */
  private static final String PLACEHOLDER = "USER:PASSWORD@";

  /**
   * A URL, even after {@code Path} has changed its slashes. Its path and query may be secret too.
   */
  private static final Pattern URL =
      Pattern.compile(
          "(?i)(\\b(?:rtsps?|rtmps?|https?|mqtts?):[/\\\\]{1,2})(?:\\S*@)?([\\w.-]*(?:\\[[\\w:.%]+])?(?::\\d+(?![^\\s/\\\\?#.,:;'\")]))?)\\S*?(?=[.,:;'\")]*(?:\\s|$))");

  /**
   * Credentials with no scheme before them. A single letter before the colon is a Windows drive.
   */
  private static final Pattern CREDENTIALS =
      Pattern.compile("(?<![\\w.-])[\\w.-]{2,64}:\\S{1,256}@(?=[\\w\\[])");

  private static final Pattern SECRET_PARAMETER =
      Pattern.compile("(?i)((?:password|passwd|pass|pwd|token|secret)=)[^\\s'\"]+");

  private Messages() {}

  /** The message for the user, redacted, and without a stack trace. */
  public static String describe(Throwable failure) {
    return switch (failure) {
      case CompletionException wrapper when wrapper.getCause() != null ->
          describe(wrapper.getCause());
      case MienException known -> redact(known.getMessage());
      case OutOfMemoryError _ ->
          "Mien ran out of memory. Close other programs, or give it less at once.";
      default -> redact("Mien failed: " + failure);
    };
  }

  /** {@code text} with each address reduced to its scheme, host and port. */
  public static String redact(String text) {
    String result =
        URL.matcher(text).replaceAll(url -> url.group().contains(PLACEHOLDER) ? "$0" : "$1$2");
    result =
        CREDENTIALS
            .matcher(result)
            .replaceAll(match -> match.group().contains(PLACEHOLDER) ? "$0" : "***@");
    return SECRET_PARAMETER.matcher(result).replaceAll("$1***");
  }

  /**
   * Whether a command-line argument is an address, or holds something that {@link #redact} removes.
   */
  public static boolean isSensitive(String argument) {
    String compact = argument.replaceAll("\\s", "");
    return URL.matcher(compact).find() || !redact(compact).equals(compact);
  }
}
