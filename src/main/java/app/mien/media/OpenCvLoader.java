package app.mien.media;

import app.mien.platform.NativeLibraryExtractor;
import app.mien.platform.OperatingSystem;
import app.mien.platform.ProcessEnvironment;
import app.mien.platform.ShutdownGuard;
import org.opencv.core.Core;

/** Loads OpenCV's native library. Call {@link #load} before making the first {@code Mat}. */
public final class OpenCvLoader {
  private static boolean loaded;

  private OpenCvLoader() {}

  /** Loads the library, and returns its version. */
  public static String getVersion() {
    load();
    return Core.getVersionString();
  }

  /** Loads the library, if it is not loaded yet. */
  public static synchronized void load() {
    if (loaded) {
      return;
    }
    String system =
        switch (OperatingSystem.current()) {
          case LINUX -> "linux";
          case MAC -> "osx";
          case WINDOWS -> "windows";
        };
    String directory =
        "nu/pattern/opencv/" + system + (OperatingSystem.isArm() ? "/ARMv8" : "/x86_64");
    String name = System.mapLibraryName(Core.NATIVE_LIBRARY_NAME);
    // Mien reports a damaged file or a missing camera itself. OpenCV reads this as it loads.
    ProcessEnvironment.set("OPENCV_LOG_LEVEL", "OFF");
    try (var _ = ShutdownGuard.forNativeCall()) {
      System.load(
          NativeLibraryExtractor.extract(directory, name)
              .resolve(name)
              .toAbsolutePath()
              .toString());
      // Mien processes several images in parallel, and OpenCV's own threads would compete.
      Core.setNumThreads(0);
    } catch (LinkageError e) {
      throw NativeLibraryExtractor.createLoadFailure("OpenCV", e);
    }
    loaded = true;
  }
}
