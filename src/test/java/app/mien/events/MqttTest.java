package app.mien.events;

import static app.mien.events.EventDeliveryQueueTest.createJson;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.hivemq.client.mqtt.MqttGlobalPublishFilter;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt3.Mqtt3BlockingClient;
import com.hivemq.client.mqtt.mqtt3.message.publish.Mqtt3Publish;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class MqttTest {
  private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
  @AutoClose private MosquittoBroker broker;

  @BeforeEach
  void startBroker(@TempDir Path directory) throws Exception {
    broker = new MosquittoBroker(directory);
  }

  private EventDeliveryQueue startQueue(String password, String path) {
    return EventDeliveryQueue.start(
        new MqttEventSink(broker.getUrl(password, path)), messages::add);
  }

  /** Subscribes in a session that the broker keeps, even through its restart. */
  private Mqtt3BlockingClient.Mqtt3Publishes subscribe() {
    Mqtt3BlockingClient client = broker.createClient("reader");
    var publishes = client.publishes(MqttGlobalPublishFilter.ALL);
    var _ = client.connectWith().cleanSession(false).send();
    var _ = client.subscribeWith().topicFilter("#").qos(MqttQos.AT_LEAST_ONCE).send();
    return publishes;
  }

  private static String format(Mqtt3Publish message) {
    return message.getTopic() + " " + new String(message.getPayloadAsBytes(), UTF_8);
  }

  @Test
  void publishesOnTheDefaultTopicAndRetainsNothing() throws Exception {
    try (var publishes = subscribe()) {
      try (EventDeliveryQueue queue = startQueue(MosquittoBroker.ENCODED_PASSWORD, "")) {
        queue.offer(createJson(1));
        queue.offer(createJson(2));
      }
      assertThat(format(publishes.receive())).isEqualTo("mien/events " + createJson(1));
      assertThat(format(publishes.receive())).isEqualTo("mien/events " + createJson(2));
    }
    assertThat(messages).isEmpty();
    assertThat(broker.readRetainedMessages()).isEmpty();
  }

  @Test
  void anEventWaitsForTheBrokersRestart() throws Exception {
    try (EventDeliveryQueue queue = startQueue(MosquittoBroker.ENCODED_PASSWORD, "/front/door")) {
      try (var publishes = subscribe()) {
        queue.offer(createJson(1));
        assertThat(format(publishes.receive())).isEqualTo("front/door " + createJson(1));
      }
      broker.close();
      queue.offer(createJson(2));
      assertThat(messages.take()).endsWith("Trying again.");
      broker.start();
      try (var publishes = subscribe()) {
        // The first may come twice.
        while (!format(publishes.receive()).equals("front/door " + createJson(2))) {}
      }
    }
    assertThat(messages).last().asString().endsWith("Dropped so far: 0.");
  }

  @Test
  void aWrongPasswordIsReportedBeforeAnyEventAndIsNotShown() throws Exception {
    try (var _ = startQueue("secret", "")) {
      assertThat(messages.take())
          .contains("check the user name and password")
          .doesNotContain("secret");
    }
  }
}
