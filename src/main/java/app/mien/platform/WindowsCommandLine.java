package app.mien.platform;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Recovers the program's arguments on Windows. Java's launcher converts them to the ANSI code page,
 * which replaces other characters, and cmd.exe cuts them at an unquoted {@code &}.
 */
public final class WindowsCommandLine {
  /** Set by mien.cmd to cmd.exe's own command line, if that holds a URL with an ampersand. */
  private static final String SHELL_COMMAND_VARIABLE = "MIEN_SHELL_COMMAND";

  private WindowsCommandLine() {}

  /** The arguments as they were typed, given those that {@code main} received. */
  public static String[] recoverArguments(String[] received) {
    List<String> arguments = List.of(received);
    String commandLine = WindowsApi.readString(WindowsApi.call("kernel32", "GetCommandLineW"));
    if (commandLine.chars().anyMatch(character -> character > 127)) {
      arguments =
          selectProgramArguments(
                  split(commandLine), System.getProperty("jpackage.app-path") != null)
              .map(WindowsCommandLine::expandWildcards)
              .orElse(arguments);
    }
    String shellCommand = System.getenv(SHELL_COMMAND_VARIABLE);
    if (shellCommand != null) {
      arguments = restoreCutUrl(arguments, shellCommand, WindowsCommandLine::split);
    }
    return arguments.toArray(String[]::new);
  }

  /** The words after the launcher's own; empty if they cannot be told apart. */
  static Optional<List<String>> selectProgramArguments(
      List<String> words, boolean isInstalledLauncher) {
    if (isInstalledLauncher) {
      return Optional.of(words.subList(1, words.size()));
    }
    return IntStream.range(1, words.size())
        .filter(index ->
            words.get(index - 1).equals("-jar") || words.get(index).equals("app.mien.launch.Main"))
        .mapToObj(index -> words.subList(index + 1, words.size()))
        .findFirst();
  }

  /** Expands {@code *} and {@code ?} in a file name, as Java's launcher does. */
  static List<String> expandWildcards(List<String> arguments) {
    return arguments.stream().flatMap(WindowsCommandLine::expandWildcard).toList();
  }

  private static Stream<String> expandWildcard(String argument) {
    int nameStart = Math.max(argument.lastIndexOf('/'), argument.lastIndexOf('\\')) + 1;
    String directory = argument.substring(0, nameStart);
    String glob = argument.substring(nameStart);
    String[] names = glob.matches(".*[*?].*") ? new File(directory + ".").list() : null;
    Pattern pattern =
        Pattern.compile(
            "(?iu)" + Pattern.quote(glob).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"));
    List<String> matches =
        Stream.ofNullable(names)
            .flatMap(Stream::of)
            .filter(pattern.asMatchPredicate())
            .sorted()
            .toList();
    return matches.isEmpty() ? Stream.of(argument) : matches.stream().map(directory::concat);
  }

  /** Appends what followed the last argument in {@code shellCommand}, if that is a cut URL. */
  static List<String> restoreCutUrl(
      List<String> arguments, String shellCommand, Function<String, List<String>> splitter) {
    int cutIndex =
        arguments.isEmpty() || !arguments.getLast().contains("://")
            ? -1
            : shellCommand.indexOf(arguments.getLast() + "&");
    if (cutIndex < 0) {
      return arguments;
    }
    // cmd.exe's command has one more pair of quotes around it.
    String rest = shellCommand.substring(cutIndex).stripTrailing();
    boolean hasOuterQuote = rest.chars().filter(character -> character == '"').count() % 2 == 1;
    List<String> words =
        splitter.apply("mien " + (hasOuterQuote ? rest.replaceFirst("\"$", "") : rest));
    return Stream.concat(arguments.stream().limit(arguments.size() - 1), words.stream().skip(1))
        .toList();
  }

  private static List<String> split(String commandLine) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment count = arena.allocate(JAVA_INT);
      long array =
          WindowsApi.call(
              "shell32", "CommandLineToArgvW", arena.allocateFrom(commandLine, UTF_16LE), count);
      long[] pointers =
          MemorySegment.ofAddress(array)
              .reinterpret(8L * count.get(JAVA_INT, 0))
              .toArray(JAVA_LONG);
      List<String> words = LongStream.of(pointers).mapToObj(WindowsApi::readString).toList();
      WindowsApi.call("kernel32", "LocalFree", array);
      return words;
    }
  }
}
