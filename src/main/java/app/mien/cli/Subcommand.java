package app.mien.cli;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What every command has: its two streams, and an exit code that records failures. */
abstract class Subcommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  private boolean failed;

  /** Does the work. A {@code MienException} ends it with its message and exit code 1. */
  abstract void run();

  @Override
  public final Integer call() {
    run();
    out().flush();
    return failed ? 1 : 0;
  }

  /** For results. */
  final PrintWriter out() {
    return spec.commandLine().getOut();
  }

  /** For progress and messages. */
  final PrintWriter err() {
    return spec.commandLine().getErr();
  }

  /** Reports a failure that does not end the command. */
  final void reportFailure(String message) {
    err().println(message);
    failed = true;
  }

  /** An exception that ends the command with exit code 2. */
  final ParameterException createUsageError(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  final MienCommand root() {
    return (MienCommand) spec.root().userObject();
  }
}
