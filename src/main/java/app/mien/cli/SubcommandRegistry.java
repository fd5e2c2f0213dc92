package app.mien.cli;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The list of commands. Reading all their options would take a fifth of a short run's time. */
final class SubcommandRegistry {
  private static final List<Class<?>> ALL =
      List.of(
          DemoCommand.class,
          EnrolCommand.class,
          TrainCommand.class,
          IdentifyCommand.class,
          WatchCommand.class,
          EvaluateCommand.class,
          PeopleCommand.class,
          LibraryCommand.class,
          SourcesCommand.class,
          SightingsCommand.class,
          AttendanceCommand.class,
          ServiceCommand.class,
          ExportCommand.class,
          ImportCommand.class,
          NetCommand.class,
          ServeCommand.class,
          DoctorCommand.class,
          CompletionCommand.class);

  private SubcommandRegistry() {}

  /** Adds the commands that these arguments could run. */
  static void addNamed(CommandLine root, String[] args) {
    List<String> arguments = Arrays.asList(args);
    for (Class<?> type : ALL) {
      Command command = type.getAnnotation(Command.class);
      if (arguments.contains(command.name())
          || !Collections.disjoint(arguments, Arrays.asList(command.aliases()))) {
        root.addSubcommand(type);
      }
    }
  }

  /** Adds the other commands, for whatever lists them: help, suggestions and completion. */
  static CommandLine addRemaining(CommandLine root) {
    for (Class<?> type : ALL) {
      if (!root.getSubcommands().containsKey(type.getAnnotation(Command.class).name())) {
        root.addSubcommand(type);
      }
    }
    return root;
  }
}
