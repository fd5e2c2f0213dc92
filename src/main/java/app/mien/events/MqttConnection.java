package app.mien.events;

import com.hivemq.client.mqtt.MqttClient;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt3.Mqtt3AsyncClient;
import com.hivemq.client.mqtt.mqtt3.Mqtt3ClientBuilder;
import com.hivemq.client.mqtt.mqtt3.exceptions.Mqtt3ConnAckException;
import com.hivemq.client.mqtt.mqtt3.message.publish.Mqtt3Publish;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A connection by MQTT 3.1.1, which every broker supports. It publishes at least once. */
final class MqttConnection implements AutoCloseable {
  private static final Duration DISCONNECT_TIMEOUT = Duration.ofSeconds(1);

  /** A broker publishes the last will after 1.5 times this without a packet. */
  private static final int KEEP_ALIVE_SECONDS = 20;

  private final EndpointUrl address;
  private final @Nullable Mqtt3Publish lastWill;
  private @Nullable Mqtt3AsyncClient client;

  MqttConnection(String url, @Nullable Mqtt3Publish lastWill) {
    address = parseUrl(url);
    this.lastWill = lastWill;
  }

  static EndpointUrl parseUrl(String url) {
    return new EndpointUrl(
        url,
        "mqtt",
        "A broker's address looks like mqtt://USER:PASSWORD@HOST:PORT/TOPIC, with mqtt or mqtts.");
  }

  /** An empty retained {@code payload} clears the topic. */
  static Mqtt3Publish createMessage(String topic, String payload, boolean retained) {
    return Mqtt3Publish.builder()
        .topic(topic)
        .qos(MqttQos.AT_LEAST_ONCE)
        .retain(retained)
        .payload(payload.getBytes(StandardCharsets.UTF_8))
        .build();
  }

  EndpointUrl getAddress() {
    return address;
  }

  /** Connects unless it is connected, and returns whether the connection is new. */
  boolean connect() throws IOException, InterruptedException {
    if (client != null && client.getState().isConnected()) {
      return false;
    }
    client = createClient();
    awaitReply(client.connectWith().keepAlive(KEEP_ALIVE_SECONDS).willPublish(lastWill).send());
    return true;
  }

  /** Returns when the broker has confirmed the message. Call {@link #connect} first. */
  void publish(String topic, String payload, boolean retained)
      throws IOException, InterruptedException {
    awaitReply(Objects.requireNonNull(client).publish(createMessage(topic, payload, retained)));
  }

  private Mqtt3AsyncClient createClient() {
    Mqtt3ClientBuilder builder =
        MqttClient.builder()
            .useMqttVersion3()
            // A broker disconnects a client when another uses its identifier.
            .identifier("mien" + UUID.randomUUID().toString().substring(0, 8))
            .serverHost(address.getHost())
            .serverPort(
                address.getPort(
                    address.isSecure()
                        ? MqttClient.DEFAULT_SERVER_PORT_SSL
                        : MqttClient.DEFAULT_SERVER_PORT));
    Mqtt3ClientBuilder secured = address.isSecure() ? builder.sslWithDefaultConfig() : builder;
    return address
        .getCredentials()
        .<Mqtt3ClientBuilder>map(credentials ->
            secured
                .simpleAuth()
                .username(credentials.user())
                .password(credentials.password().getBytes(StandardCharsets.UTF_8))
                .applySimpleAuth())
        .orElse(secured)
        .buildAsync();
  }

  private void awaitReply(Future<?> reply) throws IOException, InterruptedException {
    try {
      reply.get(EventSink.SEND_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      close();
      throw e.getCause() instanceof Mqtt3ConnAckException
          ? new IOException("it refused the connection; check the user name and password", e)
          : NetworkErrorTranslator.translate(e);
    }
  }

  @Override
  public void close() {
    if (client != null) {
      // It fails only if there is no connection to end.
      client
          .disconnect()
          .orTimeout(DISCONNECT_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
          .exceptionally(_ -> null)
          .join();
      client = null;
    }
  }
}
