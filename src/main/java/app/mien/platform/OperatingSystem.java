package app.mien.platform;

import java.nio.file.Path;

/** The operating system, and the directories it gives a user's programs. */
public enum OperatingSystem {
  LINUX,
  MAC,
  WINDOWS;

  /** The system that this process runs on. */
  public static OperatingSystem current() {
    String name = System.getProperty("os.name");
    return name.startsWith("Windows") ? WINDOWS : name.startsWith("Mac") ? MAC : LINUX;
  }

  /** Whether the processor is a 64-bit Arm; otherwise it is x86-64. */
  public static boolean isArm() {
    return System.getProperty("os.arch").equals("aarch64");
  }

  /** The default gallery directory. On Windows it is the local one, so faces do not roam. */
  public Path getDataDirectory() {
    return switch (this) {
      case LINUX -> resolveDirectory("XDG_DATA_HOME", ".local/share").resolve("mien");
      case MAC -> getUserHome().resolve("Library/Application Support/Mien");
      case WINDOWS -> resolveDirectory("LOCALAPPDATA", "AppData/Local").resolve("Mien/gallery");
    };
  }

  /** A directory for files that can be made again. It never holds anything about a person. */
  public Path getCacheDirectory() {
    return switch (this) {
      case LINUX -> resolveDirectory("XDG_CACHE_HOME", ".cache").resolve("mien");
      case MAC -> getUserHome().resolve("Library/Caches/Mien");
      case WINDOWS -> resolveDirectory("LOCALAPPDATA", "AppData/Local").resolve("Mien/cache");
    };
  }

  private static Path resolveDirectory(String variable, String relativeDefault) {
    String value = System.getenv(variable);
    return value == null || value.isBlank()
        ? getUserHome().resolve(relativeDefault)
        : Path.of(value);
  }

  private static Path getUserHome() {
    return Path.of(System.getProperty("user.home"));
  }
}
