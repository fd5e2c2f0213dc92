package app.mien.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import app.mien.GalleryFixtures;
import app.mien.JvmProcessBuilder;
import app.mien.Mien;
import app.mien.gallery.Person;
import app.mien.launch.Main;
import app.mien.live.Event;
import app.mien.live.Receivers;
import app.mien.live.Source;
import app.mien.live.SyntheticVideo;
import app.mien.live.WatchEvent;
import app.mien.media.VideoInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Timeout(90)
class HomeAssistantTest {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  @TempDir Path directory;
  private final List<String> errors = new CopyOnWriteArrayList<>();
  private MosquittoBroker broker;
  private Mien mien;
  private Source door;

  @BeforeEach
  void open() throws Exception {
    broker = new MosquittoBroker(directory);
    mien = GalleryFixtures.ofSamples(directory.resolve("home"));
    mien.rename("A", "Zoë #1/+");
    Path video =
        new SyntheticVideo()
            .createTalkingFace(1, "unseen/A/2.png")
            .write(directory.resolve("door.mp4"));
    door =
        Source.of(
            mien.live()
                .addSource(
                    "Front/#", VideoInput.parse(video.toString()), OptionalInt.empty(), false));
  }

  @AfterEach
  void close() {
    if (broker != null) {
      mien.close();
      broker.close();
    }
  }

  private Receivers createReceivers(String prefix) {
    return new Receivers(
        List.of(), List.of(broker.getUrl(MosquittoBroker.ENCODED_PASSWORD, "")), prefix);
  }

  private EventPublisher startPublisher() {
    return new EventPublisher(mien.live(), createReceivers("homeassistant"), errors::add);
  }

  private WatchEvent createEvent(WatchEvent.Kind kind, boolean verified) {
    Person person = mien.people().getFirst();
    boolean hasFace = kind != WatchEvent.Kind.CAMERA_CONNECTED;
    var face = new Event(Event.Kind.ARRIVED, 1, Optional.of(person.name()), 0, 0.9, verified);
    return new WatchEvent(
        kind,
        door,
        Instant.now(),
        0,
        Optional.of(face).filter(_ -> hasFace),
        Optional.of(person).filter(_ -> hasFace));
  }

  /** Each entity's state by its name, derived from the retained messages as Home Assistant does. */
  private Map<String, String> readEntities() throws InterruptedException {
    Map<String, String> retained = broker.readRetainedMessages();
    var states = new TreeMap<String, String>();
    var uniqueIds = new HashSet<String>();
    retained.forEach((topic, payload) -> {
      if (topic.startsWith("homeassistant/")) {
        assertThat(topic).matches("homeassistant/(binary_)?sensor/[\\w-]+/[\\w-]+/config");
        JsonNode config = JsonMapper.shared().readTree(payload);
        assertThat(uniqueIds.add(config.get("unique_id").asString())).isTrue();
        assertThat(config.at("/device/identifiers/0").isString()).isTrue();
        boolean isAvailable =
            config
                .get("availability")
                .valueStream()
                .allMatch(each -> "online".equals(retained.get(each.get("topic").asString())));
        String state = retained.getOrDefault(config.get("state_topic").asString(), "");
        states.put(
            config.get("name").asString(),
            !isAvailable
                ? "unavailable"
                : config.has("value_template")
                    ? JsonMapper.shared().readTree(state).path("state").asString("")
                    : state);
      }
    });
    return states;
  }

  private void awaitState(String entity, String expected) {
    await()
        .atMost(TIMEOUT)
        .untilAsserted(() -> assertThat(readEntities()).containsEntry(entity, expected));
  }

  private void assertNoTraceOfTheFirstPerson() throws InterruptedException {
    assertThat(broker.readRetainedMessages().toString())
        .doesNotContain("Zoë", "person/1/", "person_1/")
        .contains("person_2/");
  }

  @Test
  void nothingIsRetainedUnlessDiscoveryIsAskedFor() throws Exception {
    try (var publisher = new EventPublisher(mien.live(), createReceivers(""), errors::add)) {
      publisher.accept(createEvent(WatchEvent.Kind.ARRIVED, true));
    }
    assertThat(broker.readRetainedMessages()).isEmpty();
    assertThat(errors).isEmpty();
  }

