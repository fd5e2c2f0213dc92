package app.mien.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * What one process used from its start to its end, as Linux reports it.
 *
 * @param residentMegabytes sampled through the run
 */
record ResourceUsage(
    double seconds, double cpuSeconds, List<Double> residentMegabytes, String output) {
  private static final double TICKS_PER_SECOND = 100;

  static ResourceUsage of(List<?> command) {
    return of(command, 0);
  }

  static ResourceUsage of(List<?> command, int worstExitCode) {
    try {
      Path output = Files.createTempFile("mien-bench", ".txt");
      double cpuBefore = readChildrenCpuSeconds();
      long start = System.nanoTime();
      Process process = start(command, output);
      var resident = new ArrayList<Double>();
      while (!process.waitFor(20, TimeUnit.MILLISECONDS)) {
        sampleMemory(process, resident);
      }
      double seconds = (System.nanoTime() - start) / 1e9;
      String text = Files.readString(output);
      Files.delete(output);
      if (process.exitValue() > worstExitCode) {
        throw new IllegalStateException(command + " failed:\n" + text);
      }
      return new ResourceUsage(seconds, readChildrenCpuSeconds() - cpuBefore, resident, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  static Process start(List<?> command, Path output) throws IOException {
    return new ProcessBuilder(command.stream().map(String::valueOf).toList())
        .redirectErrorStream(true)
        .redirectOutput(output.toFile())
        .start();
  }

  /** Runs the commands in turn, several times over, and gives each one's median run. */
  static List<ResourceUsage> runSideBySide(int rounds, List<List<?>> commands) {
    List<List<ResourceUsage>> runs =
        commands.stream().<List<ResourceUsage>>map(_ -> new ArrayList<>()).toList();
    for (int round = 0; round < rounds; round++) {
      for (int n = 0; n < commands.size(); n++) {
        runs.get(n).add(of(commands.get(n)));
      }
    }
    runs.forEach(own -> own.sort(Comparator.comparingDouble(ResourceUsage::seconds)));
    return runs.stream().map(own -> own.get(rounds / 2)).toList();
  }

  double getPeakMegabytes() {
    return residentMegabytes.stream().max(Double::compare).orElseThrow();
  }

  /** The resident memory at this fraction of the run. */
  double getMegabytesAt(double fraction) {
    return residentMegabytes.get((int) (fraction * (residentMegabytes.size() - 1)));
  }

  long countLines(String containing) {
    return output.lines().filter(line -> line.contains(containing)).count();
  }

  private static void sampleMemory(Process process, List<Double> samples) {
    try {
      String[] pages =
          Files.readString(Path.of("/proc/" + process.pid() + "/statm")).split(" ", -1);
      samples.add(Long.parseLong(pages[1]) * 4096 / 1e6);
    } catch (IOException e) {
      // It has just ended.
    }
  }

  /** The fields cutime and cstime in proc(5). */
  private static double readChildrenCpuSeconds() throws IOException {
    String[] fields = Files.readString(Path.of("/proc/self/stat")).split(" ", -1);
    return (Long.parseLong(fields[15]) + Long.parseLong(fields[16])) / TICKS_PER_SECOND;
  }
}
