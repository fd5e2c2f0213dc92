package app.mien.server;

import java.util.Map;

/** Ends a request with an error reply. */
final class ApiException extends RuntimeException {
  /** The protocol's code for everything that has none of its own. */
  static final int NO_CODE = 0;

  private static final long serialVersionUID = 1L;

  private final int status;
  private final int code;

  ApiException(int status, int code, String message) {
    super(message, null, false, false);
    this.status = status;
    this.code = code;
  }

  int getStatus() {
    return status;
  }

  Map<String, Object> toBody() {
    return Map.of("message", String.valueOf(getMessage()), "code", code);
  }
}
