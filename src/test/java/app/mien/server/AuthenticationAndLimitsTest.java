package app.mien.server;

import static app.mien.server.TestServer.FORM;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AuthenticationAndLimitsTest {
  private static final AdmissionController.Limits LIMITS =
      new AdmissionController.Limits(2, 4_000_000, Duration.ofMillis(200), Duration.ofSeconds(60));
  private static final String LAST_REQUEST =
      "GET /health HTTP/1.1\nHost: localhost\nConnection: close\n\n";

  private TestServer server;

  @BeforeEach
  void start(@TempDir Path home) {
    server = new TestServer(home, LIMITS);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  /** Sends an upload's headers, and holds its body back. */
  private Socket sendUploadHeaders(long length) throws IOException {
    return beginRequest(FORM, "Expect: 100-continue\nContent-Length: " + length);
  }

  private Socket beginRequest(String type, String headers) throws IOException {
    return connect(
        """
        POST %s/recognize HTTP/1.1
        Host: localhost
        x-api-key: %s
        Content-Type: %s
        %s

        """
            .formatted(Routes.BASE, TestServer.KEY, type, headers));
  }

  private Socket connect(String firstLines) throws IOException {
    var socket = new Socket(InetAddress.getLoopbackAddress(), server.getPort());
    socket.setSoTimeout(60_000);
    write(socket, firstLines);
    return socket;
  }

  private static void write(Socket socket, String lines) throws IOException {
    socket.getOutputStream().write(lines.replace("\n", "\r\n").getBytes(UTF_8));
  }

  /** Everything that the server sends until it disconnects. */
  private static String readResponses(Socket socket) throws IOException {
    return new String(socket.getInputStream().readAllBytes(), UTF_8);
  }

  private static String readStatusLine(Socket socket) throws IOException {
    return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
  }

  @Test
  void everythingButHealthNeedsTheKey() {
    server.add("A", "enrol/A/1");
    var deleteAll = server.createKeylessRequest(Routes.BASE + "/subjects").DELETE();
    assertThat(server.send(deleteAll).getError()).isEqualTo("400/20");
    assertThat(server.send(deleteAll.header("x-api-key", "test")).getError()).isEqualTo("404/10");
    assertThat(server.listSubjects()).containsExactly("A");
    assertThat(server.send(server.createKeylessRequest("/health")).expectSuccess())
        .hasToString("{\"status\":\"OK\"}");
  }

  @Test
  void aBrowsersPreflightPasses() {
    var preflight =
        server
            .createKeylessRequest(Routes.BASE + "/recognize")
            .header("Origin", "http://localhost:3000")
            .header("Access-Control-Request-Method", "POST")
            .method("OPTIONS", BodyPublishers.noBody());
    assertThat(server.send(preflight).status()).isEqualTo(200);
  }

  @Test
  void aBodyOverTheLimitIsRefusedBeforeItIsSent() throws IOException {
    try (Socket upload = sendUploadHeaders(AdmissionController.MAX_BODY_BYTES + 1)) {
      assertThat(readStatusLine(upload)).contains("413");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {FORM, "application/json"})
  void aStreamedBodyIsRefusedWhenItPassesTheLimit(String type) throws IOException {
    byte[] form = TestServer.createForm(new byte[AdmissionController.MAX_BODY_BYTES + 20_000_000]);
    try (Socket upload = beginRequest(type, "Transfer-Encoding: chunked")) {
      int firstPart = AdmissionController.MAX_BODY_BYTES + 1;
      write(upload, "%x\n".formatted(form.length));
      upload.getOutputStream().write(form, 0, firstPart);
      assertThat(readStatusLine(upload)).contains("413");

      upload.getOutputStream().write(form, firstPart, form.length - firstPart);
      write(upload, "\n0\n\n" + LAST_REQUEST);
      assertThat(readResponses(upload)).contains("HTTP/1.1 200");
    }
  }

  @Test
  void aClientThatSendsEverythingFirstStillReadsTheRefusal() throws IOException {
    byte[] body = new byte[AdmissionController.MAX_BODY_BYTES + 1];
    try (Socket upload = beginRequest(FORM, "Content-Length: " + body.length)) {
      upload.getOutputStream().write(body);
      assertThat(readStatusLine(upload)).contains("413");
    }
  }

  @Test
  void aFullServerRefusesAtOnceAndStaysHealthy() throws IOException {
    try (Socket first = sendUploadHeaders(100);
        Socket second = sendUploadHeaders(100)) {
      assertThat(readStatusLine(first)).contains("100");
      assertThat(readStatusLine(second)).contains("100");
      assertThat(server.get("/subjects").getError()).isEqualTo("503/0");
      assertThat(server.send(server.createKeylessRequest("/health")).status()).isEqualTo(200);
    }
  }

  @Test
  void stalledUploadHoldsOnlyTheMemoryThatArrived() throws IOException {
    try (Socket stalled = beginRequest(FORM, "Expect: 100-continue\nTransfer-Encoding: chunked")) {
      assertThat(readStatusLine(stalled)).contains("100");

      assertThat(server.upload("/recognize", new byte[10_000_000]).getError()).isEqualTo("400/21");
    }
  }

  @Test
  void largeUploadIsRefusedWhileMemoryIsExhaustedButSmallRequestIsServed() throws IOException {
    byte[] form = TestServer.createForm(new byte[30_000_000]);
    try (Socket stalled = sendUploadHeaders(form.length)) {
      // Far more than the sockets' buffers hold, so the server has read most of it.
      stalled.getOutputStream().write(form, 0, form.length - 100);

      assertThat(server.upload("/recognize", new byte[2_000_000]).getError()).isEqualTo("503/0");
      await().untilAsserted(() -> assertThat(server.add("A", "enrol/A/1")).isNotBlank());
    }
    await()
        .untilAsserted(() ->
            assertThat(server.upload("/recognize", new byte[2_000_000]).getError())
                .isEqualTo("400/21"));
  }

  @Test
  void stalledBodyTimesOutAndIsDisconnected(@TempDir Path home) throws IOException {
    server.close();
    server =
        new TestServer(
            home, new AdmissionController.Limits(1, 1, Duration.ZERO, Duration.ofMillis(300)));
    try (Socket stalled = beginRequest(FORM, "Transfer-Encoding: chunked")) {
      assertThat(readResponses(stalled)).startsWith("HTTP/1.1 408");
    }
    assertThat(server.listSubjects()).isEmpty();
  }

  @Test
  void requestThatGetsNoWorkerInTimeIsRefusedAndNeverRun() throws InterruptedException {
    int coreCount = Runtime.getRuntime().availableProcessors();
    var admission =
        new AdmissionController(
            new AdmissionController.Limits(coreCount + 1, 1, Duration.ofMillis(50), Duration.ZERO));
    var started = new CountDownLatch(coreCount);
    var release = new CompletableFuture<Boolean>();
    try (var clients = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int core = 0; core < coreCount; core++) {
        var _ =
            clients.submit(() ->
                admission
                    .admit()
                    .runOnWorker(() -> {
                      started.countDown();
                      return release.join();
                    }));
      }
      started.await();
      try {
        assertThatThrownBy(() -> admission.admit().runOnWorker(() -> "ran"))
            .isInstanceOfSatisfying(
                ApiException.class, e -> assertThat(e.getStatus()).isEqualTo(503));
      } finally {
        release.complete(true);
      }
    }
  }

  @Test
  void aLargeUploadIsNeverWrittenToATemporaryFile() throws IOException {
    // Far more than the sockets' buffers hold, so the server has read most of it.
    byte[] form = TestServer.createForm(new byte[30_000_000]);
    List<Path> before = listTemporaryUploads();
    try (Socket upload = sendUploadHeaders(form.length)) {
      upload.getOutputStream().write(form, 0, form.length - 100);
      assertThat(listTemporaryUploads()).isSubsetOf(before);
    }
  }

  private static List<Path> listTemporaryUploads() throws IOException {
    try (Stream<Path> files = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
      return files.filter(file -> file.getFileName().toString().startsWith("MultiPart")).toList();
    }
  }

  @Test
  void malformedBodiesAreTheClientsFault() {
    for (String type : List.of(FORM, "multipart/form-data", "application/json", "image/png")) {
      var request =
          server
              .request("/recognize")
              .header("Content-Type", type)
              .POST(BodyPublishers.ofString("{"));
      assertThat(server.send(request).getError()).as(type).startsWith("400/");
    }
    assertThat(server.delete("/subjects/%00").getError()).startsWith("400/");
    assertThat(server.log).isEmpty();
  }

  @Test
  void theConnectionServesTheNextRequestAfterAMalformedForm() throws IOException {
    try (Socket client = beginRequest(FORM, "Content-Length: 1")) {
      write(client, "{");
      write(client, LAST_REQUEST);
      assertThat(readResponses(client)).containsSubsequence("HTTP/1.1 400", "HTTP/1.1 200");
    }
  }

  @Test
  void aClientIsToldThatAMalformedUrlEndsTheConnection() throws IOException {
    try (Socket client = connect("GET /%00 HTTP/1.1\nHost: localhost\n\n")) {
      assertThat(readResponses(client)).startsWith("HTTP/1.1 400").contains("Connection: close");
    }
  }

  @Test
  void aContentTypeWithoutABodyIsPassedOver() {
    var list = server.request("/faces").header("Content-Type", FORM);
    assertThat(server.send(list).expectSuccess().get("total_elements").asInt()).isZero();
  }

  @Test
  void aFailureOfTheGalleryIsOneLineForBothSides() {
    server.mien.close();
    assertThat(server.get("/subjects").getError()).isEqualTo("500/0");
    assertThat(server.log).singleElement().asString().startsWith("The gallery").hasLineCount(1);
  }
}
