package app.mien.bench;

import app.mien.Mien;
import app.mien.media.VideoInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Watches several 1080p H.264 RTSP streams at 15 fps in one process, on Linux. MediaMTX and ffmpeg
 * must be on the PATH. The streams are encoded once, and published with {@code -c copy}.
 *
 * <p>Arguments: {@code DATA_DIRECTORY faces|empty STREAM_COUNT [SECONDS [PORT]]}. With {@code
 * faces}, each stream shows another person every 4 s. With {@code empty}, each is empty but for 3 s
 * in 64, which shows whether Mien keeps up. A name's delay runs from when the person's first frame
 * was sent to when the event was read.
 */
public final class StreamBenchmark {
  private static final int SEGMENT_FRAMES = 60;
  private static final int WARM_UP_SECONDS = 20;
  private static final Path DIRECTORY = Path.of("target", "bench-streams").toAbsolutePath();

  /** By signer: the clip that is enrolled, and the one that is streamed. */
  private static final Map<String, List<String>> CLIPS =
      new TreeMap<>(
          Map.of(
              "a", List.of("help", "again"),
              "b", List.of("bird", "please"),
              "c", List.of("book", "learn"),
              "d", List.of("eat", "night")));

  /** Four seconds of video. {@code name} is empty for nobody. */
  private record Segment(Path file, String name, int firstFaceFrame) {}

  private record Appearance(String source, String name, long nanos) {}

  private final Path data;
  private final List<Process> processes = new ArrayList<>();
  private final List<Appearance> sent = new CopyOnWriteArrayList<>();
  private final List<Appearance> reported = new CopyOnWriteArrayList<>();

  private StreamBenchmark(Path data) {
    this.data = data;
  }

  public static void main(String[] args) throws Exception {
    var benchmark = new StreamBenchmark(Path.of(args[0]));
    try {
      benchmark.run(
          args[1].equals("faces"),
          Integer.parseInt(args[2]),
          args.length > 3 ? Integer.parseInt(args[3]) : 64,
          args.length > 4 ? Integer.parseInt(args[4]) : 28_554);
    } finally {
      benchmark.processes.reversed().forEach(process -> process.destroyForcibly().onExit().join());
    }
  }

  private void run(boolean showsFaces, int streamCount, int seconds, int port) throws Exception {
    Files.createDirectories(DIRECTORY);
    var segments = new ArrayList<Segment>();
    if (showsFaces) {
      for (String name : CLIPS.keySet()) {
        segments.add(encodeSegment(name, 0));
      }
    } else {
      segments.addAll(Collections.nCopies(15, encodeSegment("", SEGMENT_FRAMES)));
      // The person appears between two key frames.
      segments.add(encodeSegment("d", 15));
    }
    Path home = DIRECTORY.resolve("gallery");
    try (Mien mien = Mien.open(home)) {
      CLIPS.forEach((name, clips) -> mien.enrol(name, List.of(findClip(name, 0))));
      mien.recogniser();
      mien.live().getSources().forEach(source -> mien.live().removeSource(source.name()));
      for (int index = 0; index < streamCount; index++) {
        mien.live()
            .addSource(
                "s" + index,
                VideoInput.parse("rtsp://127.0.0.1:" + port + "/s" + index),
                OptionalInt.empty(),
                false);
      }
    }
    String configuration =
        "{rtspAddress: '127.0.0.1:%d', rtspTransports: [tcp], rtmp: false, hls: false, webrtc: false, srt: false, logLevel: error, writeQueueSize: 4096, paths: {all_others: {}}}"
            .formatted(port);
    startProcess("mediamtx", Files.writeString(DIRECTORY.resolve("mediamtx.yml"), configuration));
    Thread.sleep(1000);
    for (int index = 0; index < streamCount; index++) {
      Collections.rotate(segments, 1);
      publishStream("s" + index, List.copyOf(segments), port);
      // Real cameras' key frames and arrivals do not coincide.
      Thread.sleep(4000 / streamCount);
    }
    Process mien =
        startProcess(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "@src/main/launcher/jvm.options",
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            "app.mien.launch.Main",
            "--home",
            home,
            "watch",
            "--all",
            "--log",
            "--json");
    readLines(
        mien,
        line -> {
          JsonNode event = JsonMapper.shared().readTree(line);
          if (event.get("event").asString().equals("arrived")) {
            reported.add(
                new Appearance(
                    event.get("source").asString(),
                    event.get("name").asString(""),
                    System.nanoTime()));
          }
        });
    Thread.sleep(1000L * WARM_UP_SECONDS);
    long start = System.nanoTime();
    Duration cpuBefore = mien.info().totalCpuDuration().orElseThrow();
    Thread.sleep(1000L * seconds);
    long end = System.nanoTime();
    double cpuSeconds =
        mien.info().totalCpuDuration().orElseThrow().minus(cpuBefore).toMillis() / 1000.0;
    Thread.sleep(4000);
    String peak =
        Files.readAllLines(Path.of("/proc/" + mien.pid() + "/status")).stream()
            .filter(line -> line.startsWith("VmHWM"))
            .findFirst()
            .orElseThrow();
    System.out.printf(
        "%d streams, %s, %d s: %.2f processors, %.1f ms a frame, peak %d MB%n",
        streamCount,
        showsFaces ? "each with a face" : "mostly empty",
        seconds,
        cpuSeconds / seconds,
        1000 * cpuSeconds / seconds / streamCount / 15,
        Long.parseLong(peak.replaceAll("\\D", "")) * 1024 / 1_000_000);
    printDelays(sent.stream().filter(each -> each.nanos >= start && each.nanos < end).toList());
  }

