package app.mien.packaging;

import java.util.List;
import java.util.Locale;

/** A platform: its directory in each jar of native libraries, and jpackage's layout on it. */
enum Platform {
  LINUX_X86_64("linux/x86_64", "linux-x64", "Linux/x86_64"),
  LINUX_ARM64("linux/ARMv8", "linux-aarch64", "Linux/aarch64"),
  WINDOWS_X86_64("windows/x86_64", "win-x64", "Windows/x86_64"),
  MACOSX_ARM64("osx/ARMv8", "osx-aarch64", "Mac/aarch64");

  private static final String OPENCV = "/nu/pattern/opencv/";
  private static final String ONNX = "/ai/onnxruntime/native/";
  private static final String SQLITE = "/org/sqlite/native/";

  private final String openCv;
  private final String onnx;
  private final String sqlite;

  Platform(String openCv, String onnx, String sqlite) {
    this.openCv = openCv;
    this.onnx = onnx;
    this.sqlite = sqlite;
  }

  /** From a name such as {@code linux-x86_64}. */
  static Platform parse(String name) {
    return valueOf(name.replace('-', '_').toUpperCase(Locale.ROOT));
  }

  /** Whether a jar's entry is another platform's library, or symbols for a debugger. */
  boolean isUnneeded(String entry) {
    String directory = entry.substring(0, entry.lastIndexOf('/'));
    return (entry.startsWith(OPENCV) || entry.startsWith(ONNX) || entry.startsWith(SQLITE))
        && !List.of(OPENCV + openCv, ONNX + onnx, SQLITE + sqlite).contains(directory);
  }

  boolean isLinux() {
    return this == LINUX_X86_64 || this == LINUX_ARM64;
  }

  /** The application's name, which jpackage gives to its directory and its launcher. */
  String getApplicationName() {
    return isLinux() ? "mien" : "Mien";
  }

  String getDirectoryName() {
    return this == MACOSX_ARM64 ? "Mien.app" : getApplicationName();
  }

  /** Where the jars are, in {@link #getDirectoryName}. */
  String getJarDirectory() {
    return switch (this) {
      case LINUX_X86_64, LINUX_ARM64 -> "lib/app";
      case WINDOWS_X86_64 -> "app";
      case MACOSX_ARM64 -> "Contents/app";
    };
  }

  /** Where the launcher for a terminal is, in {@link #getDirectoryName}. */
  String getLauncherPath() {
    return switch (this) {
      case LINUX_X86_64, LINUX_ARM64 -> "bin/mien";
      case WINDOWS_X86_64 -> "mien-cli.exe";
      case MACOSX_ARM64 -> "Contents/MacOS/Mien";
    };
  }
}
