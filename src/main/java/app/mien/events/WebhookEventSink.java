package app.mien.events;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Set;

/**
 * Posts events over HTTP. It uses no proxy and follows no redirect, which could lead anywhere.
 * {@code java.net.http} is not used, because it refuses a host with an underscore.
 */
final class WebhookEventSink implements EventSink {
  /** Request Timeout, Too Early and Too Many Requests. */
  private static final Set<Integer> RETRYABLE_STATUSES = Set.of(408, 425, 429);

  private final EndpointUrl address;

  WebhookEventSink(String url) {
    address =
        new EndpointUrl(
            url, "http", "A webhook's address looks like https://USER:PASSWORD@HOST/PATH.");
  }

  @Override
  public String getLabel() {
    return address.toString();
  }

  @Override
  public void send(String json) throws IOException {
    int status;
    try {
      status = post(json.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw NetworkErrorTranslator.translate(e);
    }
    if (status < 200 || status >= 500 || RETRYABLE_STATUSES.contains(status)) {
      throw new IOException("it answered " + status);
    }
    if (status >= 300) {
      throw new NonRetryableException(
          "it answered " + status + (status < 400 ? "; give the final address" : ""));
    }
  }

  private int post(byte[] body) throws IOException {
    var connection =
        (HttpURLConnection)
            URI.create(address.getUri().toASCIIString()).toURL().openConnection(Proxy.NO_PROXY);
    try {
      connection.setInstanceFollowRedirects(false);
      connection.setConnectTimeout((int) SEND_TIMEOUT.toMillis());
      connection.setReadTimeout((int) SEND_TIMEOUT.toMillis());
      connection.setRequestProperty("Content-Type", "application/json");
      connection.setRequestProperty("User-Agent", "Mien");
      address
          .getCredentials()
          .map(credentials ->
              (credentials.user() + ":" + credentials.password()).getBytes(StandardCharsets.UTF_8))
          .map(Base64.getEncoder()::encodeToString)
          .ifPresent(encoded -> connection.setRequestProperty("Authorization", "Basic " + encoded));
      connection.setDoOutput(true);
      connection.getOutputStream().write(body);
      return connection.getResponseCode();
    } finally {
      // The response's body is not needed, and may never end.
      connection.disconnect();
    }
  }

  @Override
  public void close() {}
}
