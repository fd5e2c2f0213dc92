package app.mien.events;

import app.mien.error.MienException;
import app.mien.gallery.RetainedTopicRepository.RetainedTopic;
import app.mien.live.LiveService;
import app.mien.live.WatchEvent;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Keeps one broker's retained messages equal to a {@link HomeAssistantState}, on its own thread.
 */
final class HomeAssistantPublisher implements AutoCloseable {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(500);
  private static final Duration RETRY_DELAY = Duration.ofSeconds(3);

  private final LiveService live;
  private final String brokerUrl;
  private final HomeAssistantState state;
  private final MqttConnection connection;
  private final Consumer<String> messages;
  private final Semaphore wakeUps = new Semaphore(0);
  private final Thread thread =
      Thread.ofPlatform().name("home assistant").daemon().unstarted(this::run);
  private volatile boolean closing;

  // Only the publisher's thread uses these.
  private final Map<String, HomeAssistantState.Message> published = new HashMap<>();
  private long changeCounter;
  private String lastError = "";

  HomeAssistantPublisher(
      LiveService live, String brokerUrl, String discoveryPrefix, Consumer<String> messages) {
    this.live = live;
    this.brokerUrl = brokerUrl;
    this.messages = messages;
    state = new HomeAssistantState(discoveryPrefix, live.getSettings().getOrCreateId());
    connection =
        new MqttConnection(
            brokerUrl,
            MqttConnection.createMessage(state.getStatusTopic(), HomeAssistantState.OFFLINE, true));
    thread.start();
  }

  void accept(WatchEvent event) {
    state.update(event);
    wakeUps.release();
  }

  private void run() {
    try (connection) {
      boolean isLastPass;
      do {
        isLastPass = closing;
        boolean hasEvents = wakeUps.drainPermits() > 0;
        Duration delay =
            synchronise(hasEvents || isLastPass, isLastPass) ? POLL_INTERVAL : RETRY_DELAY;
        if (!closing && wakeUps.tryAcquire(delay.toMillis(), TimeUnit.MILLISECONDS)) {
          wakeUps.release();
        }
      } while (!isLastPass);
    } catch (InterruptedException e) {
      // close() has timed out.
    }
  }

  /** Returns false after a failure, which it reports once. */
  private boolean synchronise(boolean hasEvents, boolean isLastPass) throws InterruptedException {
    try {
      boolean isNewConnection = connection.connect();
      if (isNewConnection) {
        // A broker that has restarted may have lost every retained message.
        published.replaceAll(
            (_, message) -> new HomeAssistantState.Message("", message.personId()));
      }
      long current = live.getChangeCounter();
      if (isNewConnection || hasEvents || current != changeCounter || !lastError.isEmpty()) {
        changeCounter = current;
        publishChanges(isLastPass ? HomeAssistantState.OFFLINE : HomeAssistantState.ONLINE);
      }
      lastError = "";
      return true;
    } catch (IOException | MienException e) {
      String error =
          "Cannot update Home Assistant at " + connection.getAddress() + ": " + e.getMessage();
      if (!error.equals(lastError)) {
        lastError = error;
        messages.accept(error);
      }
      return false;
    }
  }

  private void publishChanges(String status) throws IOException, InterruptedException {
    SequencedMap<String, HomeAssistantState.Message> current =
        state.createMessages(live.getSources(), live.getEnrolledPeople());
    current.putLast(state.getStatusTopic(), new HomeAssistantState.Message(status, 0));
    // Topics are recorded before they are published, so that a crash leaves none unaccounted for.
    Set<RetainedTopic> currentRows =
        current.entrySet().stream()
            .map(entry -> new RetainedTopic(brokerUrl, entry.getKey(), entry.getValue().personId()))
            .collect(Collectors.toSet());
    Set<RetainedTopic> storedRows = Set.copyOf(findTopics(live, brokerUrl));
    live.getRetainedTopics()
        .putAll(currentRows.stream().filter(row -> !storedRows.contains(row)).toList());
    List<RetainedTopic> staleRows =
        storedRows.stream().filter(row -> !currentRows.contains(row)).toList();
    var staleTopics = new TreeSet<>(published.keySet());
    staleRows.forEach(row -> staleTopics.add(row.topic()));
    staleTopics.removeAll(current.keySet());
    for (String topic : staleTopics) {
      connection.publish(topic, "", true);
      published.remove(topic);
    }
    live.getRetainedTopics().removeAll(staleRows);
    for (Map.Entry<String, HomeAssistantState.Message> entry : current.entrySet()) {
      if (!entry.getValue().equals(published.get(entry.getKey()))) {
        connection.publish(entry.getKey(), entry.getValue().payload(), true);
        published.put(entry.getKey(), entry.getValue());
      }
    }
  }

  /** The rows of the broker at this host and port, whichever password they were stored with. */
  static List<RetainedTopic> findTopics(LiveService live, String brokerUrl) {
    String address = MqttConnection.parseUrl(brokerUrl).toString();
    return groupByBroker(live.getRetainedTopics().findAll()).entrySet().stream()
        .filter(entry -> MqttConnection.parseUrl(entry.getKey()).toString().equals(address))
        .flatMap(entry -> entry.getValue().stream())
        .toList();
  }

  private static Map<String, List<RetainedTopic>> groupByBroker(List<RetainedTopic> topics) {
    return topics.stream().collect(Collectors.groupingBy(RetainedTopic::broker));
  }

  /** Clears topics over new connections, and returns a description of each broker that failed. */
  static List<String> clearTopics(LiveService live, List<RetainedTopic> topics) {
    var failures = new ArrayList<String>();
    groupByBroker(topics)
        .forEach((broker, rows) -> {
          try (var connection = new MqttConnection(broker, null)) {
            connection.connect();
            for (RetainedTopic row : rows) {
              connection.publish(row.topic(), "", true);
            }
            live.getRetainedTopics().removeAll(rows);
          } catch (IOException e) {
            failures.add(MqttConnection.parseUrl(broker) + " (" + e.getMessage() + ")");
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        });
    return failures;
  }

  /** Publishes the last state, and that Mien is offline. */
  @Override
  public void close() {
    closing = true;
    wakeUps.release();
    try {
      thread.join(EventSink.SEND_TIMEOUT);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    thread.interrupt();
  }
}
