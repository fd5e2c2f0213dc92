package app.mien.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import app.mien.GalleryFixtures;
import app.mien.LocalServerSupport;
import app.mien.Mien;
import app.mien.gallery.MonitoringRepository;
import app.mien.media.VideoInput;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Four RTSP streams from MediaMTX on loopback, where it and ffmpeg are installed. In real time. */
@Tag("data")
@Timeout(240)
class FourStreamsTest {
  private static final List<String> NAMES = List.of("A", "B", "C", "D");
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  @TempDir Path directory;
  private final List<Process> processes = new ArrayList<>();
  private final List<String> events = new CopyOnWriteArrayList<>();
  private int port;

  @AfterEach
  void stopProcesses() {
    processes.forEach(process -> process.destroyForcibly().onExit().join());
  }

  private Process startProcess(String program, String options, Object... args) throws IOException {
    List<String> command =
        Stream.of(
                Stream.of(LocalServerSupport.findProgram(program)),
                Stream.of(options.split(" ", -1)).filter(each -> !each.isEmpty()),
                Stream.of(args))
            .flatMap(part -> part.map(String::valueOf))
            .toList();
    processes.add(
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start());
    return processes.getLast();
  }

  private void startServer() throws IOException {
    port = LocalServerSupport.findFreePort();
    String configuration =
        """
        rtspAddress: 127.0.0.1:%d
        rtspTransports: [tcp]
        rtmp: false
        hls: false
        webrtc: false
        srt: false
        authInternalUsers:
          - {user: a, pass: secret, permissions: [{action: publish}, {action: read}]}
        paths:
          all_others:
        """
            .formatted(port);
    startProcess(
        "mediamtx", "", Files.writeString(directory.resolve("mediamtx.yml"), configuration));
    await()
        .ignoreExceptions()
        .untilAsserted(() -> new Socket(LocalServerSupport.ADDRESS, port).close());
  }

  private String getUrl(String name) {
    return "rtsp://a:secret@127.0.0.1:" + port + "/" + name;
  }

  private Process startStream(String name) throws IOException {
    return startProcess(
        "ffmpeg",
        "-nostdin -re -stream_loop -1 -i",
        directory.resolve(name + ".mkv"),
        "-c",
        "copy",
        "-rtsp_transport",
        "tcp",
        "-f",
        "rtsp",
        getUrl(name));
  }

  private void awaitEvent(String event, int count) {
    await()
        .atMost(TIMEOUT)
        .untilAsserted(() -> assertThat(events).filteredOn(event::equals).hasSize(count));
  }

  @Test
  void eachArrivalHasItsNameAndDoorAndOneStreamsDeathDisturbsNoOther() throws Exception {
    startServer();
    try (Mien mien = GalleryFixtures.ofSamples(directory.resolve("home"))) {
      var streams = new ArrayList<Process>();
      for (String name : NAMES) {
        Path video =
            new SyntheticVideo()
                .createTalkingFace(1.9, "unseen/" + name + "/2.png")
                .write(directory.resolve(name + ".mp4"));
        startProcess(
                "ffmpeg",
                "-nostdin -i",
                video,
                "-r",
                15,
                "-g",
                15,
                "-bf",
                0,
                "-pix_fmt",
                "yuv420p",
                directory.resolve(name + ".mkv"))
            .waitFor();
        streams.add(startStream(name));
        mien.live()
            .addSource("door " + name, VideoInput.parse(getUrl(name)), OptionalInt.empty(), false);
      }
      Thread watcher =
          Thread.ofPlatform()
              .start(() ->
                  mien.live()
                      .watch(
                          mien.live().getSources().stream().map(Source::of).toList(),
                          WatchOptions.DEFAULT.withLogging(WatchOptions.Logging.ON),
                          event ->
                              events.add(
                                  event.source().name()
                                      + " "
                                      + event.kind()
                                      + event
                                          .face()
                                          .map(face -> " " + face.name().orElse("Unknown"))
                                          .orElse(""))));
      try {
        NAMES.forEach(name -> awaitEvent("door " + name + " verified " + name, 1));
        assertThat(events)
            .filteredOn(event -> event.contains("arrived"))
            .hasSize(4)
            .allMatch(event -> event.matches("door (.) arrived \\1"));
        events.clear();
        streams.get(1).destroyForcibly();
        awaitEvent("door B left B", 1);
        startStream("B");
        awaitEvent("door B verified B", 1);
        assertThat(events)
            .containsExactlyInAnyOrder(
                "door B camera_disconnected",
                "door B left B",
                "door B camera_connected",
                "door B arrived B",
                "door B verified B");
      } finally {
        watcher.interrupt();
        watcher.join();
      }
      assertThat(mien.gallery().sightings().findAll())
          .allMatch(visit -> visit.verified() && visit.source().equals("door " + visit.name()));
      assertThat(mien.gallery().monitoring().findBetween(Instant.EPOCH, Instant.now()))
          .map(MonitoringRepository.Interval::source)
          .containsExactlyInAnyOrder("door A", "door B", "door B", "door C", "door D");
    }
  }
}
