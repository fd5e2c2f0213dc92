package app.mien.server;

import app.mien.error.Messages;
import io.javalin.config.JavalinConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;

/**
 * Turns every failure into the protocol's {@code {message, code}}.
 *
 * @param log receives the messages of internal errors
 */
record ExceptionMapper(Consumer<String> log) {
  void install(JavalinConfig config) {
    config.routes.exception(Exception.class, this::reply);
    config.routes.exception(HttpResponseException.class, this::reply);
    config.router.javaLangErrorHandler(this::replyToError);
    config.jetty.modifyServer(server -> server.setErrorHandler(ExceptionMapper::replyToBadHttp));
  }

  private void reply(Exception failure, Context context) {
    ApiException exception = translate(failure, context);
    if (exception.getStatus() == HttpStatus.SERVICE_UNAVAILABLE_503) {
      context.header("Retry-After", "1");
    }
    JsonCodec.reply(context, exception.getStatus(), exception.toBody());
  }

  private ApiException translate(Exception failure, Context context) {
    return switch (failure) {
      case ApiException exception -> exception;

      case HttpResponseException e ->
          new ApiException(
              e.getStatus(),
              ApiException.NO_CODE,
              "There is no route " + context.method() + " " + context.path() + ".");
      case HttpException e ->
          new ApiException(e.getCode(), ApiException.NO_CODE, "The request is malformed.");
      default -> reportInternalError(failure);
    };
  }

  private ApiException reportInternalError(Throwable failure) {
    String message = Messages.describe(failure);
    log.accept(message);
    return ErrorCode.FAILED.createException(message);
  }

  private void replyToError(HttpServletResponse response, Error error) {
    response.setContentType(ContentType.JSON);
    try {
      response.getOutputStream().write(JsonCodec.toBytes(reportInternalError(error).toBody()));
    } catch (IOException e) {
      // The client has disconnected.
    }
  }

  /** For requests that Jetty rejects before Javalin sees them. */
  private static boolean replyToBadHttp(Request request, Response response, Callback done) {
    String reason = String.valueOf(request.getAttribute(ErrorHandler.ERROR_MESSAGE));
    var exception = new ApiException(response.getStatus(), ApiException.NO_CODE, reason);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, ContentType.JSON);
    // After a bad request line Jetty disconnects unannounced, which loses the client's next
    // request.
    response.getHeaders().put(HttpFields.CONNECTION_CLOSE);
    response.write(true, ByteBuffer.wrap(JsonCodec.toBytes(exception.toBody())), done);
    return true;
  }
}
