package app.mien.media.video;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import app.mien.media.Frame;
import app.mien.media.FrameSource;
import app.mien.media.VideoInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class TlsStreamTest {
  private static final String PASSWORD = "changeit";

  @TempDir static Path directory;
  private static SSLContext serverContext;
  private static Path keyStoreFile;
  private static Path certificateFile;
  private static String fingerprint;

  /** A self-signed certificate that is valid for 127.0.0.1 only. */
  @BeforeAll
  static void createCertificate() throws Exception {
    keyStoreFile = directory.resolve("camera.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    new ProcessBuilder(
            keytool,
            "-genkeypair",
            "-keyalg",
            "EC",
            "-alias",
            "camera",
            "-dname",
            "CN=camera",
            "-ext",
            "san=ip:127.0.0.1",
            "-storepass",
            PASSWORD,
            "-keystore",
            keyStoreFile.toString())
        .start()
        .waitFor();
    KeyStore keyStore = KeyStore.getInstance(keyStoreFile.toFile(), PASSWORD.toCharArray());
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(keyStore, PASSWORD.toCharArray());
    serverContext = SSLContext.getInstance("TLS");
    serverContext.init(keys.getKeyManagers(), null, null);
    byte[] encoded = keyStore.getCertificate("camera").getEncoded();
    certificateFile = Files.write(directory.resolve("camera.der"), encoded);
    fingerprint = HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(encoded));
  }

  private static LoopbackServer startServer(String scheme) throws IOException {
    LoopbackServer.Handler mjpeg = FakeStreams.createMjpeg(FakeStreams.STANDARD_PART);
    LoopbackServer.Handler challenge =
        FakeStreams.createRefusal("401 No", "WWW-Authenticate: Basic realm=\"a\"\r\n");
    LoopbackServer.Handler camera =
        scheme.equals("rtsps") ? FakeStreams.createRtsp("doorway.ts") : mjpeg;
    return new LoopbackServer(
        serverContext.getServerSocketFactory().createServerSocket(),
        0,
        (request, client) ->
            (request.contains("Authorization") ? camera : challenge).respond(request, client));
  }

  @ParameterizedTest
  @ValueSource(strings = {"rtsps", "https"})
  void sendsNoRequestToAServerWithAnUnknownOrDifferentCertificate(String scheme) throws Exception {
    try (var server = startServer(scheme)) {
      VideoInput input = server.createInput(scheme + "://a:secret@HOST/");
      assertThatThrownBy(() -> FrameSource.open(input))
          .hasMessageContainingAll("not trusted", "--certificate " + fingerprint);
      assertThatThrownBy(() -> FrameSource.open(input.withCertificate("0".repeat(64))))
          .hasMessageContaining("not the one that was given");
      assertThat(server.requests).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({"rtsps, TEARDOWN", "https, Host: 127.0.0.1:PORT"})
  void acceptsAPinnedCertificateAndClosesEveryConnection(String scheme, String lastRequest)
      throws Exception {
    try (var server = startServer(scheme)) {
      VideoInput input =
          server.createInput(scheme + "://a:secret@HOST/").withCertificate(fingerprint);
      try (FrameSource source = FrameSource.open(input);
          Frame frame = source.next()) {
        assertThat(frame.width()).isPositive();
      }
      await().until(server.openConnections::isEmpty);
      assertThat(server.requests.getLast())
          .contains(lastRequest.replace("PORT", "" + server.getPort()));
    }
  }

  @Test
  void acceptsATrustedCertificateOnlyForItsHost() throws Exception {
    System.setProperty("javax.net.ssl.trustStore", keyStoreFile.toString());
    System.setProperty("javax.net.ssl.trustStorePassword", PASSWORD);
    try (var server = startServer("https");
        FrameSource source = FrameSource.open(server.createInput("https://a:b@HOST/"))) {
      FakeStreams.assertNextFrameShowsFace(source);
      assertThatThrownBy(() ->
              FrameSource.open(new VideoInput.Stream("https://a:b@localhost:" + server.getPort())))
          .hasMessageContaining("not trusted for this host");
    } finally {
      System.clearProperty("javax.net.ssl.trustStore");
      System.clearProperty("javax.net.ssl.trustStorePassword");
    }
  }

  @Test
  void readsTheCertificateAsAFileOrAsABrowsersFingerprint() {
    var input = new VideoInput.Stream("rtsps://door.example/");
    String withColons =
        HexFormat.ofDelimiter(":").withUpperCase().formatHex(HexFormat.of().parseHex(fingerprint));
    assertThat(
            List.of(
                input.withCertificate(certificateFile.toString()),
                input.withCertificate(withColons)))
        .containsOnly(new VideoInput.Stream(input.url(), fingerprint));
    assertThatThrownBy(() -> input.withCertificate("12:34")).hasMessageContaining("64 hexadecimal");
    assertThatThrownBy(() -> VideoInput.parse("rtsp://door.example/").withCertificate(fingerprint))
        .hasMessageContaining("only to an rtsps");
  }
}
