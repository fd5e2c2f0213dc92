package app.mien.bench;

import app.mien.Mien;
import app.mien.gallery.FaceGroup;
import app.mien.gallery.IndexedFace;
import app.mien.media.MediaFileScanner;
import com.adobe.internal.xmp.XMPException;
import com.adobe.internal.xmp.XMPMetaFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The photo library's figures in docs/library.md, from whole processes of the launcher. The
 * arguments are a work directory, a directory of photos, their count to scan, and the parts to run.
 */
public final class LibraryBenchmark {
  private static final int KILL_COUNT = 8;

  private final Path workDirectory;
  private final Path sourceDirectory;
  private final int photoCount;

  private LibraryBenchmark(Path workDirectory, Path sourceDirectory, int photoCount) {
    this.workDirectory = workDirectory;
    this.sourceDirectory = sourceDirectory;
    this.photoCount = photoCount;
  }

  public static void main(String[] args) throws IOException, XMPException {
    var benchmark =
        new LibraryBenchmark(
            Path.of(args[0]).toRealPath(), Path.of(args[1]), Integer.parseInt(args[2]));
    for (String part : List.of(args).subList(3, args.length)) {
      switch (part) {
        case "scan" -> benchmark.measureScan();
        case "group" -> benchmark.measureGrouping();
        case "kill" -> benchmark.checkKills();
        default -> throw new IllegalArgumentException("Unknown part: " + part);
      }
    }
  }

  private List<?> createCommand(String home, Object... arguments) {
    return Stream.concat(
            Stream.of("./mien", "--home", workDirectory.resolve(home)), Stream.of(arguments))
        .toList();
  }

  private ResourceUsage runMien(String home, Object... arguments) {
    return ResourceUsage.of(createCommand(home, arguments));
  }

  /** Copies the first {@code count} photos, repeating them if there are too few. */
  private Path copyPhotos(String name, int count) throws IOException {
    List<Path> sources = MediaFileScanner.findPhotos(sourceDirectory);
    Path directory = workDirectory.resolve(name);
    for (int index = 0; index < count; index++) {
      Path source = sources.get(index % sources.size());
      Path subdirectory = Files.createDirectories(directory.resolve(String.valueOf(index / 500)));
      Files.copy(source, subdirectory.resolve(index + "-" + source.getFileName()));
    }
    return directory;
  }

  private void measureScan() throws IOException {
    Path photos = copyPhotos("scan-photos", photoCount);
    runMien("scan", "enrol", "sample-faces/enrol");
    ResourceUsage identify = runMien("scan", "identify", "--json", photos);
    ResourceUsage scan = runMien("scan", "library", "scan", photos);
    ResourceUsage rescan =
        ResourceUsage.runSideBySide(3, List.of(createCommand("scan", "library", "scan", photos)))
            .getFirst();
    print("identify", identify);
    print("scan", scan);
    print("rescan", rescan);
    System.out.printf(
        "%,d photos: the scan has %.0f%% of identify's speed (%.0f%% by processor time); a rescan takes 1/%.0f of it%n",
        photoCount,
        100 * identify.seconds() / scan.seconds(),
        100 * identify.cpuSeconds() / scan.cpuSeconds(),
        scan.seconds() / rescan.seconds());
  }

  private void measureGrouping() {
    ResourceUsage small = measureGrouping(10_000);
    ResourceUsage large = measureGrouping(100_000);
    System.out.printf(
        "Ten times the faces take %.1f times the time (%.1f times the processor time)%n",
        large.seconds() / small.seconds(), large.cpuSeconds() / small.cpuSeconds());
  }

  private ResourceUsage measureGrouping(int faceCount) {
    String home = "group-" + faceCount;
    SyntheticLibrary.create(workDirectory.resolve(home), faceCount);
    ResourceUsage usage = runMien(home, "library", "groups");
    print("grouping " + faceCount, usage);
    try (Mien mien = Mien.open(workDirectory.resolve(home))) {
      List<IndexedFace> faces =
          mien.library().getFacesByGroup().values().stream().flatMap(List::stream).toList();
      double correctPairs =
          countPairs(faces, face -> List.of(face.group(), String.valueOf(face.file().getParent())));
      System.out.printf(
          "  pairwise precision %.4f, recall %.4f%n",
          correctPairs / countPairs(faces, IndexedFace::group),
          correctPairs / countPairs(faces, face -> String.valueOf(face.file().getParent())));
    }
    return usage;
  }

