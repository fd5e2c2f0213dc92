package app.mien.media.video;

import static app.mien.media.video.FakeStreams.assertNextFrameShowsFace;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import app.mien.JvmProcessBuilder;
import app.mien.error.MienException;
import app.mien.media.Frame;
import app.mien.media.FrameSource;
import app.mien.media.ImageFixtures;
import app.mien.media.SourceStatus;
import app.mien.media.VideoInput;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class HttpStreamTest {
  private final LoopbackServer.Handler camera = FakeStreams.createMjpeg(FakeStreams.STANDARD_PART);
  private final BlockingQueue<SourceStatus> statuses = new LinkedBlockingQueue<>();

  @Test
  void reconnectsAfterAServerRestartAndKeepsTimeIncreasing() throws Exception {
    var first = new LoopbackServer(camera);
    try (FrameSource source =
        FrameSource.open(first.createInput("http://HOST/camera"), statuses::add)) {
      assertThat(statuses.take().connected()).isTrue();
      double before = assertNextFrameShowsFace(source);
      first.close();
      assertThat(statuses.take().message()).startsWith("Lost http://127.0.0.1:");
      try (var _ = new LoopbackServer(new ServerSocket(), first.getPort(), camera)) {
        await().until(() -> assertNextFrameShowsFace(source) > before + 0.2);
      }
    }
  }

  @Test
  void waitsForAnAbsentServerOnlyOnRequest() throws Exception {
    var absent = new LoopbackServer(camera);
    absent.close();
    VideoInput input = absent.createInput("http://HOST/camera");
    assertThatThrownBy(() -> FrameSource.open(input)).hasMessageContaining("cannot be reached");
    try (FrameSource source = FrameSource.openWaiting(input, statuses::add)) {
      assertThat(statuses.take().connected()).isFalse();
      try (var _ = new LoopbackServer(new ServerSocket(), absent.getPort(), camera)) {
        assertNextFrameShowsFace(source);
      }
    }
  }

  @Test
  void closeEndsABlockedReadAndTheConnection() throws Exception {
    try (var server = new LoopbackServer(camera)) {
      FrameSource source = FrameSource.open(server.createInput("http://HOST/"), statuses::add);
      Thread reader =
          Thread.ofPlatform()
              .start(() -> {
                for (Frame frame; (frame = source.next()) != null; ) {
                  frame.close();
                }
              });
      await().until(() -> reader.getState() == Thread.State.WAITING);
      source.close();
      reader.join();
      await().atMost(Duration.ofSeconds(4)).until(server.openConnections::isEmpty);
      assertThat(statuses).singleElement().matches(SourceStatus::connected);
    }
  }

  @Test
  void sendsThePercentDecodedPasswordAndAPathWithAnAtSign() throws Exception {
    String credentials = "Basic " + Base64.getEncoder().encodeToString("a:p@ss/1".getBytes(UTF_8));
    LoopbackServer.Handler refusal =
        FakeStreams.createRefusal("401 No", "WWW-Authenticate: Basic realm=\"a\"\r\n");
    try (var server =
            new LoopbackServer((request, client) ->
                (request.contains(credentials) ? camera : refusal).respond(request, client));
        FrameSource source =
            FrameSource.open(server.createInput("http://a:p@ss%2F1@HOST/cam@2?x=a@b"))) {
      assertNextFrameShowsFace(source);
      assertThat(server.requests).allMatch(request -> request.startsWith("GET /cam@2?x=a@b "));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Content-Type: image/jpeg|Content-Length: LENGTH||JPEG|--next|",
        "--next|Content-Type: image/jpeg; charset=UTF-8|Content-Length: LENGTH||JPEG|",
        "|--next|X-Timestamp: 1|content-type: image/jpeg||JPEG",
        "--next||JPEG|"
      })
  void readsMultipartVariantsThatCamerasSend(String template) throws Exception {
    String part =
        template
            .replace("|", "\r\n")
            .replace("LENGTH", "" + FakeStreams.JPEG.length())
            .replace("JPEG", FakeStreams.JPEG);
    try (var server = new LoopbackServer(FakeStreams.createMjpeg(part));
        FrameSource source =
            new StreamConnector(server.createInput("http://HOST/"))
                .connect(new CancellationToken())) {
      assertNextFrameShowsFace(source);
      assertNextFrameShowsFace(source);
    }
  }

  @Test
  void aRecordingOnAServerEnds() throws Exception {
    try (var server =
            new LoopbackServer(
                createFileHandler(
                    new String(ImageFixtures.readFixture("wide-pixels.mkv"), ISO_8859_1)));
        FrameSource source = FrameSource.open(server.createInput("http://HOST/recording"))) {
      assertNextFrameShowsFace(source);
      assertThat(source.next()).isNull();
    }
  }

  static Stream<Arguments> listFailures() {
    return Stream.of(
        Arguments.of(FakeStreams.createRefusal("404 No", ""), "no stream at that path"),
        Arguments.of(FakeStreams.createRefusal("503 No", ""), "reports an error"),
        Arguments.of(
            FakeStreams.createRefusal("302 Moved", "Location: /other\r\n"), "points elsewhere"),
        Arguments.of(createFileHandler("<html>Camera</html>"), "not a video stream"),
        Arguments.of(
            createFileHandler(
                "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n/a.ts\n#EXT-X-ENDLIST\n"),
            "not a video stream"));
  }

  @ParameterizedTest
  @MethodSource("listFailures")
  void namesTheCauseWithoutSecretsAndRequestsNoOtherPath(
      LoopbackServer.Handler handler, String cause) throws Exception {
    try (var server = new LoopbackServer(handler)) {
      assertThatThrownBy(() ->
              FrameSource.open(server.createInput("http://a:secret@HOST/secret.m3u8?token=secret")))
          .isInstanceOf(MienException.class)
          .hasMessageContaining(cause)
          .hasMessageNotContaining("secret");
      assertThat(server.requests).singleElement().asString().startsWith("GET /secret.m3u8");
    }
  }

  @Test
  void ignoresTheProxyEnvironmentVariable() throws Exception {
    try (var proxy = new LoopbackServer(camera);
        var server = new LoopbackServer(camera)) {
      ProcessBuilder child =
          JvmProcessBuilder.create(OpenerMain.class, server.createInput("http://HOST/").url());
      child.environment().keySet().removeIf(name -> name.equalsIgnoreCase("no_proxy"));
      child.environment().put("http_proxy", "http://127.0.0.1:" + proxy.getPort());
      assertThat(child.start().waitFor()).isZero();
      assertThat(server.requests).hasSize(1);
      assertThat(proxy.requests).isEmpty();
    }
  }

  private static LoopbackServer.Handler createFileHandler(String body) {
    return (_, client) -> {
      LoopbackServer.write(
          client, "HTTP/1.1 200 OK\r\nContent-Length: " + body.length() + "\r\n\r\n" + body);
      client.close();
    };
  }

  static final class OpenerMain {
    public static void main(String[] args) {
      FrameSource.open(VideoInput.parse(args[0])).close();
    }
  }
}
