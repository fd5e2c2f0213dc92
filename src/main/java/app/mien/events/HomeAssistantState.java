package app.mien.events;

import app.mien.gallery.NamedSource;
import app.mien.gallery.Person;
import app.mien.live.Source;
import app.mien.live.WatchEvent;
import app.mien.report.JsonLine;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JsonGenerator;

/**
 * The retained messages that describe each door and person to Home Assistant. It is thread-safe.
 */
final class HomeAssistantState {
  static final String ONLINE = "online";
  static final String OFFLINE = "offline";

  /** In place of a person's id, for a topic that names whoever was seen last. */
  static final long ANY_PERSON = -1;

  /** A retained payload, and the id of the person whom it describes, or 0. */
  record Message(String payload, long personId) {}

  private record TrackKey(long sourceId, int track) {}

  private final String discoveryPrefix;
  private final String nodeId;
  private final String baseTopic;
  private final Map<TrackKey, WatchEvent> present = new HashMap<>();
  private final Map<Long, Boolean> connectionBySource = new HashMap<>();

  // The latest verified event.
  private final Map<Long, WatchEvent> latestBySource = new HashMap<>();
  private final Map<Long, WatchEvent> latestByPerson = new HashMap<>();

  HomeAssistantState(String discoveryPrefix, String galleryId) {
    this.discoveryPrefix = discoveryPrefix;
    nodeId = "mien_" + galleryId;
    baseTopic = "mien/" + galleryId;
  }

  String getStatusTopic() {
    return baseTopic + "/status";
  }

  synchronized void update(WatchEvent event) {
    long sourceId = event.source().id();
    if (event.face().isEmpty()) {
      connectionBySource.put(sourceId, event.kind() == WatchEvent.Kind.CAMERA_CONNECTED);
      return;
    }
    var key = new TrackKey(sourceId, event.face().get().track());
    if (event.kind() == WatchEvent.Kind.LEFT) {
      present.remove(key);
    } else {
      present.put(key, event);
    }
    findVerifiedPersonId(event)
        .ifPresent(personId -> {
          latestBySource.put(sourceId, event);
          latestByPerson.put(personId, event);
        });
  }

  /** A face that may be a photo makes nobody present. */
  private static Optional<Long> findVerifiedPersonId(WatchEvent event) {
    return event.person().filter(_ -> event.face().orElseThrow().verified()).map(Person::id);
  }

  /** By topic, in an order that puts each state before the configuration that refers to it. */
  synchronized SequencedMap<String, Message> createMessages(
      List<NamedSource> sources, List<Person> people) {
    var messages = new LinkedHashMap<String, Message>();
    Map<Long, Person> peopleById =
        people.stream().collect(Collectors.toMap(Person::id, person -> person));
    sources.forEach(source -> addDoor(messages, source.id(), source.name(), peopleById));
    if (sources.isEmpty() || connectionBySource.containsKey(0L)) {
      addDoor(messages, 0, "Camera", peopleById);
    }
    Set<Long> presentIds =
        present.values().stream()
            .flatMap(event -> findVerifiedPersonId(event).stream())
            .collect(Collectors.toSet());
    people.forEach(person -> addPerson(messages, person, presentIds.contains(person.id())));
    return messages;
  }

