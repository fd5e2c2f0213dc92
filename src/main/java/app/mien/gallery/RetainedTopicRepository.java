package app.mien.gallery;

import java.util.List;

/** The MQTT topics on which Mien has left retained messages, so that it can clear them later. */
public final class RetainedTopicRepository {
  /**
   * One topic.
   *
   * @param broker its URL, which may hold a password
   * @param personId whom the message describes; 0 for nobody. It outlives that person's row.
   */
  public record RetainedTopic(String broker, String topic, long personId) {}

  private final Database database;

  RetainedTopicRepository(Database database) {
    this.database = database;
  }

  public List<RetainedTopic> findAll() {
    return database.query(
        "SELECT broker, topic, person FROM retained_topic ORDER BY topic",
        row -> new RetainedTopic(row.getString(1), row.getString(2), row.getLong(3)));
  }

  public void putAll(List<RetainedTopic> topics) {
    if (!topics.isEmpty()) {
      database.write(() -> {
        topics.forEach(each ->
            database.update(
                "REPLACE INTO retained_topic VALUES (?, ?, ?)",
                each.broker,
                each.topic,
                each.personId));
        return topics;
      });
    }
  }

  public void removeAll(List<RetainedTopic> topics) {
    if (!topics.isEmpty()) {
      database.write(() -> {
        topics.forEach(each ->
            database.update(
                "DELETE FROM retained_topic WHERE broker = ? AND topic = ?",
                each.broker,
                each.topic));
        return topics;
      });
    }
  }
}
