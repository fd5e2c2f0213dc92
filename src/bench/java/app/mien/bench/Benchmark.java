package app.mien.bench;

import app.mien.ui.UiLatencyBenchmark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Measures Mien and its peers side by side, and prints a table. Start it with src/bench/run. */
public final class Benchmark {
  private static final int ROUNDS = 3;
  private static final int QUICK_ROUNDS = 9;

  private final Workloads inputs;
  private final Path faceRecognition;
  private final Path python;

  private interface BenchmarkCase {
    void run() throws IOException, InterruptedException;
  }

  private Benchmark(Path data, Path peerEnvironment) {
    inputs = new Workloads(data, Path.of("target/bench"));
    faceRecognition = peerEnvironment.resolve("bin/face_recognition");
    python = peerEnvironment.resolve("bin/python");
  }

  /**
   * The arguments are the data directory, the peers' conda environment, and any parts to run alone.
   */
  public static void main(String[] args) throws IOException, InterruptedException {
    var benchmark = new Benchmark(Path.of(args[0]), Path.of(args[1]));
    var parts = new LinkedHashMap<String, BenchmarkCase>();
    parts.put("photos", benchmark::measurePhotos);
    parts.put("dlib", benchmark::compareWithFaceRecognition);
    parts.put("phone", benchmark::measurePhonePhotos);
    parts.put("video", benchmark::measureVideo);
    parts.put("cold", benchmark::measureColdStart);
    parts.put("window", benchmark::measureWindowStart);

    parts.put("sine", Benchmark::measureSineFit);
    parts.put("retrain", benchmark::measureRetraining);
    parts.put("large", benchmark::measureLargeGallery);
    parts.put("memory", benchmark::measureMemory);
    parts.put("screens", benchmark::measureScreens);
    List<String> chosen = Arrays.asList(args).subList(2, args.length);
    if (!parts.keySet().containsAll(chosen)) {
      throw new IllegalArgumentException("The parts are " + parts.keySet());
    }
    System.out.println("| Work | Mien | Against | Ratio | Target |\n|---|---|---|---|---|");
    for (String name : chosen.isEmpty() ? parts.keySet() : chosen) {
      parts.get(name).run();
    }
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not on the class path.
  private static void printRow(String format, Object... values) {
    System.out.println("| " + String.format(Locale.ROOT, format, values) + " |");
  }

  private static List<Object> createMienCommand(Path gallery, Object... args) {
    return Stream.concat(Stream.of("./mien", "--home", gallery), Stream.of(args)).toList();
  }

  private static List<Object> createJavaCommand(Class<?> main, Object... args) {
    Stream<Object> jvm =
        Stream.of(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "@src/main/launcher/jvm.options",
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            "target/mien.jar:target/bench-classes",
            main.getName());
    return Stream.concat(jvm, Stream.of(args)).toList();
  }

  private List<Object> createPeerCommand(Path input) {
    return List.of(
        python,
        "src/bench/peers/opencv_identify.py",
        inputs.data().resolve("baseline"),
        inputs.getPeerGallery(1).resolve("0.jpg"),
        input);
  }

  private Path getGallery(int people) {
    return inputs.getOrCreate("gallery-" + people, home -> fillGallery(home, people));
  }

  /** A few people's only photo shows two faces, so others make up the number. */
  private void fillGallery(Path home, int people) {
    int directories = 0;
    for (int missing = people; missing > 0; ) {
      directories += missing;
      ResourceUsage.of(createMienCommand(home, "enrol", inputs.getPeople(directories)), 1);
      missing =
          people
              - (int)
                  ResourceUsage.of(createMienCommand(home, "people", "list", "--json"))
                      .countLines("name");
    }
  }

  private void measurePhotos() {
    Path photos = inputs.getPhotos(640, 480, 600);
    List<ResourceUsage> runs =
        ResourceUsage.runSideBySide(
            ROUNDS,
            List.of(
                createMienCommand(getGallery(100), "identify", photos), createPeerCommand(photos)));
    comparePhotos("600 photos of 640x480", runs.getFirst(), runs.getLast());
  }

  private void compareWithFaceRecognition() {
    Path photos = inputs.getPhotos(640, 480, 600);
    ResourceUsage ours = ResourceUsage.of(createMienCommand(getGallery(100), "identify", photos));
    ResourceUsage peer =
        ResourceUsage.of(List.of(faceRecognition, "--cpus", 2, inputs.getPeerGallery(1), photos));
    printRow(
        "Identify 600 photos of 640x480 | %.1f s | face_recognition, %.1f s | %.1fx faster | 10x",
        ours.seconds(), peer.seconds(), peer.seconds() / ours.seconds());
  }

  private void measurePhonePhotos() {
    Path photos = inputs.getPhotos(4032, 3024, 150);
    List<ResourceUsage> runs =
        ResourceUsage.runSideBySide(
            ROUNDS,
            List.of(
                createMienCommand(getGallery(100), "identify", photos), createPeerCommand(photos)));
    comparePhotos("150 photos of 12 MP", runs.getFirst(), runs.getLast());
  }

  private static void comparePhotos(String work, ResourceUsage ours, ResourceUsage baseline) {
    printRow(
        "Identify %s | %.1f s, %d faces | OpenCV, %.1f s, %d faces | %.1fx faster | 2x",
        work,
        ours.seconds(),
        ours.countLines("%"),
        baseline.seconds(),
        baseline.countLines("cosine"),
        baseline.seconds() / ours.seconds());
  }

  private void measureVideo() {
    int frames = 900;
    Path video = inputs.getHdVideo(frames);
    Path signer = inputs.data().resolve("webcam/signer-d/eat.mkv");
    Path home =
        inputs.getOrCreate(
            "gallery-signer",
            h -> ResourceUsage.of(createMienCommand(h, "enrol", "--name", "D", signer)));
    double ours =
        ResourceUsage.of(createMienCommand(home, "watch", "--video", video)).cpuSeconds()
            * 1000
            / frames;
    double peer = ResourceUsage.of(createPeerCommand(video)).cpuSeconds() * 1000 / frames;
    printRow(
        "1080p H.264 at 15 fps, one face: CPU a frame | %.1f ms | OpenCV, %.1f ms | %.1fx less | 4x",
        ours, peer, peer / ours);
  }

  private void measureColdStart() {
    Path photo = inputs.getPhotos(640, 480, 600).resolve("0001.jpg");
    List<ResourceUsage> runs =
        ResourceUsage.runSideBySide(
            QUICK_ROUNDS,
            List.of(
                createMienCommand(getGallery(10), "identify", photo),
                List.of(faceRecognition, inputs.getPeerGallery(1), photo)));
    double ours = runs.getFirst().seconds();
    double peer = runs.getLast().seconds();
    printRow(
        "Cold start to one answer | %.2f s | face_recognition, %.2f s | %.2f of it | 0.37",
        ours, peer, ours / peer);
  }

  private void measureWindowStart() throws IOException, InterruptedException {
    var ours = new ArrayList<Double>();
    var empty = new ArrayList<Double>();
    for (int round = 0; round < QUICK_ROUNDS; round++) {
      ours.add(measureSecondsToShow(createMienCommand(getGallery(10)), "Mien"));
      empty.add(measureSecondsToShow(createJavaCommand(EmptyWindow.class), "Empty"));
    }
    ours.sort(null);
    empty.sort(null);
    double median = ours.get(QUICK_ROUNDS / 2);
    double peer = empty.get(QUICK_ROUNDS / 2);
    printRow(
        "Launch to the window | %.2f s | empty JavaFX window, %.2f s | %.2f of it | 1.5",
        median, peer, median / peer);
  }

  private double measureSecondsToShow(List<Object> command, String title)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process window = ResourceUsage.start(command, inputs.directory().resolve("window.txt"));
    List<String> search = List.of("xdotool", "search", "--onlyvisible", "--name", "^" + title);
    while (ResourceUsage.start(search, inputs.directory().resolve("xdotool.txt")).waitFor() != 0) {
      if (!window.isAlive()) {
        throw new IllegalStateException(Files.readString(inputs.directory().resolve("window.txt")));
      }
      Thread.sleep(20);
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    window.destroyForcibly().waitFor();
    return seconds;
  }

  private static void measureSineFit() {
    SineFitBenchmark race = SineFitBenchmark.run();
    printRow(
        "Fit a sine to 1e-4 | `lm`, %.1f ms | `online`, %.0f ms | %.0fx sooner | 20x",
        race.lm(), race.online(), race.online() / race.lm());
  }

  private void measureRetraining() {
    Path home = getGallery(100);
    List<Object> add = createMienCommand(home, "enrol", "--name", "A", "sample-faces/enrol/A");
    List<ResourceUsage> runs =
        ResourceUsage.runSideBySide(
            QUICK_ROUNDS,
            List.of(
                createMienCommand(home, "train"),
                add,
                createMienCommand(home, "people", "forget", "A")));
    printRow(
        "Retrain 100 people x 5 photos | %.2f s (training %s) | | | 1 s",
        runs.get(0).seconds(), parseTrainingTime(runs.get(0)));
    printRow(
        "Enrol one more, 5 photos | %.2f s (training %s) | | | less training",
        runs.get(1).seconds(), parseTrainingTime(runs.get(1)));
  }

  private static String parseTrainingTime(ResourceUsage run) {
    return run.output().replaceFirst("(?s).* people in (\\S+ s).*", "$1");
  }

  private void measureLargeGallery() {
    List<ResourceUsage> trained =
        ResourceUsage.runSideBySide(
            ROUNDS,
            List.of(
                createMienCommand(getGallery(250), "train"),
                createMienCommand(getGallery(2500), "train")));
    ResourceUsage few = trained.getFirst();
    ResourceUsage many = trained.getLast();
    printRow(
        "Train 2,500 people | %.2f s, %.0f MB | 250 people, %.2f s, %.0f MB | %.1fx, %.1fx | 15x",
        many.seconds(),
        many.getPeakMegabytes(),
        few.seconds(),
        few.getPeakMegabytes(),
        many.seconds() / few.seconds(),
        many.getPeakMegabytes() / few.getPeakMegabytes());
    printRow(
        "Named right, strangers named | %s | 250 people, %s | | ",
        measureAccuracy(2500), measureAccuracy(250));
    Path photos = inputs.getPhotos(640, 480, 600);
    List<ResourceUsage> identified =
        ResourceUsage.runSideBySide(
            ROUNDS,
            List.of(
                createMienCommand(getGallery(10), "identify", photos),
                createMienCommand(getGallery(2500), "identify", photos)));
    double small = identified.getFirst().seconds();
    double large = identified.getLast().seconds();
    printRow(
        "Identify against 2,500 people | %.1f s | 10 people, %.1f s | %.2f of it | 1.25",
        large, small, large / small);
  }

  private String measureAccuracy(int people) {
    Path lfw = inputs.data().resolve("lfw-100");
    ResourceUsage run =
        ResourceUsage.of(
            createMienCommand(
                getGallery(people),
                "evaluate",
                "--json",
                "--known",
                lfw.resolve("known"),
                "--strangers",
                lfw.resolve("strangers")));
    JsonNode result = JsonMapper.shared().readTree(run.output().lines().toList().getLast());
    return String.format(
        Locale.ROOT,
        "%.1f%%, %.2f%%",
        100 * result.get("namedRight").asDouble(),
        100 * result.get("strangersNamed").asDouble());
  }

  private void measureScreens() {
    ResourceUsage.of(
            createJavaCommand(
                UiLatencyBenchmark.class, getGallery(2500), inputs.getOneFaceVideo(1800)))
        .output()
        .lines()
        .filter(line -> line.contains(" ms"))
        .forEach(line -> printRow("The window, 2,500 people | %s | | | ", line));
  }

  private void measureMemory() {
    ResourceUsage run =
        ResourceUsage.of(
            createMienCommand(
                getGallery(100), "watch", "--video", inputs.getOneFaceVideo(100_000)));
    printRow(
        "Memory over 100,000 frames | peak %.0f MB; %.0f MB a fifth of the way, %.0f MB at the end | | | 400 MB, flat",
        run.getPeakMegabytes(), run.getMegabytesAt(0.2), run.getMegabytesAt(0.98));
  }
}