  private void addDoor(
      Map<String, Message> messages, long id, String name, Map<Long, Person> peopleById) {
    String topic = baseTopic + "/door/" + id;
    String cameraTopic = topic + "/camera";
    List<WatchEvent> faces =
        present.values().stream().filter(event -> event.source().id() == id).toList();
    Optional<Person> lastPerson =
        Optional.ofNullable(latestBySource.get(id))
            .flatMap(HomeAssistantState::findVerifiedPersonId)
            .map(peopleById::get);
    messages.put(
        cameraTopic, new Message(connectionBySource.getOrDefault(id, false) ? ONLINE : OFFLINE, 0));
    messages.put(
        topic + "/state",
        createMessage(
            0,
            json ->
                json.writeStringProperty("state", faces.isEmpty() ? "OFF" : "ON")
                    .writeNumberProperty("faces", faces.size())
                    .writeNumberProperty(
                        "unknown",
                        faces.stream().filter(event -> event.person().isEmpty()).count())));
    messages.put(
        topic + "/last_person",
        createMessage(
            ANY_PERSON,
            json ->
                json.writeStringProperty("state", lastPerson.map(Person::name).orElse(null))
                    .writeStringProperty(
                        "member_id", lastPerson.map(Person::memberId).orElse(null))));
    String objectId = "door_" + id;
    addEntity(
        messages,
        "binary_sensor",
        objectId + "_camera",
        name + " camera",
        0,
        List.of(),
        json ->
            json.writeStringProperty("device_class", "connectivity")
                .writeStringProperty("state_topic", cameraTopic)
                .writeStringProperty("payload_on", ONLINE)
                .writeStringProperty("payload_off", OFFLINE));
    addEntity(
        messages,
        "binary_sensor",
        objectId,
        name,
        0,
        List.of(cameraTopic),
        json ->
            writeJsonState(
                json.writeStringProperty("device_class", "occupancy"), topic + "/state"));
    addEntity(
        messages,
        "sensor",
        objectId + "_last_person",
        name + " last person",
        0,
        List.of(),
        json -> writeJsonState(json, topic + "/last_person"));
  }

  private void addPerson(Map<String, Message> messages, Person person, boolean isPresent) {
    String topic = baseTopic + "/person/" + person.id() + "/state";
    Optional<WatchEvent> latest = Optional.ofNullable(latestByPerson.get(person.id()));
    messages.put(
        topic,
        createMessage(
            person.id(),
            json ->
                json.writeStringProperty("state", isPresent ? "ON" : "OFF")
                    .writeStringProperty("member_id", person.memberId())
                    .writeStringProperty(
                        "source",
                        latest
                            .map(WatchEvent::source)
                            .filter(Source::isNamed)
                            .map(Source::name)
                            .orElse(null))
                    .writeStringProperty(
                        "last_seen",
                        latest
                            .map(WatchEvent::time)
                            .map(EventFormatter::formatTimestamp)
                            .orElse(null))));
    addEntity(
        messages,
        "binary_sensor",
        "person_" + person.id(),
        person.name(),
        person.id(),
        List.of(),
        json -> writeJsonState(json.writeStringProperty("device_class", "occupancy"), topic));
  }

  private static void writeJsonState(JsonGenerator json, String topic) {
    json.writeStringProperty("state_topic", topic)
        .writeStringProperty("value_template", "{{ value_json.state }}")
        .writeStringProperty("json_attributes_topic", topic);
  }

  /** The entity is available while Mien is, and each of {@code availabilityTopics} says so. */
  private void addEntity(
      Map<String, Message> messages,
      String component,
      String objectId,
      String name,
      long personId,
      List<String> availabilityTopics,
      Consumer<JsonGenerator> properties) {
    messages.put(
        String.join("/", discoveryPrefix, component, nodeId, objectId, "config"),
        createMessage(
            personId,
            json -> {
              json.writeStringProperty("name", name)
                  .writeStringProperty("unique_id", nodeId + "_" + objectId);
              properties.accept(json);
              json.writeStringProperty("availability_mode", "all")
                  .writeArrayPropertyStart("availability");
              Stream.concat(Stream.of(getStatusTopic()), availabilityTopics.stream())
                  .forEach(topic ->
                      json.writeStartObject().writeStringProperty("topic", topic).writeEndObject());
              json.writeEndArray()
                  .writeObjectPropertyStart("device")
                  .writeStringProperty("name", "Mien")
                  .writeArrayPropertyStart("identifiers")
                  .writeString(nodeId)
                  .writeEndArray()
                  .writeEndObject()
                  .writeObjectPropertyStart("origin")
                  .writeStringProperty("name", "Mien")
                  .writeEndObject();
            }));
  }

  private static Message createMessage(long personId, Consumer<JsonGenerator> properties) {
    return new Message(JsonLine.of(properties), personId);
  }
}
