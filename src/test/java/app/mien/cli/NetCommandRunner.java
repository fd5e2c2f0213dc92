package app.mien.cli;

import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs {@code mien net}. */
final class NetCommandRunner {
  private NetCommandRunner() {}

  static Path getExample(String name) {
    return Path.of("src/examples", name);
  }

  static CommandResult runNet(Object... args) {
    return CommandResult.mien(Stream.concat(Stream.of("net"), Stream.of(args)).toArray());
  }
}
