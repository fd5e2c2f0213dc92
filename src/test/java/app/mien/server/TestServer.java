package app.mien.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import app.mien.Mien;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A server on loopback with an empty gallery, and a client of it. */
final class TestServer implements AutoCloseable {
  static final String KEY = "test-key";
  static final String FORM = "multipart/form-data; boundary=edge";

  final Mien mien;
  final List<String> log = new CopyOnWriteArrayList<>();
  private final Server server;
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Response(int status, byte[] body) {
    JsonNode toJson() {
      return JsonMapper.shared().readTree(body);
    }

    JsonNode expectSuccess() {
      assertThat(status).as(new String(body, UTF_8)).isBetween(200, 201);
      return toJson();
    }

    /** The status and the protocol's code, such as "400/28". */
    String getError() {
      assertThat(toJson().path("message").asString()).isNotBlank().doesNotContain("Exception");
      return status + "/" + toJson().get("code");
    }
  }

  TestServer(Path home) {
    this(home, AdmissionController.Limits.DEFAULT);
  }

  TestServer(Path home, AdmissionController.Limits limits) {
    mien = Mien.open(home);
    server =
        Server.start(
            new Routes(mien, KEY, new AdmissionController(limits)),
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            log::add);
  }

  int getPort() {
    return server.getPort();
  }

  HttpRequest.Builder createKeylessRequest(String path) {
    return HttpRequest.newBuilder(URI.create("http://localhost:" + getPort() + path));
  }

  HttpRequest.Builder request(String route) {
    return createKeylessRequest(Routes.BASE + route).header("x-api-key", KEY);
  }

  Response send(HttpRequest.Builder request) {
    var response = client.sendAsync(request.build(), BodyHandlers.ofByteArray()).join();
    return new Response(response.statusCode(), response.body());
  }

  Response get(String route) {
    return send(request(route));
  }

  Response delete(String route) {
    return send(request(route).DELETE());
  }

  Response sendJson(String method, String route, Object body) {
    return send(
        request(route)
            .header("Content-Type", "application/json")
            .method(method, BodyPublishers.ofString(JsonMapper.shared().writeValueAsString(body))));
  }

  Response upload(String route, byte[] file) {
    return send(
        request(route)
            .header("Content-Type", FORM)
            .POST(BodyPublishers.ofByteArray(createForm(file))));
  }

  /** Adds a sample photo, and returns its id. */
  String add(String subject, String photo) {
    return upload("/faces?subject=" + encode(subject), readSample(photo))
        .expectSuccess()
        .get("image_id")
        .asString();
  }

  List<String> listSubjects() {
    return get("/subjects")
        .expectSuccess()
        .get("subjects")
        .valueStream()
        .map(JsonNode::asString)
        .toList();
  }

  static byte[] createForm(byte[] file) {
    var form = new ByteArrayOutputStream();
    form.writeBytes(
        "--edge\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a\"\r\n\r\n"
            .getBytes(UTF_8));
    form.writeBytes(file);
    form.writeBytes("\r\n--edge--\r\n".getBytes(UTF_8));
    return form.toByteArray();
  }

  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  static byte[] readSample(String photo) {
    try {
      return Files.readAllBytes(Path.of("sample-faces", photo + ".png"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    client.close();
    server.close();
    mien.close();
  }
}
