package app.mien.events;

import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.channels.UnresolvedAddressException;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

/** Describes network failures. The libraries' own messages are empty, or may quote an address. */
final class NetworkErrorTranslator {
  private NetworkErrorTranslator() {}

  static IOException translate(Exception failure) {
    String message = "the connection broke";
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      message =
          switch (cause) {
            case UnknownHostException _, UnresolvedAddressException _ -> "its name is not known";
            case SocketTimeoutException _, TimeoutException _ -> "it does not answer";
            case SSLException _ -> "TLS failed; check its port and its certificate";
            case ConnectException _ -> "it cannot be reached";
            default -> message;
          };
    }
    return new IOException(message, failure);
  }
}
