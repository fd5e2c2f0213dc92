package app.mien.bench;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** One run of the real launcher, watched from outside so that it can be killed at work. */
final class KillableProcess {
  private static final int KILLED = 128 + 9;
  private static final long POLL_NANOS = 100_000;

  private final Path database;
  private final File journal;
  private final File output;
  private final Process process;

  KillableProcess(Path home, List<String> arguments) throws IOException {
    database = home.resolve("gallery.db");
    journal = home.resolve("gallery.db-journal").toFile();
    output = home.resolveSibling("output.txt").toFile();
    var command = new ArrayList<>(List.of("./mien", "--home", home.toString()));
    command.addAll(arguments);
    process = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output).start();
  }

  /** Waits until the process has the gallery open. Before that, a kill would prove nothing. */
  void awaitOpening() {
    await(() -> {
      File[] open = new File("/proc/" + process.pid() + "/fd").listFiles();
      return open != null && Arrays.stream(open).anyMatch(this::isDatabase);
    });
  }

  private boolean isDatabase(File descriptor) {
    try {
      return Files.readSymbolicLink(descriptor.toPath()).equals(database);
    } catch (IOException closedMeanwhile) {
      return false;
    }
  }

  /** Waits for the start of the next write, and says whether there was one. */
  boolean awaitWrite() {
    await(() -> !journal.exists());
    return await(journal::exists);
  }

  /** Waits until something is reported as done. */
  void awaitReport(String text) {
    await(() -> getOutput().contains(text));
  }

  private boolean await(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      if (!process.isAlive()) {
        return false;
      }
      LockSupport.parkNanos(POLL_NANOS);
    }
    return true;
  }

  /** Sends SIGKILL after a delay. False if the process had ended by itself. */
  boolean killAfter(long nanos) {
    long start = System.nanoTime();
    await(() -> System.nanoTime() - start >= nanos);
    process.destroyForcibly();
    return waitForExit() == KILLED;
  }

  /** Waits for the end, which must be a success or our kill. */
  int waitForExit() {
    int exit = process.onExit().join().exitValue();
    if (exit != 0 && exit != KILLED) {
      throw new IllegalStateException("Mien failed: " + getOutput());
    }
    return exit;
  }

  /** Whether it died inside a transaction. */
  boolean hasLeftJournal() {
    return journal.exists();
  }

  String getOutput() {
    try {
      return Files.readString(output.toPath());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
