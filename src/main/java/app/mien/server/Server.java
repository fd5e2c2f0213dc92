package app.mien.server;

import app.mien.Mien;
import app.mien.error.MienException;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.util.JavalinException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.function.Consumer;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.handler.GracefulHandler;

/** A running server. It stops when it is closed, or when the process is told to end. */
public final class Server implements AutoCloseable {
  /** How long the requests under way may take to finish when the server stops. */
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(10);

  private final Javalin javalin;

  private Server(Javalin javalin) {
    this.javalin = javalin;
  }

  /**
   * Starts to listen.
   *
   * @param address its port may be 0, for any that is free
   * @param log receives internal errors, never a client's errors
   */
  public static Server start(
      Mien mien, InetSocketAddress address, String key, Consumer<String> log) {
    return start(
        new Routes(mien, key, new AdmissionController(AdmissionController.Limits.DEFAULT)),
        address,
        log);
  }

  static Server start(Routes routes, InetSocketAddress address, Consumer<String> log) {
    Javalin javalin =
        Javalin.create(config -> {
          configure(config, routes.getLimits().bodyTimeout());
          new ExceptionMapper(log).install(config);
          routes.addTo(config.routes);
        });
    try {
      return new Server(javalin.start(address.getAddress().getHostAddress(), address.getPort()));
    } catch (JavalinException e) {
      // Javalin's own message blames a busy port for a foreign address too.
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      throw new MienException(
          "Cannot listen on port %d of %s: %s. Choose another with --port or --host."
              .formatted(address.getPort(), address.getHostString(), cause.getMessage()),
          e);
    }
  }

  private static void configure(JavalinConfig config, Duration bodyTimeout) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    config.http.prefer405over404 = true;
    config.http.compressionStrategy = CompressionStrategy.NONE;
    config.jetty.modifyHttpConfiguration(http -> http.setIdleTimeout(bodyTimeout.toMillis()));
    // A subject in a path may hold any character. No path is ever used to find a file.
    config.jetty.modifyHttpConfiguration(http -> http.setUriCompliance(UriCompliance.UNSAFE));
    // Clients that run in a browser need this. A page without the key still gets nothing.
    config.bundledPlugins.enableCors(cors ->
        cors.addRule(rule -> {
          rule.path = Routes.BASE + "/*";
          rule.anyHost();
        }));
    config.jetty.modifyServer(jetty -> {
      jetty.insertHandler(new GracefulHandler());
      jetty.insertHandler(new BodyDrain());
      jetty.setStopTimeout(STOP_TIMEOUT.toMillis());
      jetty.setStopAtShutdown(true);
    });
  }

  public int getPort() {
    return javalin.port();
  }

  /** Waits until the server has stopped. */
  public void join() throws InterruptedException {
    javalin.jettyServer().server().join();
  }

  @Override
  public void close() {
    javalin.stop();
  }
}
