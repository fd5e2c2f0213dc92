package app.mien.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A webhook on loopback that keeps what it is sent. */
public final class FakeWebhookServer implements AutoCloseable {
  /** One request. */
  public record RecordedRequest(String path, String type, String login, String body) {}

  public final BlockingQueue<RecordedRequest> posts = new LinkedBlockingQueue<>();

  /** The next statuses to answer with. After them it is 204. */
  final Queue<Integer> answers = new ConcurrentLinkedQueue<>();

  private final HttpServer server;

  public FakeWebhookServer() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::answer);
    server.start();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String login = exchange.getRequestHeaders().getFirst("Authorization");
      posts.add(
          new RecordedRequest(
              exchange.getRequestURI().getPath(),
              exchange.getRequestHeaders().getFirst("Content-Type"),
              login == null
                  ? ""
                  : new String(Base64.getDecoder().decode(login.substring(6)), UTF_8),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
      exchange.getResponseHeaders().set("Location", "/elsewhere");
      exchange.sendResponseHeaders(Objects.requireNonNullElse(answers.poll(), 204), -1);
    }
  }

  public String getUrl(String login, String path) {
    return "http://" + login + "127.0.0.1:" + server.getAddress().getPort() + path;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