  private void printDelays(List<Appearance> expected) {
    double[] delays =
        expected.stream()
            .flatMap(appearance ->
                reported.stream()
                    .filter(event ->
                        event.source.equals(appearance.source)
                            && event.name.equals(appearance.name))
                    .map(event -> (event.nanos - appearance.nanos) / 1e9)
                    .filter(delay -> delay > -0.5 && delay < 4)
                    .limit(1))
            .mapToDouble(delay -> delay)
            .sorted()
            .toArray();
    System.out.printf("%d of %d people named within 4 s%n", delays.length, expected.size());
    if (delays.length > 0) {
      System.out.printf(
          "Delay: median %.2f s, 95%% %.2f s, worst %.2f s%n",
          delays[delays.length / 2], delays[delays.length * 95 / 100], delays[delays.length - 1]);
    }
  }

  private Path findClip(String name, int index) {
    return data.resolve(
        "webcam/signer-"
            + name
            + "/"
            + Objects.requireNonNull(CLIPS.get(name)).get(index)
            + ".mkv");
  }

  /** A landscape, then from {@code firstFaceFrame} a signer's clip, with sensor noise. */
  private Segment encodeSegment(String name, int firstFaceFrame) throws Exception {
    Path file = DIRECTORY.resolve("segment-" + name + firstFaceFrame + ".mp4");
    if (!Files.exists(file)) {
      // The clip plays forwards and then backwards, so that it has no cut.
      String filter =
          "[0]scale=1920:1080,setsar=1,format=yuv420p,loop=-1:1,setpts=N/15/TB[scene];"
              + "[1]fps=15,split[forwards][copy];[copy]reverse[backwards];"
              + "[forwards][backwards]concat,scale=1440:1080[face];"
              + "[scene][face]overlay=240:0:enable='gte(n,%d)',noise=alls=3:allf=t"
                  .formatted(firstFaceFrame);
      Process encoder =
          startProcess(
              "ffmpeg",
              "-nostdin",
              "-v",
              "error",
              "-framerate",
              15,
              "-i",
              data.resolve("formats/exif/Landscape_1.jpg"),
              "-i",
              findClip(name.isEmpty() ? "d" : name, 1),
              "-filter_complex",
              filter,
              "-an",
              "-r",
              15,
              "-frames:v",
              SEGMENT_FRAMES,
              "-c:v",
              "libx264",
              "-preset",
              "veryfast",
              // On a static scene, a 4 s encoding never settles at a bit rate, unlike a camera.
              firstFaceFrame == 0 ? "-b:v" : "-qp",
              firstFaceFrame == 0 ? "4M" : 23,
              "-g",
              30,
              "-sc_threshold",
              0,
              "-bf",
              0,
              file);
      if (encoder.waitFor() != 0) {
        throw new IllegalStateException("ffmpeg could not encode " + file);
      }
    }
    return new Segment(file, name, firstFaceFrame);
  }

  /** ffmpeg also prints a checksum of each packet, which shows when that frame was sent. */
  private void publishStream(String source, List<Segment> segments, int port) throws Exception {
    Path list =
        Files.write(
            DIRECTORY.resolve(source + ".txt"),
            segments.stream().map(each -> "file " + each.file.getFileName()).toList());
    Path video = DIRECTORY.resolve(source + ".mp4");
    startProcess(
            "ffmpeg",
            "-nostdin",
            "-v",
            "error",
            "-y",
            "-f",
            "concat",
            "-i",
            list,
            "-c",
            "copy",
            video)
        .waitFor();
    Process publisher =
        startProcess(
            "ffmpeg",
            "-nostdin",
            "-v",
            "error",
            "-re",
            "-stream_loop",
            -1,
            "-i",
            video,
            "-c",
            "copy",
            "-rtsp_transport",
            "tcp",
            "-f",
            "rtsp",
            "rtsp://127.0.0.1:" + port + "/" + source,
            "-c",
            "copy",
            "-flush_packets",
            1,
            "-f",
            "framecrc",
            "pipe:1");
    var frameCount = new AtomicInteger();
    readLines(
        publisher,
        line -> {
          if (!line.startsWith("#")) {
            int frame = frameCount.getAndIncrement();
            Segment segment = segments.get(frame / SEGMENT_FRAMES % segments.size());
            if (frame % SEGMENT_FRAMES == segment.firstFaceFrame) {
              sent.add(new Appearance(source, segment.name, System.nanoTime()));
            }
          }
        });
  }

  private Process startProcess(Object... command) throws IOException {
    processes.add(
        new ProcessBuilder(Stream.of(command).map(String::valueOf).toList())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start());
    return processes.getLast();
  }

  private static void readLines(Process process, Consumer<String> action) {
    // The stream closes under the reader when the benchmark ends.
    Thread.ofPlatform()
        .daemon()
        .uncaughtExceptionHandler((_, _) -> {})
        .start(() -> process.inputReader().lines().forEach(action));
  }
}