  private static long countPairs(List<IndexedFace> faces, Function<IndexedFace, Object> key) {
    return faces.stream()
        .collect(Collectors.groupingBy(key, Collectors.counting()))
        .values()
        .stream()
        .mapToLong(count -> count * (count - 1) / 2)
        .sum();
  }

  /**
   * Kills scans inside their transactions, and taggings at random, and compares with whole runs.
   */
  private void checkKills() throws IOException, XMPException {
    var random = new Random(1);
    Path photos = copyPhotos("kill-photos", Math.min(photoCount, 1200));
    Path home = workDirectory.resolve("killed");
    runMien("killed", "people", "list");
    int scanKills = 0;
    for (int attempt = 0; attempt < KILL_COUNT; attempt++) {
      var process = new KillableProcess(home, List.of("library", "scan", photos.toString()));
      // Every other kill lets one commit complete first.
      boolean isWriting = process.awaitWrite() && (attempt % 2 == 0 || process.awaitWrite());
      scanKills += process.killAfter(isWriting ? random.nextLong(20_000_000) : 0) ? 1 : 0;
    }
    runMien("killed", "library", "scan", photos);
    runMien("whole", "library", "scan", photos);
    if (!readGroups("killed").equals(readGroups("whole"))) {
      throw new IllegalStateException("The groups differ after " + scanKills + " kills.");
    }
    List<Path> sidecars;
    try (Mien mien = Mien.open(home)) {
      for (FaceGroup group : mien.library().getGroups().stream().limit(30).toList()) {
        mien.library().nameGroup(group.number(), "Person " + group.number(), true);
      }
      sidecars =
          mien.library().getFacesByGroup().values().stream()
              .flatMap(List::stream)
              .filter(face -> face.name() != null)
              .map(face -> Path.of(face.file() + ".xmp"))
              .distinct()
              .sorted()
              .toList();
    }
    int tagKills = 0;
    for (int attempt = 0; attempt < KILL_COUNT; attempt++) {
      var process = new KillableProcess(home, List.of("library", "tag"));
      Path awaited = sidecars.get(attempt * sidecars.size() / KILL_COUNT);
      while (!Files.exists(awaited) && !process.getOutput().contains("Wrote")) {
        LockSupport.parkNanos(1_000_000);
      }
      tagKills += process.killAfter(random.nextLong(10_000_000)) ? 1 : 0;
      System.out.printf("  %d complete sidecars%n", countValidSidecars(photos));
    }
    runMien("killed", "library", "tag");
    System.out.printf(
        "%d kills of a scan changed no group; %d kills of a tagging corrupted none of %d sidecars%n",
        scanKills, tagKills, countValidSidecars(photos));
  }

  private Set<Set<String>> readGroups(String home) {
    try (Mien mien = Mien.open(workDirectory.resolve(home))) {
      return mien.library().getFacesByGroup().values().stream()
          .map(faces ->
              faces.stream()
                  .map(face -> face.file() + " " + face.box())
                  .collect(Collectors.toSet()))
          .collect(Collectors.toSet());
    }
  }

  /** Throws if any is malformed. */
  private static int countValidSidecars(Path directory) throws IOException, XMPException {
    try (Stream<Path> files = Files.walk(directory)) {
      List<Path> sidecars = files.filter(file -> file.toString().endsWith(".xmp")).toList();
      for (Path sidecar : sidecars) {
        XMPMetaFactory.parseFromBuffer(Files.readAllBytes(sidecar));
      }
      return sidecars.size();
    }
  }

  private static void print(String title, ResourceUsage usage) {
    System.out.printf(
        "%s: %.2f s, %.2f s of processor time, %.0f MB%n",
        title, usage.seconds(), usage.cpuSeconds(), usage.getPeakMegabytes());
  }
}
