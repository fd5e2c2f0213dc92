package app.mien.cli;

import app.mien.Mien;
import app.mien.error.Messages;
import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The top of the command line. With no command, it opens the window. */
@Command(
    name = "mien",
    description = {
      "Identifies faces in photos and video, on this computer alone.",
      "With no command, it opens the window."
    },
    commandListHeading = "%nCommands:%n",
    footer = {
      "%nExamples:",
      "  mien demo",
      "  mien enrol photos-by-person",
      "  mien identify holiday --annotate labelled",
      "  mien identify --help"
    })
public final class MienCommand implements Runnable {
  @Option(
      names = "--home",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description = "The gallery's folder. The default is MIEN_HOME, or your data folder.")
  @Nullable Path home;

  @Option(names = "--kiosk", description = "Open the window full screen, to greet arrivals.")
  boolean kiosk;

  @Option(
      names = "--video",
      paramLabel = "FILE_OR_URL",
      description = "Open the window on a video or stream instead of a camera.")
  @Nullable String video;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      description = "Show the version.")
  boolean version;

  private final FrontEndLauncher frontEnds;
  private final PrintWriter out;

  private MienCommand(FrontEndLauncher frontEnds, PrintWriter out) {
    this.frontEnds = frontEnds;
    this.out = out;
  }

  /** Runs a command on these streams, and returns its exit code. */
  public static int run(
      FrontEndLauncher frontEnds, PrintWriter out, PrintWriter rawErr, String... args) {
    var err = new PrintWriter(new RedactingWriter(rawErr, args), true);
    var root = new CommandLine(new MienCommand(frontEnds, out));
    SubcommandRegistry.addNamed(root, args);
    try {
      return root.setOut(out)
          .setErr(err)
          .registerConverter(Path.class, MienCommand::toPath)
          .setCaseInsensitiveEnumValuesAllowed(true)
          // A name or a file may start with @.
          .setExpandAtFiles(false)
          .setExecutionStrategy(parsed -> {
            if (parsed.isUsageHelpRequested()) {
              SubcommandRegistry.addRemaining(root);
            }
            return new CommandLine.RunLast().execute(parsed);
          })
          .setParameterExceptionHandler((e, _) -> {
            SubcommandRegistry.addRemaining(root);
            return reportUsageError(e, err);
          })
          .setExecutionExceptionHandler((e, _, _) -> {
            err.println(Messages.describe(e));
            return 1;
          })
          .execute(args);
    } catch (OutOfMemoryError | LinkageError e) {
      err.println(Messages.describe(e));
      return 1;
    }
  }

  /** Results quote file names on standard output, so an address must never be taken for one. */
  private static Path toPath(String argument) {
    if (Messages.isSensitive(argument) && !new File(argument).exists()) {
      throw new CommandLine.TypeConversionException(
          "that is an address, not a file. To watch a stream: mien watch --video URL");
    }
    return Path.of(argument);
  }

  private static int reportUsageError(ParameterException e, PrintWriter err) {
    err.println(e.getMessage());
    UnmatchedArgumentException.printSuggestions(e, err);
    err.println("See: " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
    return 2;
  }

  @Override
  public void run() {
    if (version) {
      out.println("Mien " + Mien.class.getPackage().getImplementationVersion());
    } else {
      frontEnds.openWindow(getHome(), kiosk, video);
    }
  }

  Path getHome() {
    return home == null ? Mien.defaultHome() : home;
  }

  FrontEndLauncher frontEnds() {
    return frontEnds;
  }
}
