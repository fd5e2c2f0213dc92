package app.mien.ui.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javafx.application.Platform;

/** The JavaFX thread, started once for all tests. */
public final class FxToolkit {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);
  private static final List<Throwable> UNCAUGHT = new CopyOnWriteArrayList<>();

  static {
    Platform.setImplicitExit(false);
    Platform.startup(
        () -> Thread.currentThread().setUncaughtExceptionHandler((_, e) -> UNCAUGHT.add(e)));
  }

  private FxToolkit() {}

  /** Evaluates {@code supplier} on the JavaFX thread. */
  public static <T> T call(Supplier<T> supplier) {
    return CompletableFuture.supplyAsync(supplier, Platform::runLater).join();
  }

  public static void run(Runnable action) {
    CompletableFuture.runAsync(action, Platform::runLater).join();
  }

  /** Waits until {@code condition}, which is evaluated on the JavaFX thread, is true. */
  public static void waitUntil(BooleanSupplier condition) {
    org.awaitility.Awaitility.await()
        .atMost(TIMEOUT)
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .dontCatchUncaughtExceptions()
        .failFast(() -> assertThat(UNCAUGHT).isEmpty())
        .until(() -> call(condition::getAsBoolean));
  }

  public static void assertNoUncaughtExceptions() {
    List<Throwable> thrown = List.copyOf(UNCAUGHT);
    UNCAUGHT.clear();
    assertThat(thrown).isEmpty();
  }
}
