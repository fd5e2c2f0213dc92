package app.mien.packaging;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Runs the programs that packaging needs. */
final class CommandRunner {
  private CommandRunner() {}

  /** A program of the JDK that runs the build. */
  static Path getJdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name);
  }

  /** Runs a command and returns its output. A collection stands for all its arguments. */
  static String run(Object... arguments) throws IOException, InterruptedException {
    var command = new ArrayList<String>();
    for (Object argument : arguments) {
      (argument instanceof Collection<?> several ? several : List.of(argument))
          .forEach(part -> command.add(part.toString()));
    }
    Process process = new ProcessBuilder(command).start();
    var messages =
        CompletableFuture.supplyAsync(() -> process.errorReader().lines().collect(joining("\n")));
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(
          "`%s` failed.%n%s%s".formatted(String.join(" ", command), output, messages.join()));
    }
    return output;
  }
}
