package app.mien.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import app.mien.LocalServerSupport;
import com.hivemq.client.mqtt.MqttClient;
import com.hivemq.client.mqtt.MqttGlobalPublishFilter;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt3.Mqtt3BlockingClient;
import com.hivemq.client.mqtt.mqtt3.message.publish.Mqtt3Publish;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** Mosquitto on loopback, with the user "a". A test that needs it is skipped if it is missing. */
final class MosquittoBroker implements AutoCloseable {
  static final String ENCODED_PASSWORD = "secret%401";
  private static final String PASSWORD = "secret@1";

  final int port = LocalServerSupport.findFreePort();
  private final Path directory;
  private Process process;

  MosquittoBroker(Path directory) throws IOException, InterruptedException {
    this.directory = directory;
    Path passwords = directory.resolve("passwords");
    String tool = LocalServerSupport.findProgram("mosquitto_passwd");
    new ProcessBuilder(tool, "-c", "-b", passwords.toString(), "a", PASSWORD).start().waitFor();
    Files.writeString(
        directory.resolve("mosquitto.conf"),
        """
        listener %d 127.0.0.1
        password_file %s
        log_dest none
        persistence true
        persistence_location %s/
        user %s
        """
            .formatted(port, passwords, directory, System.getProperty("user.name")));
    start();
  }

  void start() throws IOException {
    process =
        new ProcessBuilder(
                LocalServerSupport.findProgram("mosquitto"), "-c", directory + "/mosquitto.conf")
            .start();
    await()
        .ignoreExceptions()
        .untilAsserted(() -> new Socket(LocalServerSupport.ADDRESS, port).close());
  }

  void deleteRetainedMessages() throws IOException {
    Files.deleteIfExists(directory.resolve("mosquitto.db"));
  }

  String getUrl(String password, String path) {
    return "mqtt://a:" + password + "@127.0.0.1:" + port + path;
  }

  Mqtt3BlockingClient createClient(String identifier) {
    return MqttClient.builder()
        .useMqttVersion3()
        .identifier(identifier)
        .serverHost(LocalServerSupport.ADDRESS)
        .serverPort(port)
        .simpleAuth()
        .username("a")
        .password(PASSWORD.getBytes(UTF_8))
        .applySimpleAuth()
        .buildBlocking();
  }

  /** What a new subscriber is given, by topic. */
  Map<String, String> readRetainedMessages() throws InterruptedException {
    Mqtt3BlockingClient client = createClient("retained");
    var messages = new TreeMap<String, String>();
    try (var publishes = client.publishes(MqttGlobalPublishFilter.ALL)) {
      var _ = client.connect();
      var _ = client.subscribeWith().topicFilter("#").qos(MqttQos.AT_MOST_ONCE).send();
      // The broker sends the retained messages before this one.
      client.publishWith().topic("end").send();
      for (Mqtt3Publish message = publishes.receive();
          !message.getTopic().toString().equals("end");
          message = publishes.receive()) {
        if (message.isRetain()) {
          messages.put(
              message.getTopic().toString(), new String(message.getPayloadAsBytes(), UTF_8));
        }
      }
    }
    client.disconnect();
    return messages;
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
