package app.mien.events;

import java.io.IOException;
import java.time.Duration;

/** Where events go. Creating one contacts nothing. */
interface EventSink extends AutoCloseable {
  /** How long a receiver has to accept a connection, and then to confirm an event. */
  Duration SEND_TIMEOUT = Duration.ofSeconds(10);

  /** The receiver got the event and refused it, so a retry cannot succeed. */
  final class NonRetryableException extends IOException {
    private static final long serialVersionUID = 1L;

    NonRetryableException(String message) {
      super(message);
    }
  }

  /** A name that is safe to show: it holds no password or token. */
  String getLabel();

  /** Connects before the first event, if the protocol has connections. */
  default void connect() throws IOException, InterruptedException {}

  /**
   * Returns when the receiver has confirmed the event.
   *
   * @throws IOException whose message gives the cause, and is safe to show
   */
  void send(String json) throws IOException, InterruptedException;

  @Override
  void close();
}