  @Test
  void aPersonIsPresentOnlyWhileVerifiedAndInView() throws Exception {
    try (var publisher = startPublisher()) {
      awaitState("B", "OFF");
      assertThat(readEntities())
          .hasSize(7)
          .containsEntry("Front/#", "unavailable")
          .containsEntry("Front/# camera", "offline");
      publisher.accept(createEvent(WatchEvent.Kind.CAMERA_CONNECTED, false));
      publisher.accept(createEvent(WatchEvent.Kind.ARRIVED, false));
      awaitState("Front/#", "ON");
      assertThat(readEntities())
          .containsEntry("Zoë #1/+", "OFF")
          .containsEntry("Front/# last person", "");
      publisher.accept(createEvent(WatchEvent.Kind.VERIFIED, true));
      awaitState("Zoë #1/+", "ON");
      publisher.accept(createEvent(WatchEvent.Kind.LEFT, true));
      awaitState("Zoë #1/+", "OFF");
      assertThat(readEntities())
          .containsEntry("Front/#", "OFF")
          .containsEntry("Front/# last person", "Zoë #1/+");
    }
    assertThat(readEntities().values()).containsOnly("unavailable");
    assertThat(errors).isEmpty();
  }

  @Test
  void aRunningPublisherClearsWhomAnotherConnectionErases() {
    try (var publisher = startPublisher();
        Mien other = Mien.open(directory.resolve("home"))) {
      publisher.accept(createEvent(WatchEvent.Kind.ARRIVED, true));
      awaitState("Zoë #1/+", "ON");
      // Not Mien.forget, which clears the topics itself.
      other.gallery().people().remove(other.people().getFirst());
      await().atMost(TIMEOUT).untilAsserted(this::assertNoTraceOfTheFirstPerson);
    }
  }

  @Test
  void forgettingClearsTheTopicsWhileNothingIsWatching() throws Exception {
    try (var publisher = startPublisher()) {
      publisher.accept(createEvent(WatchEvent.Kind.ARRIVED, true));
      awaitState("Zoë #1/+", "ON");
    }
    mien.forget("Zoë #1/+");
    assertNoTraceOfTheFirstPerson();
  }

  @Test
  void whatAnUnreachableBrokerKeptIsReportedAndClearedAtTheNextStart() throws Exception {
    try (var _ = startPublisher()) {
      awaitState("Zoë #1/+", "OFF");
    }
    broker.close();
    assertThatThrownBy(() -> mien.forget("Zoë #1/+"))
        .hasMessageContaining("retained topics remain")
        .hasMessageNotContaining("secret");
    assertThat(mien.people()).hasSize(3);
    broker.start();
    startPublisher().close();
    assertNoTraceOfTheFirstPerson();
  }

  @Test
  void aBrokerThatLostItsMessagesGetsThemAgainAndEndingDiscoveryClearsThem() throws Exception {
    EventPublisher.saveReceivers(mien.live(), createReceivers("homeassistant"));
    try (var _ = startPublisher()) {
      awaitState("B", "OFF");
      broker.close();
      broker.deleteRetainedMessages();
      broker.start();
      awaitState("B", "OFF");
    }
    EventPublisher.saveReceivers(mien.live(), Receivers.NONE);
    assertThat(broker.readRetainedMessages()).isEmpty();
    assertThat(mien.live().getRetainedTopics().findAll()).isEmpty();
  }

  @Test
  void theServiceReachesHostsWithAnUnderscoreAndItsDeathPublishesTheLastWill() throws Exception {
    Path hosts = Files.writeString(directory.resolve("hosts"), "127.0.0.1 my_host\n");
    try (var webhook = new FakeWebhookServer()) {
      EventPublisher.saveReceivers(
          mien.live(),
          new Receivers(
              List.of(webhook.getUrl("", "/").replace("127.0.0.1", "my_host")),
              List.of(
                  broker
                      .getUrl(MosquittoBroker.ENCODED_PASSWORD, "")
                      .replace("127.0.0.1", "my_host")),
              "homeassistant"));
      mien.recogniser();
      ProcessBuilder command =
          JvmProcessBuilder.create(
              Main.class, "--home", directory.resolve("home"), "watch", "--unattended");
      command.command().add(1, "-Djdk.net.hosts.file=" + hosts);
      Path output = directory.resolve("output.txt");
      Process service = command.redirectErrorStream(true).redirectOutput(output.toFile()).start();
      try {
        assertThat(webhook.posts.take().body()).contains("camera_connected");
        awaitState("Front/# last person", "Zoë #1/+");
      } finally {
        service.destroyForcibly().waitFor();
      }
      awaitState("B", "unavailable");
      assertThat(output).content(UTF_8).doesNotContain("Zo");
    }
  }
}
