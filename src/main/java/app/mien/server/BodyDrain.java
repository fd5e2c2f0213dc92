package app.mien.server;

import java.util.function.BooleanSupplier;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Discards the rest of a refused request's body, with no thread and no memory. Jetty would
 * disconnect instead, and a client that is still sending would see a broken pipe and not the
 * reason.
 */
final class BodyDrain extends Handler.Wrapper {
  @Override
  public boolean handle(Request request, Response response, Callback done) throws Exception {
    BooleanSupplier shouldDrain = () -> response.getStatus() != HttpStatus.REQUEST_TIMEOUT_408;
    var keptOpen =
        new Request.Wrapper(request) {
          @Override
          public boolean consumeAvailable() {
            return shouldDrain.getAsBoolean();
          }
        };
    return super.handle(
        keptOpen,
        response,
        Callback.from(
            () -> {
              if (shouldDrain.getAsBoolean()) {
                Content.Source.consumeAll(request, done);
              } else {
                done.succeeded();
              }
            },
            done::failed));
  }
}
