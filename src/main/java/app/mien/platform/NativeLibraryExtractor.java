package app.mien.platform;

import app.mien.error.MienException;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Unpacks native libraries from their jars once, into the user's cache directory. By default,
 * OpenCV, ONNX Runtime and SQLite unpack about 100 MB at every start.
 */
public final class NativeLibraryExtractor {
  /** The part of the Visual C++ runtime that ONNX Runtime needs and the JDK lacks. */
  public static final String WINDOWS_RUNTIME_RESOURCE =
      "org/bytedeco/javacpp/windows-x86_64/msvcp140_1.dll";

  private NativeLibraryExtractor() {}

  /**
   * Loads {@link #WINDOWS_RUNTIME_RESOURCE}, after which Windows resolves imports of it by name.
   */
  public static void loadWindowsRuntime() {
    int slashIndex = WINDOWS_RUNTIME_RESOURCE.lastIndexOf('/');
    String name = WINDOWS_RUNTIME_RESOURCE.substring(slashIndex + 1);
    System.load(
        extract(WINDOWS_RUNTIME_RESOURCE.substring(0, slashIndex), name)
            .resolve(name)
            .toAbsolutePath()
            .toString());
  }

  /**
   * Returns a directory that holds the named files.
   *
   * @param resourceDirectory where the files are on the class path, with no slash at either end
   */
  public static Path extract(String resourceDirectory, String... names) {
    Path directory = OperatingSystem.current().getCacheDirectory();
    try {
      // The checksum in the directory's name separates the releases of a library.
      var first = (JarURLConnection) getResource(resourceDirectory, names[0]).openConnection();
      directory =
          directory.resolve(names[0] + "-" + Long.toHexString(first.getJarEntry().getCrc()));
      for (String name : names) {
        if (!Files.exists(directory.resolve(name))) {
          copyAtomically(getResource(resourceDirectory, name), directory, name);
        }
      }
      return directory;
    } catch (IOException e) {
      throw MienException.of("Cannot unpack native libraries into " + directory, e);
    }
  }

  /** The failure to load {@code library}, with the system components that it depends on. */
  public static MienException createLoadFailure(String library, LinkageError error) {
    Throwable cause = error;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    String requirement =
        switch (OperatingSystem.current()) {
          case WINDOWS ->
              "Windows N and Windows Server need the Media Feature Pack (Media Foundation).";
          case MAC -> "Mien needs macOS 15 or later.";
          case LINUX ->
              "Mien needs glibc 2.35 or later, libudev1, and on Arm libva2, libva-drm2 and libdrm2.";
        };
    return new MienException(
        "Cannot load " + library + ": " + cause.getMessage() + ". " + requirement, error);
  }

  private static URL getResource(String directory, String name) {
    URL url = NativeLibraryExtractor.class.getResource("/" + directory + "/" + name);
    if (url == null) {
      throw new MienException("This build has no " + name + " for this platform.");
    }
    return url;
  }

  /** Another process may start meanwhile, and must never load a partly written library. */
  private static void copyAtomically(URL source, Path directory, String name) throws IOException {
    try (InputStream in = source.openStream()) {
      new OutputFile(Files.createDirectories(directory).resolve(name), OutputFile.Kind.INTERNAL)
          .write(true, in::transferTo);
    }
  }
}
