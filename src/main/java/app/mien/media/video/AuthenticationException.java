package app.mien.media.video;

import app.mien.error.MienException;

/** A server refused the credentials. The connection must not be retried. */
final class AuthenticationException extends MienException {
  private static final long serialVersionUID = 1L;

  AuthenticationException(String message, Throwable cause) {
    super(message, cause);
  }
}
