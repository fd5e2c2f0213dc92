package app.mien.vision;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import app.mien.platform.NativeLibraryExtractor;
import app.mien.platform.OperatingSystem;
import app.mien.platform.ProcessEnvironment;
import app.mien.platform.ShutdownGuard;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Starts ONNX Runtime, with its telemetry off. */
public final class OnnxRuntime {
  private static @Nullable OrtEnvironment environment;

  private OnnxRuntime() {}

  /** Loads the library, and returns its version. */
  public static String getVersion() {
    return getEnvironment().getVersion();
  }

  static synchronized OrtEnvironment getEnvironment() {
    if (environment == null) {
      // Official builds report to Microsoft and keep a device id. The API's switch comes too late
      // for the first report; only this variable prevents all of it.
      ProcessEnvironment.set("ORT_DISABLE_TELEMETRY", "1");
      System.setProperty("onnxruntime.native.path", extractLibraries().toAbsolutePath().toString());
      try (var _ = ShutdownGuard.forNativeCall()) {
        if (OperatingSystem.current() == OperatingSystem.WINDOWS) {
          NativeLibraryExtractor.loadWindowsRuntime();
        }
        keepAlive();
        environment = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_ERROR);
        environment.setTelemetry(false);
      } catch (LinkageError e) {
        throw NativeLibraryExtractor.createLoadFailure("ONNX Runtime", e);
      } catch (OrtException | ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    }
    return environment;
  }

  /**
   * The Java binding frees the environment in a shutdown hook, under threads that still use it. The
   * native one counts its references, so this takes one first, for which there is no public method.
   */
  private static void keepAlive() throws ReflectiveOperationException {
    // Initialising this class loads the native library.
    MethodHandles.lookup().ensureInitialized(OrtEnvironment.class);
    Field api = Class.forName("ai.onnxruntime.OnnxRuntime").getDeclaredField("ortApiHandle");
    Method create =
        OrtEnvironment.class.getDeclaredMethod("createHandle", long.class, int.class, String.class);
    api.setAccessible(true);
    create.setAccessible(true);
    create.invoke(
        null, api.getLong(null), OrtLoggingLevel.ORT_LOGGING_LEVEL_ERROR.getValue(), "mien");
  }

  private static Path extractLibraries() {
    String system =
        switch (OperatingSystem.current()) {
          case LINUX -> "linux";
          case MAC -> "osx";
          case WINDOWS -> "win";
        };
    return NativeLibraryExtractor.extract(
        "ai/onnxruntime/native/" + system + (OperatingSystem.isArm() ? "-aarch64" : "-x64"),
        System.mapLibraryName("onnxruntime"),
        System.mapLibraryName("onnxruntime4j_jni"));
  }
}
