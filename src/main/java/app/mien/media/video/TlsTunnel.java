package app.mien.media.video;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/**
 * A loopback port that forwards to one TLS server. FFmpeg connects through it because its own TLS
 * has no trust store, cannot pin a certificate, and reports every failure as an I/O error.
 */
final class TlsTunnel implements AutoCloseable {
  /** Opens a verified connection to the server. */
  interface SocketOpener {
    Socket open() throws IOException;
  }

  private final ServerSocket listener;

  /** Connects at once, so that a verification failure is thrown to the caller. */
  TlsTunnel(SocketOpener opener) throws IOException {
    Socket firstConnection = opener.open();
    listener = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"));
    Thread.ofVirtual().start(() -> acceptClients(firstConnection, opener));
  }

  String getAuthority() {
    return "127.0.0.1:" + listener.getLocalPort();
  }

  /** HTTP reconnects to answer an authentication challenge, and to seek. */
  private void acceptClients(Socket firstConnection, SocketOpener opener) {
    try (firstConnection) {
      Socket firstClient = listener.accept();
      Thread first = Thread.ofVirtual().start(() -> relay(firstClient, () -> firstConnection));
      try {
        while (!listener.isClosed()) {
          Socket client = listener.accept();
          Thread.ofVirtual().start(() -> relay(client, opener));
        }
      } finally {
        first.join();
      }
    } catch (IOException | InterruptedException _) {
      // The tunnel was closed.
    }
  }

  /** Ends when the client disconnects, after its last request has been forwarded. */
  private static void relay(Socket client, SocketOpener opener) {
    try (client;
        Socket server = opener.open()) {
      server.setSoTimeout(0);
      Thread.ofVirtual().start(() -> forwardResponses(server, client));
      client.getInputStream().transferTo(server.getOutputStream());
    } catch (IOException _) {
      // FFmpeg sees the closed socket, and reports the failure.
    }
  }

  private static void forwardResponses(Socket server, Socket client) {
    try {
      try {
        server.getInputStream().transferTo(client.getOutputStream());
      } finally {
        client.shutdownOutput();
      }
    } catch (IOException _) {
      // FFmpeg sees the end of the stream, and reports the failure.
    }
  }

  @Override
  public void close() {
    try {
      listener.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
