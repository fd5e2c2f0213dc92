package app.mien.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import app.mien.launch.DefaultFrontEndLauncher;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeCommandTest {
  @TempDir Path home;

  @Test
  void itListensOnLoopbackWithTheKeyThatItShows() throws Exception {
    assumeTrue(System.getenv("MIEN_API_KEY") == null);
    var pipe = new PipedWriter();
    var shown = new BufferedReader(new PipedReader(pipe));
    String[] args = {"--home", home.toString(), "serve", "--port", "0"};
    var out = new PrintWriter(pipe, true);
    var err = new PrintWriter(Writer.nullWriter());
    Thread command =
        Thread.ofPlatform()
            .start(() -> MienCommand.run(new DefaultFrontEndLauncher(), out, err, args));
    try (var client = HttpClient.newHttpClient()) {
      String url = shown.readLine().replace("Listening on ", "");
      assertThat(url).startsWith("http://127.0.0.1:");
      var request =
          HttpRequest.newBuilder(URI.create(url + "/api/v1/recognition/subjects"))
              .header("x-api-key", shown.readLine().replace("API key: ", ""))
              .build();
      assertThat(client.send(request, BodyHandlers.ofString()).body())
          .isEqualTo("{\"subjects\":[]}");
    } finally {
      command.interrupt();
      command.join();
    }
  }

  @Test
  void aBusyPortIsNamedInOneLine() throws IOException {
    try (var busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      CommandResult run =
          CommandResult.mien("--home", home, "serve", "--port", busy.getLocalPort());
      assertThat(run.exit()).isEqualTo(1);
      assertThat(run.err()).contains("port " + busy.getLocalPort(), "--port").hasLineCount(1);
    }
  }

  @Test
  void aPortOutOfRangeIsWrongUsage() {
    assertThat(CommandResult.mien("--home", home, "serve", "--port", 65536).exit()).isEqualTo(2);
  }
}
