package app.mien.live;

import app.mien.error.MienException;
import app.mien.platform.OperatingSystem;
import app.mien.platform.OutputFile;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Registers Mien with the user's service manager. The definition holds no address or password. */
public final class Autostart {
  private static final String UNIT_NAME = "mien.service";
  private static final String TASK_NAME = "Mien";
  private static final OutputFile.Kind DEFINITION =
      new OutputFile.Kind(
          "a service that Mien wrote",
          true,
          header -> header.replace("\0", "").contains(ServiceDefinition.MARKER));

  /** What is started. */
  public enum Mode {
    WATCH,
    KIOSK;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final OperatingSystem system;
  private final Path file;
  private final Path home;
  private final List<String> launcher;
  private final Consumer<List<String>> commandRunner;

  /** {@code commandRunner} throws a {@code MienException} if a command fails. */
  Autostart(
      OperatingSystem system,
      Path directory,
      Path home,
      List<String> launcher,
      Consumer<List<String>> commandRunner) {
    this.system = system;
    this.home = home.toAbsolutePath().normalize();
    this.launcher = launcher;
    this.commandRunner = commandRunner;
    file =
        directory.resolve(
            switch (system) {
              case LINUX -> UNIT_NAME;
              case MAC -> ServiceDefinition.LAUNCHD_LABEL + ".plist";
              case WINDOWS -> "service.xml";
            });
  }

  static Autostart forCurrentUser(Path home) {
    OperatingSystem system = OperatingSystem.current();
    Path userHome = Path.of(System.getProperty("user.home"));
    Path directory =
        switch (system) {
          case LINUX ->
              Optional.ofNullable(System.getenv("XDG_CONFIG_HOME"))
                  .filter(value -> !value.isBlank())
                  .map(Path::of)
                  .orElse(userHome.resolve(".config"))
                  .resolve("systemd/user");
          case MAC -> userHome.resolve("Library/LaunchAgents");
          case WINDOWS -> system.getDataDirectory().resolveSibling("service");
        };
    return new Autostart(system, directory, home, findLauncher(system), Autostart::runProcess);
  }

  /** The command that starts this installation, without a console window and without PATH. */
  private static List<String> findLauncher(OperatingSystem system) {
    String application = System.getProperty("jpackage.app-path");
    if (application != null) {
      return List.of(application.replace("mien-cli.exe", "Mien.exe"));
    }
    var command = new ArrayList<String>();
    command.add(
        Path.of(
                System.getProperty("java.home"),
                "bin",
                system == OperatingSystem.WINDOWS ? "javaw.exe" : "java")
            .toString());
    // The launch scripts pass the JVM's options as an argument file, before anything else.
    Stream.of(ProcessHandle.current().info().arguments().orElse(new String[0]))
        .limit(1)
        .filter(argument -> argument.startsWith("@"))
        .forEach(argument -> command.add("@" + toAbsolutePath(argument.substring(1))));
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(Autostart::toAbsolutePath)
            .collect(Collectors.joining(File.pathSeparator));
    command.addAll(
        List.of("--enable-native-access=ALL-UNNAMED", "-cp", classPath, "app.mien.launch.Main"));
    return List.copyOf(command);
  }

  private static String toAbsolutePath(String path) {
    return new File(path).getAbsolutePath();
  }

  private static void runProcess(List<String> command) {
    try {
      Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
      process.getOutputStream().close();
      String output = process.inputReader().readAllAsString().strip();
      if (process.onExit().join().exitValue() != 0) {
        throw new MienException(String.join(" ", command) + " failed: " + output);
      }
    } catch (IOException e) {
      throw new MienException(
          "Cannot run " + command.getFirst() + ", which manages services on this system.", e);
    }
  }

  /** The definition, which exists while the service is installed. */
  public Path getFile() {
    return file;
  }

  public boolean isInstalled() {
    return Files.exists(file);
  }

  /**
   * Installs the service in place of an earlier one.
   *
   * @param startsNow whether it also starts at once
   * @return whether it starts at boot; if not, it starts at login
   */
  public boolean install(Mode mode, boolean startsNow) {
    var command = new ArrayList<>(launcher);
    command.addAll(List.of("--home", home.toString()));
    command.addAll(mode == Mode.KIOSK ? List.of("--kiosk") : List.of("watch", "--unattended"));
    var definition = new ServiceDefinition(command, mode);
    byte[] content =
        switch (system) {
          case LINUX -> definition.toSystemdUnit().getBytes(StandardCharsets.UTF_8);
          case MAC -> definition.toLaunchdAgent().getBytes(StandardCharsets.UTF_8);
          case WINDOWS ->
              ("\ufeff" + definition.toWindowsTask(System.getProperty("user.name")))
                  .getBytes(StandardCharsets.UTF_16LE);
        };
    try {
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
    } catch (IOException e) {
      throw MienException.of("Cannot write " + file, e);
    }
    boolean wasInstalled = isInstalled();
    new OutputFile(file, DEFINITION).write(content);
    try {
      register();
    } catch (MienException e) {
      if (!wasInstalled) {
        deleteFile();
      }
      throw e;
    }
    if (startsNow) {
      stop();
      start();
    }
    return system == OperatingSystem.LINUX
        && mode == Mode.WATCH
        && tryCommand("loginctl", "enable-linger");
  }

  private void register() {
    switch (system) {
      case LINUX -> {
        runCommand("systemctl", "--user", "daemon-reload");
        // Unlike enable, it removes the link of an earlier mode's target.
        runCommand("systemctl", "--user", "reenable", UNIT_NAME);
      }
      case MAC -> {} // launchd reads the directory at each login.
      case WINDOWS ->
          runCommand("schtasks", "/Create", "/F", "/TN", TASK_NAME, "/XML", file.toString());
    }
  }

  private void start() {
    switch (system) {
      case LINUX -> runCommand("systemctl", "--user", "start", UNIT_NAME);
      case MAC -> runCommand("launchctl", "load", "-w", file.toString());
      case WINDOWS -> runCommand("schtasks", "/Run", "/TN", TASK_NAME);
    }
  }

  /** It is no error if the service is not running. */
  private void stop() {
    boolean _ =
        switch (system) {
          case LINUX -> tryCommand("systemctl", "--user", "stop", UNIT_NAME);
          case MAC -> tryCommand("launchctl", "remove", ServiceDefinition.LAUNCHD_LABEL);
          case WINDOWS -> tryCommand("schtasks", "/End", "/TN", TASK_NAME);
        };
  }

  /**
   * Removes the service, and returns false if none was installed.
   *
   * @param stopsNow whether a running one is also stopped, which may be the calling process
   */
  public boolean remove(boolean stopsNow) {
    if (!isInstalled()) {
      return false;
    }
    new OutputFile(file, DEFINITION).check();
    if (stopsNow) {
      stop();
    }
    switch (system) {
      case LINUX -> runCommand("systemctl", "--user", "disable", UNIT_NAME);
      case MAC -> {}
      case WINDOWS -> runCommand("schtasks", "/Delete", "/F", "/TN", TASK_NAME);
    }
    deleteFile();
    return true;
  }

  private void deleteFile() {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw MienException.of("Cannot delete " + file, e);
    }
  }

  private void runCommand(String... command) {
    commandRunner.accept(List.of(command));
  }

  private boolean tryCommand(String... command) {
    try {
      runCommand(command);
      return true;
    } catch (MienException e) {
      return false;
    }
  }
}
