package app.mien.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import app.mien.GalleryFixtures;
import app.mien.JvmProcessBuilder;
import app.mien.LocalServerSupport;
import app.mien.launch.Main;
import app.mien.live.SyntheticVideo;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A stream from the ffmpeg program, where it is installed. These run in real time. */
@Tag("data")
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StreamCommandsTest {
  @TempDir Path directory;

  private final List<Process> processes = new ArrayList<>();
  private final int port = LocalServerSupport.findFreePort();
  private final String url = "http://a:secret@127.0.0.1:" + port + "/door";

  StreamCommandsTest() throws IOException {}

  @AfterEach
  void stop() throws InterruptedException {
    for (Process process : processes) {
      process.destroyForcibly().waitFor();
    }
  }

  private Process start(Object... command) throws IOException {
    return start(new ProcessBuilder(Stream.of(command).map(String::valueOf).toList()));
  }

  private Process start(ProcessBuilder command) throws IOException {
    processes.add(command.redirectErrorStream(true).start());
    return processes.getLast();
  }

  private Process serve(String photo) throws IOException {
    Path video =
        new SyntheticVideo().of(1, photo).write(directory.resolve(processes.size() + ".mp4"));
    return start(
        LocalServerSupport.findProgram("ffmpeg"),
        "-v",
        "quiet",
        "-re",
        "-stream_loop",
        -1,
        "-i",
        video,
        "-q:v",
        3,
        "-f",
        "mpjpeg",
        "-listen",
        1,
        "http://127.0.0.1:" + port + "/door");
  }

  private static String readUntil(BufferedReader output, String expected) throws IOException {
    var read = new StringBuilder();
    while (read.indexOf(expected) < 0) {
      String line = output.readLine();
      assertThat(line).as(read.toString()).isNotNull().doesNotContain("secret");
      read.append(line).append('\n');
    }
    return read.toString();
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A process cannot be asked to end there")
  void watchSurvivesTheServersRestartAndEndsCleanlyOnASignal() throws Exception {
    Path home = directory.resolve("home");
    GalleryFixtures.ofSamples(home).close();
    Process server = serve("unseen/A/2.png");
    Process mien =
        start(
            JvmProcessBuilder.create(
                Main.class, "--home", home, "watch", "--wait", "--log", "--video", url));
    BufferedReader output = mien.inputReader(UTF_8);

    readUntil(output, "arrived  A");
    server.destroyForcibly().waitFor();
    assertThat(readUntil(output, "left     A")).contains("Trying again.");
    serve("unseen/B/2.png");
    readUntil(output, "arrived  B");
    mien.toHandle().destroy();
    readUntil(output, "left     B");

    assertThat(output.readLine()).isNull();
    assertThat(CommandResult.mien("--home", home, "sightings", "--json").json())
        .map(row -> row.get("name").asString())
        .contains("A", "B");
    try (Stream<Path> files = Files.list(home)) {
      assertThat(files)
          .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain("secret"));
    }
  }

  @Test
  void enrolPromptsAtACameraAndPassesOverPosesThatNeverCome() throws Exception {
    serve("enrol/A/3.png");
    CommandResult run;
    do {
      run =
          CommandResult.mien(
              "--home", directory.resolve("home"), "enrol", "--name", "A", "--camera", url);
    } while (run.err().contains("cannot be reached"));

    assertThat(run.err()).containsSubsequence("straight", "left", "right", "up", "down", "Trained");
    assertThat(run.out()).startsWith("A: 1 photo added");
  }
}
