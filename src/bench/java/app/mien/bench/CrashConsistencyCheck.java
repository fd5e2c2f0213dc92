package app.mien.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import app.mien.Mien;
import app.mien.gallery.Gallery;
import app.mien.recognition.LabelledDirectories;
import app.mien.recognition.Progress;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** Kills Mien at random moments of each kind of change, and checks what it leaves. Linux only. */
public final class CrashConsistencyCheck {
  private static final String FORGOTTEN = "The person to forget";
  private static final int NEWCOMERS = 4;

  /** About as long as a small write takes, so that kills fall before, in and after its commit. */
  private static final long WRITE_NANOS = 6_000_000;

  private final SplittableRandom random = new SplittableRandom(1);
  private final Path work;
  private final Path base;
  private final Path home;

  /** A command, and words that it prints once it has done something. */
  private record Scenario(String name, String report, List<String> arguments) {}

  /** What a job does when left alone. */
  private record UninterruptedRun(
      GalleryState before, GalleryState after, long nanos, int writes) {}

  private CrashConsistencyCheck(Path work) {
    this.work = work;
    base = work.resolve("base");
    home = work.resolve("home");
  }

  /**
   * The arguments are a directory of 12 or more people, an empty directory, and the number of
   * kills.
   */
  public static void main(String[] args) throws IOException {
    var check = new CrashConsistencyCheck(Path.of(args[1]).toRealPath());
    List<Scenario> tasks = check.prepare(Path.of(args[0]));
    for (Scenario job : tasks) {
      System.out.println(
          job.name + ": " + check.kill(job, Integer.parseInt(args[2]) / tasks.size()));
    }
    System.out.println("After every kill the gallery opened whole, with all that was reported.");
  }

  /** Half the people go into the gallery. The rest are left to be enrolled or imported. */
  private List<Scenario> prepare(Path data) throws IOException {
    Map<String, List<Path>> photos = LabelledDirectories.read(List.of(data)).people();
    List<String> names = List.copyOf(photos.keySet());
    int half = names.size() / 2;
    Path archive = work.resolve("others.zip");
    try (Mien mien = Mien.open(base);
        Mien others = Mien.open(work.resolve("others"))) {
      for (String name : names) {
        Mien target = names.indexOf(name) < half ? mien : others;
        target.enrol(name, photos.getOrDefault(name, List.of()));
        target.attendance().addVisit(name, Instant.now(), Instant.now());
      }
      mien.rename(names.get(2), FORGOTTEN);
      mien.recogniser();
      others.exportTo(archive, false, Progress.NONE);
    }
    Path newcomers = work.resolve("newcomers");
    for (String name : names.subList(half, half + NEWCOMERS)) {
      Path directory = Files.createDirectories(newcomers.resolve(name));
      for (Path photo : photos.getOrDefault(name, List.of())) {
        Files.copy(photo, directory.resolve(photo.getFileName()));
      }
    }
    return List.of(
        new Scenario("enrol", " added", List.of("enrol", newcomers.toString())),
        new Scenario(
            "train", "Trained", List.of("train", "--strictness", "strict", "--hidden", "80")),
        new Scenario("merge", "now has", List.of("people", "merge", names.get(0), names.get(1))),
        new Scenario("forget", "Forgot", List.of("people", "forget", FORGOTTEN)),
        new Scenario("import", "Added", List.of("import", archive.toString())));
  }

  private KillableProcess start(Scenario job) throws IOException {
    Files.createDirectories(home);
    Files.copy(
        base.resolve("gallery.db"),
        home.resolve("gallery.db"),
        StandardCopyOption.REPLACE_EXISTING);
    var run = new KillableProcess(home, job.arguments);
    run.awaitOpening();
    return run;
  }

  private UninterruptedRun runWhole(Scenario job) throws IOException {
    GalleryState before = GalleryState.readVerified(base);
    KillableProcess run = start(job);
    long start = System.nanoTime();
    int writes = 0;
    while (run.awaitWrite()) {
      writes++;
    }
    long nanos = System.nanoTime() - start;
    run.waitForExit();
    GalleryState after = GalleryState.readVerified(home);
    require(!after.equals(before) && run.getOutput().contains(job.report), "The job does nothing");
    return new UninterruptedRun(before, after, nanos, Math.max(1, writes));
  }

  /** Counts where the kills fell. A process that ends before its kill does not count. */
  private Map<String, Integer> kill(Scenario job, int kills) throws IOException {
    UninterruptedRun whole = runWhole(job);
    var counts = new TreeMap<String, Integer>();
    for (int done = 0; done < kills; ) {
      KillableProcess run = start(job);
      if (run.killAfter(chooseKillTime(run, job, whole))) {
        done++;
        counts.merge("kills", 1, Integer::sum);
        counts.merge("inside a transaction", run.hasLeftJournal() ? 1 : 0, Integer::sum);
        counts.merge("after a report", run.getOutput().contains(job.report) ? 1 : 0, Integer::sum);
        counts.merge(check(job, whole, run.getOutput()), 1, Integer::sum);
      }
    }
    return counts;
  }

  /** Writes take little of the time, so they get half the kills. Returns the delay left. */
  private long chooseKillTime(KillableProcess run, Scenario job, UninterruptedRun whole) {
    int choice = random.nextInt(10);
    if (choice < 4) {
      return random.nextLong(whole.nanos);
    }
    if (choice == 4) {
      run.awaitReport(job.report);
      return 0;
    }
    for (int writes = random.nextInt(whole.writes); writes >= 0; writes--) {
      run.awaitWrite();
    }
    return random.nextLong(WRITE_NANOS);
  }

  private String check(Scenario job, UninterruptedRun whole, String output) throws IOException {
    boolean reported = output.contains(job.report);
    if (output.contains("Trained") || output.contains("Forgot")) {
      try (Gallery untouched = Gallery.open(home)) {
        require(untouched.networks().getRevision().isTrained(), "A reported training is lost");
        require(!untouched.isVacuumPending(), "A reported forgetting is unfinished");
      }
    }
    GalleryState state = GalleryState.readVerified(home);
    require(containsName(FORGOTTEN) == state.people().containsKey(FORGOTTEN), "A name lingers");
    if (state.equals(whole.after)) {
      return "left done";
    }
    if (state.equals(whole.before)) {
      require(!reported, "What was reported is lost: " + output);
      return "left as before";
    }
    // Enrolment stores one person at a time. Every other job is all or nothing.
    require(job.name.equals("enrol"), "The change is half made");
    require(
        state.people().entrySet().containsAll(whole.before.people().entrySet())
            && whole.after.people().entrySet().containsAll(state.people().entrySet()),
        "A person is half stored");
    require(
        output
            .lines()
            .filter(line -> line.contains(job.report))
            .allMatch(line -> state.people().containsKey(line.substring(0, line.indexOf(':')))),
        "Someone who was reported is lost: " + output);
    return "left with some people whole";
  }

  private boolean containsName(String name) throws IOException {
    for (File file : home.toFile().listFiles()) {
      if (Files.readString(file.toPath(), ISO_8859_1).contains(name)) {
        return true;
      }
    }
    return false;
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalStateException(message);
    }
  }
}
