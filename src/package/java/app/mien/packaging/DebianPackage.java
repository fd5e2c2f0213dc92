package app.mien.packaging;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Wraps the application in a {@code .deb}. Unlike jpackage's own, it puts the command on the PATH,
 * keeps the jars' dates, and runs no script when it is installed.
 *
 * @param root an unused directory, which stands for the root of the file system
 */
record DebianPackage(ProjectLayout project, Path root) {
  void build(Path image, Path out) throws IOException, InterruptedException {
    CommandRunner.run("cp", "-a", image, prepareTarget("opt/mien"));
    Files.createSymbolicLink(prepareTarget("usr/bin/mien"), Path.of("/opt/mien/bin/mien"));
    Files.copy(
        project.getIconPath(), prepareTarget("usr/share/icons/hicolor/512x512/apps/mien.png"));
    Files.copy(project.resolve("LICENSE"), prepareTarget("usr/share/doc/mien/copyright"));
    Files.copy(project.resolve("NOTICE"), prepareTarget("usr/share/doc/mien/NOTICE"));
    Files.writeString(
        prepareTarget("usr/share/bash-completion/completions/mien"),
        CommandRunner.run(image.resolve("bin/mien"), "completion"));
    project.expandTemplate(
        "linux/mien.desktop", prepareTarget("usr/share/applications/mien.desktop"), Map.of());
    String architecture = CommandRunner.run("dpkg", "--print-architecture").strip();
    project.expandTemplate(
        "linux/control",
        prepareTarget("DEBIAN/control"),
        Map.of(
            "ARCHITECTURE",
            architecture,
            // FFmpeg's jar includes these libraries for x86-64 only.
            "EXTRA_DEPENDENCIES",
            architecture.equals("arm64") ? ", libva2, libva-drm2, libdrm2" : "",
            "KILOBYTES",
            Directories.countBytes(root) / 1024));
    CommandRunner.run("chmod", "-R", "a+rX,go-w", root);
    CommandRunner.run("dpkg-deb", "--root-owner-group", "-Zzstd", "--build", root, out);
  }

  private Path prepareTarget(String path) throws IOException {
    Path file = root.resolve(path);
    Files.createDirectories(file.getParent());
    return file;
  }
}
