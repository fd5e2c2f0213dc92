package app.mien.packaging;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * Makes {@code target/app}: the application's directory, an archive of it, and on Debian a package.
 */
public final class Packager {
  /** What the libraries and reflection need. Those that Mien's own classes name are added. */
  private static final String MODULES =
      "java.desktop,java.management,java.naming,java.sql,jdk.charsets,jdk.localedata,jdk.net,"
          + "jdk.unsupported,jdk.zipfs";

  /** The AOT cache is used only with jars of the date that it was made with. */
  private static final FileTime JAR_TIMESTAMP =
      FileTime.from(Instant.parse("2026-01-01T00:00:00Z"));

  private static final long MAX_BYTES = 300_000_000;

  private final ProjectLayout project;
  private final Platform platform;
  private final Path work;
  private final Path input;
  private final Path runtime;

  private Packager(ProjectLayout project, Platform platform) {
    this.project = project;
    this.platform = platform;
    work = project.resolve("target/packaging");
    input = work.resolve("input");
    runtime = work.resolve("runtime");
  }

  /** The arguments are the project's directory, its version and the platform's name. */
  public static void main(String[] args) throws IOException, InterruptedException {
    var project = new ProjectLayout(Path.of(args[0]), args[1]);
    new Packager(project, Platform.parse(args[2])).build("mien-" + args[1] + "-" + args[2]);
  }

  private void build(String archiveName) throws IOException, InterruptedException {
    Path out = project.resolve("target/app");
    Directories.delete(out);
    Directories.delete(work);
    collectJars();
    linkRuntime();
    recordAotCache();
    Path image = assembleImage(out);
    long bytes = Directories.countBytes(image);
    if (bytes > MAX_BYTES) {
      throw new IOException("The application has grown to " + bytes / 1_000_000 + " MB.");
    }
    // Unlike a zip file, it keeps the jars' dates in every time zone.
    CommandRunner.run(
        "tar",
        "-czf",
        out.resolve(archiveName + ".tar.gz"),
        "-C",
        out,
        platform.getDirectoryName());
    if (platform.isLinux() && Files.exists(Path.of("/etc/debian_version"))) {
      new DebianPackage(project, work.resolve("deb")).build(image, out);
    }
    Directories.delete(work);
    System.out.printf("Made %s (%d MB), and its packages beside it.%n", image, bytes / 1_000_000);
  }

  /** The jars, with this platform's native libraries only. */
  private void collectJars() throws IOException {
    Path libraries = Files.createDirectories(input.resolve("lib"));
    Files.copy(project.resolve("target/mien.jar"), input.resolve("mien.jar"));
    for (String name : List.of("LICENSE", "NOTICE")) {
      Files.copy(project.resolve(name), input.resolve(name));
    }
    for (Path library : Directories.listFiles(project.resolve("target/lib"))) {
      Path copy = Files.copy(library, libraries.resolve(library.getFileName()));
      try (FileSystem jar = FileSystems.newFileSystem(copy)) {
        for (Path entry : Directories.listFiles(jar.getPath("/"))) {
          if (platform.isUnneeded(entry.toString())) {
            Files.delete(entry);
          }
        }
      }
    }
    setJarTimestamps(input);
  }

  private static void setJarTimestamps(Path directory) throws IOException {
    for (Path file : Directories.listFiles(directory)) {
      if (file.toString().endsWith(".jar")) {
        Files.setLastModifiedTime(file, JAR_TIMESTAMP);
      }
    }
  }

  private void linkRuntime() throws IOException, InterruptedException {
    String referencedModules =
        CommandRunner.run(
            CommandRunner.getJdkTool("jdeps"),
            List.of("--print-module-deps", "--ignore-missing-deps"),
            project.resolve("target/classes"));
    CommandRunner.run(
        CommandRunner.getJdkTool("jlink"),
        List.of("--add-modules", MODULES + "," + referencedModules.strip()),
        List.of("--strip-java-debug-attributes", "--no-header-files", "--no-man-pages"),
        List.of("--compress", "zip-6", "--output", runtime));
  }

  private List<String> readJvmOptions() throws IOException {
    return Files.readAllLines(project.resolve("src/main/launcher/jvm.options")).stream()
        .filter(line -> line.startsWith("-"))
        .toList();
  }

  /** Records the AOT cache, with no machine code in it: that fits one processor only. */
  private void recordAotCache() throws IOException, InterruptedException {
    CommandRunner.run(
        runtime.resolve("bin/java"),
        readJvmOptions(),
        List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTAdapterCaching"),
        "-XX:AOTCacheOutput=" + input.resolve("mien.aot"),
        List.of("-jar", input.resolve("mien.jar"), "--rehearse"));
  }

  private Path assembleImage(Path out) throws IOException, InterruptedException {
    CommandRunner.run(
        CommandRunner.getJdkTool("jpackage"),
        List.of("--type", "app-image", "--name", platform.getApplicationName(), "--vendor", "Mien"),
        List.of("--app-version", project.version(), "--description", "Mien"),
        List.of("--input", input, "--main-jar", "mien.jar", "--runtime-image", runtime),
        readJvmOptions().stream()
            .flatMap(option -> List.of("--java-options", option).stream())
            .toList(),
        List.of("--java-options", "--enable-native-access=ALL-UNNAMED"),
        List.of("--java-options", "-XX:AOTCache=$APPDIR/mien.aot"),
        createPlatformOptions(),
        List.of("--dest", out));
    Path image = out.resolve(platform.getDirectoryName());
    setJarTimestamps(image.resolve(platform.getJarDirectory()));
    Path command = image.resolve(platform.getLauncherPath());
    CommandRunner.run(command, "demo", "--picture", work.resolve("demo.png"));
    if (platform.isLinux()) {
      replaceLauncher(command, image.resolve(platform.getJarDirectory()));
    }
    return image;
  }

  private List<Object> createPlatformOptions() throws IOException {
    var icons = new IconConverter(project.getIconPath());
    return switch (platform) {
      case LINUX_X86_64, LINUX_ARM64 -> List.of("--icon", project.getIconPath());
      case WINDOWS_X86_64 ->
          List.of(
              "--icon",
              icons.writeIco(work.resolve("Mien.ico")),
              "--add-launcher",
              "mien-cli=" + project.resolve("src/package/windows/console.properties"));
      case MACOSX_ARM64 -> {
        Path resources = work.resolve("resources");
        project.expandTemplate("macos/Info.plist", resources.resolve("Info.plist"), Map.of());
        yield List.of(
            "--icon",
            icons.writeIcns(work.resolve("Mien.icns")),
            "--resource-dir",
            resources,
            "--mac-package-identifier",
            "app.mien");
      }
    };
  }

  /** On Linux the locale must be set before Java starts, which jpackage's launcher cannot do. */
  private void replaceLauncher(Path command, Path jars) throws IOException {
    project.expandTemplate("linux/mien", command, Map.of());
    for (String name : List.of("jvm.options", "start.sh")) {
      Files.copy(project.resolve("src/main/launcher/" + name), jars.resolve(name));
    }
    Files.delete(jars.resolve("mien.cfg"));
    Files.delete(jars.resolveSibling("libapplauncher.so"));
  }
}
