package app.mien.ui;

import app.mien.error.Messages;
import app.mien.error.MienException;
import app.mien.media.VideoInput;
import app.mien.media.VideoInput.VideoFile;
import app.mien.platform.OperatingSystem;
import app.mien.ui.controls.RepeatingTimer;
import app.mien.ui.controls.SystemFilePicker;
import app.mien.ui.controls.UiContext;
import app.mien.ui.model.ScreenId;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Starts JavaFX and the window. A process can do so once. */
public final class DesktopApplication {
  /** Held here, because the logging system would drop a logger that nobody holds. */
  private static final Logger JAVAFX = Logger.getLogger("javafx");

  private static final long TRAINING_RUN_TIMEOUT_SECONDS = 20;

  private DesktopApplication() {}

  /**
   * Opens the window, and returns once it is closed.
   *
   * @param video a file or URL to use as the camera
   */
  public static void open(Path home, boolean kiosk, @Nullable String video) {
    run(home, kiosk, video == null ? null : VideoInput.parse(video), (_, _) -> {});
  }

  /**
   * Visits every screen with no display, so that the JDK can record what the window loads. A
   * computer that cannot draw text has no window to speed up, so failure is not reported.
   */
  public static void runForAotTraining(Path home, Path video) {
    System.setProperty("glass.platform", "headless");
    System.setProperty("prism.order", "sw");
    var _ =
        CompletableFuture.runAsync(
                () -> run(home, false, new VideoFile(video), DesktopApplication::visitScreens),
                Thread.ofPlatform().daemon()::start)
            .orTimeout(TRAINING_RUN_TIMEOUT_SECONDS, TimeUnit.SECONDS)
            .exceptionally(_ -> null)
            .join();
  }

  private static void visitScreens(Stage stage, UiContext context) {
    Iterator<ScreenId> screens = List.of(ScreenId.values()).iterator();
    new RepeatingTimer(
            0.25,
            () -> {
              if (screens.hasNext()) {
                context.navigation().screen().set(screens.next());
              } else {
                stage.close();
              }
            })
        .setRunning(true);
  }

  private static void run(
      Path home, boolean kiosk, @Nullable VideoInput input, BiConsumer<Stage, UiContext> opened) {
    var closed = new CompletableFuture<MainWindow>();
    startToolkit(() -> {
      try {
        var stage = new Stage();
        var window = new MainWindow(stage, home, new SystemFilePicker(stage));
        Thread.currentThread()
            .setUncaughtExceptionHandler(
                (_, e) -> window.getContext().notifications().showError(Messages.describe(e)));
        stage.setOnHidden(_ -> closed.complete(window));
        window.show(kiosk, input);
        opened.accept(stage, window.getContext());
      } catch (RuntimeException | LinkageError e) {
        closed.completeExceptionally(e);
      }
    });
    try {
      MainWindow window = closed.join();
      // Ending the process while a departure or a change is being written would lose it.
      window.close();
    } catch (CompletionException e) {
      throw createStartupError(e);
    } finally {
      Platform.exit();
    }
  }

  private static void startToolkit(Runnable first) {
    // JavaFX warns of being on the class path, where it works, and where the JDK can cache it.
    JAVAFX.setFilter(record -> !record.getLevel().equals(java.util.logging.Level.WARNING));
    Platform.setImplicitExit(false);
    try {
      Platform.startup(first);
    } catch (RuntimeException | LinkageError e) {
      throw createStartupError(e);
    }
  }

  private static MienException createStartupError(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    boolean isLinux = OperatingSystem.current() == OperatingSystem.LINUX;
    String missing;
    if (isLinux && System.getenv("DISPLAY") == null) {
      missing = "there is no display";
    } else if (isLinux
        && (cause instanceof UnsatisfiedLinkError
            || cause instanceof UnsupportedOperationException)) {
      missing =
          "it needs access to the display "
              + System.getenv("DISPLAY")
              + ", and GTK 3 (on Debian or Ubuntu: sudo apt install libgtk-3-0 libxtst6)";
    } else {
      missing = String.valueOf(cause.getMessage());
    }
    return new MienException(
        "Mien cannot open its window: "
            + missing
            + ".\nThe commands work without it. Try `mien demo`, or `mien --help`.",
        failure);
  }
}
