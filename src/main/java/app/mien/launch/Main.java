package app.mien.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.mien.cli.MienCommand;
import app.mien.platform.OperatingSystem;
import app.mien.platform.ShutdownGuard;
import app.mien.platform.WindowsCommandLine;
import app.mien.platform.WindowsConsoleWriter;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Optional;

/** Starts Mien. */
public final class Main {
  private static final boolean IS_WINDOWS = OperatingSystem.current() == OperatingSystem.WINDOWS;

  private Main() {}

  public static void main(String[] args) throws IOException {
    // Java 2D only ever draws labels in memory, so it must not look for a display.
    System.setProperty("java.awt.headless", "true");
    ShutdownGuard.enforce();
    if (args.length == 1 && args[0].equals(AotTrainingRun.ARGUMENT)) {
      AotTrainingRun.run();
      System.exit(0);
    }
    System.exit(
        MienCommand.run(
            new DefaultFrontEndLauncher(),
            createWriter(System.out, WindowsConsoleWriter.STANDARD_OUTPUT),
            createWriter(System.err, WindowsConsoleWriter.STANDARD_ERROR),
            IS_WINDOWS ? WindowsCommandLine.recoverArguments(args) : args));
  }

  /** Writes UTF-8, except to a Windows console. */
  private static PrintWriter createWriter(PrintStream stream, int windowsStream) {
    return (IS_WINDOWS ? WindowsConsoleWriter.open(windowsStream) : Optional.<Writer>empty())
        .map(console -> new PrintWriter(console, true))
        .orElseGet(() -> new PrintWriter(stream, true, UTF_8));
  }
}
