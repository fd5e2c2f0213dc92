package app.mien.cli;

import app.mien.launch.DefaultFrontEndLauncher;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One run of the command line inside the test's process. */
public record CommandResult(int exit, String out, String err) {
  public static CommandResult mien(Object... args) {
    var out = new StringWriter();
    var err = new StringWriter();
    int exit =
        MienCommand.run(
            new DefaultFrontEndLauncher(),
            new PrintWriter(out, true),
            new PrintWriter(err, true),
            Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
    return new CommandResult(exit, out.toString(), err.toString());
  }

  /** The output as JSON, one object a line. */
  public List<JsonNode> json() {
    return out.lines().map(JsonMapper.shared()::readTree).toList();
  }
}
