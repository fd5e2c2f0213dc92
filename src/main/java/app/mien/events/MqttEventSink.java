package app.mien.events;

import app.mien.error.MienException;
import java.io.IOException;
import java.net.URI;

/** Publishes events on one topic, not retained. */
final class MqttEventSink implements EventSink {
  private static final String DEFAULT_TOPIC = "mien/events";

  private final MqttConnection connection;
  private final String topic;

  MqttEventSink(String url) {
    connection = new MqttConnection(url, null);
    URI uri = connection.getAddress().getUri();
    String path = uri.getPath();
    topic = path == null || path.length() <= 1 ? DEFAULT_TOPIC : path.substring(1);
    if (uri.getRawQuery() != null || !topic.matches("[^+#\\p{Cntrl}]{1,1000}")) {
      throw new MienException("A topic has up to 1,000 characters, and no +, # or ?.");
    }
  }

  @Override
  public String getLabel() {
    return connection.getAddress().toString();
  }

  @Override
  public void connect() throws IOException, InterruptedException {
    connection.connect();
  }

  @Override
  public void send(String json) throws IOException, InterruptedException {
    connection.connect();
    connection.publish(topic, json, false);
  }

  @Override
  public void close() {
    connection.close();
  }
}
