package app.mien.bench.camera;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Assertions that need no test library. */
final class Expectations {
  private static final Duration TIMEOUT = Duration.ofSeconds(90);

  private Expectations() {}

  static void check(boolean condition, Object actual) {
    if (!condition) {
      throw new AssertionError("Unexpected: " + actual);
    }
  }

  static void checkContains(Object actual, String expected) {
    check(actual.toString().contains(expected), actual + "\nExpected: " + expected);
  }

  static void waitUntil(Object description, BooleanSupplier condition) {
    long startNanos = System.nanoTime();
    while (!condition.getAsBoolean()) {
      check(
          System.nanoTime() - startNanos < TIMEOUT.toNanos(), "timeout waiting for " + description);
      LockSupport.parkNanos(100_000_000);
    }
  }

  static void run(String... command) throws IOException, InterruptedException {
    check(new ProcessBuilder(command).inheritIO().start().waitFor() == 0, List.of(command));
  }
}
