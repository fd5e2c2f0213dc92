package app.mien.media.video;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import app.mien.media.VideoInput;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** A server on a loopback port that passes each HTTP or RTSP request to a handler. */
final class LoopbackServer implements AutoCloseable {
  /** Writes the response to {@code request}, which is the request line and the headers. */
  interface Handler {
    void respond(String request, Socket client) throws Exception;
  }

  final List<String> requests = new CopyOnWriteArrayList<>();
  final List<Socket> openConnections = new CopyOnWriteArrayList<>();
  private final ServerSocket listener;
  private final Thread acceptor;

  LoopbackServer(Handler handler) throws IOException {
    this(new ServerSocket(), 0, handler);
  }

  LoopbackServer(ServerSocket unbound, int port, Handler handler) throws IOException {
    listener = unbound;
    listener.bind(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port));
    acceptor = Thread.ofPlatform().daemon().start(() -> acceptClients(handler));
  }

  int getPort() {
    return listener.getLocalPort();
  }

  /** {@code template} with {@code HOST} replaced by this server's address. */
  VideoInput.Stream createInput(String template) {
    return new VideoInput.Stream(template.replace("HOST", "127.0.0.1:" + getPort()));
  }

  static void write(Socket client, String text) throws IOException {
    client.getOutputStream().write(text.getBytes(ISO_8859_1));
  }

  private void acceptClients(Handler handler) {
    try {
      while (true) {
        Socket client = listener.accept();
        openConnections.add(client);
        Thread.ofPlatform().daemon().start(() -> serve(client, handler));
      }
    } catch (IOException _) {
      // The server was closed.
    }
  }

  private void serve(Socket client, Handler handler) {
    try (client) {
      var reader = new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1));
      for (String request = readRequest(reader);
          !request.isEmpty();
          request = readRequest(reader)) {
        requests.add(request);
        handler.respond(request, client);
      }
    } catch (Exception _) {
      // The client disconnected, or refused the certificate.
    } finally {
      openConnections.remove(client);
    }
  }

  private static String readRequest(BufferedReader reader) {
    return reader.lines().takeWhile(line -> !line.isEmpty()).collect(Collectors.joining("\n"));
  }

  @Override
  public void close() throws IOException, InterruptedException {
    listener.close();
    acceptor.join();
    for (Socket client : openConnections) {
      client.close();
    }
  }
}
