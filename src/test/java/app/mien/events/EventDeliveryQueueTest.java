package app.mien.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.error.MienException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class EventDeliveryQueueTest {
  private final List<String> messages = new CopyOnWriteArrayList<>();
  private final FakeWebhookServer webhook = new FakeWebhookServer();

  @AfterEach
  void stopWebhook() {
    webhook.close();
  }

  static String createJson(int track) {
    return "{\"event\":\"arrived\",\"track\":%d,\"name\":\"Zoë \\\"A\\\"\",\"seconds\":1.2}"
        .formatted(track);
  }

  private EventDeliveryQueue startWebhookQueue() {
    return EventDeliveryQueue.start(
        new WebhookEventSink(webhook.getUrl("a:secret+%40@", "/secret")), messages::add);
  }

  @Test
  void aWebhookThatFailsGetsTheSameEventAgainAndThenTheRestInOrder() throws Exception {
    webhook.answers.addAll(List.of(503, 429));
    try (EventDeliveryQueue delivery = startWebhookQueue()) {
      delivery.offer(createJson(1));
      delivery.offer(createJson(2));
      for (int track : new int[] {1, 1, 1, 2}) {
        assertThat(webhook.posts.take())
            .isEqualTo(
                new FakeWebhookServer.RecordedRequest(
                    "/secret", "application/json", "a:secret+@", createJson(track)));
      }
    }
    assertThat(messages).hasSize(3).noneMatch(message -> message.contains("secret"));
    assertThat(messages.getLast()).endsWith("again. Dropped so far: 0.");
  }

  @ParameterizedTest
  @ValueSource(ints = {307, 404})
  void aRefusedEventIsDroppedAndNoRedirectIsFollowed(int status) {
    webhook.answers.add(status);
    try (EventDeliveryQueue delivery = startWebhookQueue()) {
      delivery.offer(createJson(1));
      delivery.offer(createJson(2));
    }
    assertThat(webhook.posts)
        .map(FakeWebhookServer.RecordedRequest::body)
        .containsExactly(createJson(1), createJson(2));
    assertThat(messages.getFirst()).contains("it answered " + status);
    assertThat(messages.getLast()).startsWith("Events dropped").endsWith(": 1.");
  }

  @Test
  void aDeadWebhooksEventsAreCountedAsDropped() {
    webhook.close();
    try (EventDeliveryQueue delivery = startWebhookQueue()) {
      IntStream.range(0, 3).forEach(track -> delivery.offer(createJson(track)));
    }
    assertThat(messages.getFirst()).contains("it cannot be reached");
    assertThat(messages.getLast()).endsWith(": 3.");
  }

  @Test
  void aBlockedReceiverDoesNotBlockTheCallerAndLosesTheOldestEvents() throws Exception {
    var entered = new Semaphore(0);
    var blocker = new Semaphore(0);
    var received = new CopyOnWriteArrayList<String>();
    var receiver =
        new EventSink() {
          @Override
          public String getLabel() {
            return "the receiver";
          }

          @Override
          public void send(String json) throws IOException, InterruptedException {
            entered.release();
            blocker.acquire();
            received.add(json);
          }

          @Override
          public void close() {}
        };
    try (EventDeliveryQueue delivery = EventDeliveryQueue.start(receiver, messages::add)) {
      delivery.offer(createJson(0));
      entered.acquire();
      IntStream.rangeClosed(1, 1005).forEach(track -> delivery.offer(createJson(track)));
      assertThat(messages).singleElement().asString().contains("the oldest are dropped");
      blocker.release(2000);
    }
    assertThat(received)
        .hasSize(1001)
        .startsWith(createJson(0), createJson(6))
        .endsWith(createJson(1005));
    assertThat(messages.getLast()).endsWith(": 5.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "secret",
        "ftp://a:secret@127.0.0.1",
        "X://a:secret x@127.0.0.1",
        "X://a:1/secret@127.0.0.1",
        "X://a:secret@127.0.0.1:99999",
        "X://a:secret@127.0.0.1/#"
      })
  void aWrongAddressIsRefusedWithoutBeingQuoted(String url) {
    assertThatThrownBy(() -> new WebhookEventSink(url.replace("X", "http")))
        .isInstanceOf(MienException.class)
        .hasMessageNotContaining("secret");
    assertThatThrownBy(() -> new MqttEventSink(url.replace("X", "mqtt")))
        .isInstanceOf(MienException.class)
        .hasMessageNotContaining("secret");
  }
}
