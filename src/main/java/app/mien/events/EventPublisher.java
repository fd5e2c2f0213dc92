package app.mien.events;

import app.mien.error.MienException;
import app.mien.gallery.Person;
import app.mien.gallery.RetainedTopicRepository.RetainedTopic;
import app.mien.live.LiveService;
import app.mien.live.Receivers;
import app.mien.live.WatchEvent;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sends events to webhooks, brokers and Home Assistant. It is thread-safe, and never blocks. */
public final class EventPublisher implements Consumer<WatchEvent>, AutoCloseable {
  private final List<EventDeliveryQueue> queues;
  private final List<HomeAssistantPublisher> homeAssistants;

  /**
   * Connects to each broker in the background.
   *
   * @param messages notified when a receiver fails or recovers, and of events that are dropped
   */
  public EventPublisher(LiveService live, Receivers receivers, Consumer<String> messages) {
    queues =
        createSinks(receivers).stream()
            .map(sink -> EventDeliveryQueue.start(sink, messages))
            .toList();
    homeAssistants =
        getDiscoveryBrokers(receivers).stream()
            .map(broker ->
                new HomeAssistantPublisher(live, broker, receivers.discoveryPrefix(), messages))
            .toList();
  }

  private static List<EventSink> createSinks(Receivers receivers) {
    return Stream.<EventSink>concat(
            receivers.webhooks().stream().map(WebhookEventSink::new),
            receivers.brokers().stream().map(MqttEventSink::new))
        .toList();
  }

  /** One URL for each broker, although several topics may be given for it. */
  private static Collection<String> getDiscoveryBrokers(Receivers receivers) {
    return receivers.brokers().stream()
        .filter(_ -> !receivers.discoveryPrefix().isEmpty())
        .collect(
            Collectors.toMap(
                url -> MqttConnection.parseUrl(url).toString(), url -> url, (first, _) -> first))
        .values();
  }

  /** Throws a {@code MienException} that quotes no URL if one is malformed. It contacts nothing. */
  public static Receivers validate(Receivers receivers) {
    createSinks(receivers);
    return receivers;
  }

  /**
   * Stores where the window, the kiosk and the service send events. A broker at which discovery
   * ends has all of Mien's retained topics cleared.
   */
  public static void saveReceivers(LiveService live, Receivers receivers) {
    var abandoned = new HashSet<RetainedTopic>();
    getDiscoveryBrokers(live.getSettings().getReceivers())
        .forEach(broker -> abandoned.addAll(HomeAssistantPublisher.findTopics(live, broker)));
    getDiscoveryBrokers(validate(receivers))
        .forEach(
            broker -> HomeAssistantPublisher.findTopics(live, broker).forEach(abandoned::remove));
    live.getSettings().setReceivers(receivers);
    clearTopics(live, List.copyOf(abandoned), "The settings were saved");
  }

  /** Clears the retained topics of everyone who has been forgotten or archived, at every broker. */
  public static void clearErasedPeople(LiveService live) {
    List<RetainedTopic> topics = live.getRetainedTopics().findAll();
    if (!topics.isEmpty()) {
      Set<Long> enrolledIds =
          live.getEnrolledPeople().stream().map(Person::id).collect(Collectors.toSet());
      clearTopics(
          live,
          topics.stream()
              .filter(topic -> topic.personId() != 0 && !enrolledIds.contains(topic.personId()))
              .toList(),
          "The gallery's data was erased");
    }
  }

  private static void clearTopics(LiveService live, List<RetainedTopic> topics, String outcome) {
    List<String> failures = HomeAssistantPublisher.clearTopics(live, topics);
    if (!failures.isEmpty()) {
      throw new MienException(
          "%s, but retained topics remain at %s. Mien clears outdated ones when it next connects there."
              .formatted(outcome, String.join(", ", failures)));
    }
  }

  @Override
  public void accept(WatchEvent event) {
    homeAssistants.forEach(publisher -> publisher.accept(event));
    if (event.isPublished() && !queues.isEmpty()) {
      String json = EventFormatter.toJson(event);
      queues.forEach(queue -> queue.offer(json));
    }
  }

  /** Whether every receiver has confirmed every event. */
  public boolean hasDeliveredAll() {
    return queues.stream().allMatch(queue -> queue.countUndelivered() == 0);
  }

  /** Makes a last attempt for the waiting events. Close it after the sessions. */
  @Override
  public void close() {
    queues.forEach(EventDeliveryQueue::finish);
    homeAssistants.forEach(HomeAssistantPublisher::close);
    queues.forEach(EventDeliveryQueue::close);
  }
}
