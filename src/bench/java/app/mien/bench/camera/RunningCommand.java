package app.mien.bench.camera;

import app.mien.cli.MienCommand;
import app.mien.launch.DefaultFrontEndLauncher;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Mien command on its own thread, with both of its streams in one buffer. */
final class RunningCommand implements AutoCloseable {
  private final StringWriter output = new StringWriter();
  private final FutureTask<Integer> task;
  private final Thread thread;
  private int readOffset;

  RunningCommand(String arguments) {
    var writer = new PrintWriter(output, true);
    String[] words = ("--home " + CameraCheck.GALLERY + " " + arguments).split(" ", -1);
    task =
        new FutureTask<>(
            () -> MienCommand.run(new DefaultFrontEndLauncher(), writer, writer, words));
    thread = Thread.ofPlatform().daemon().start(task);
  }

  /** Waits for a match of {@code regex} after the previous match. */
  void expect(String regex) {
    Expectations.waitUntil(
        List.of(regex, output),
        () -> {
          boolean ended = task.isDone();
          Matcher match = Pattern.compile(regex).matcher(output.toString());
          boolean found = match.find(readOffset);
          Expectations.check(found || !ended, output + "\nExpected: " + regex);
          readOffset = found ? match.end() : readOffset;
          return found;
        });
  }

  void expectExit(int exitCode) throws ExecutionException, InterruptedException {
    Expectations.waitUntil(List.of("the exit", output), task::isDone);
    Expectations.check(task.get() == exitCode, "exit code " + task.get() + " after " + output);
  }

  String getOutput() {
    return output.toString();
  }

  @Override
  public void close() {
    thread.interrupt();
    Expectations.waitUntil("the command's end", task::isDone);
  }
}
