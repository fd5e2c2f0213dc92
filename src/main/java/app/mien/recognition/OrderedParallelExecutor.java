package app.mien.recognition;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Gatherers;

/** Work on many items with every core, whose results come back in order on the calling thread. */
public final class OrderedParallelExecutor {
  /**
   * Enough items in flight that one slow photo leaves no core idle, and few enough to bound memory.
   */
  private static final int WINDOW = 4 * Runtime.getRuntime().availableProcessors();

  private OrderedParallelExecutor() {}

  /** Passes each item's result to {@code sink} as soon as those before it are done. */
  public static <T, R> void run(
      List<T> items, Function<T, R> work, Consumer<R> sink, Progress progress) {
    int[] done = {0};
    progress.step(0, items.size());
    items.stream()
        .gather(Gatherers.mapConcurrent(WINDOW, work))
        .forEachOrdered(result -> {
          sink.accept(result);
          progress.step(++done[0], items.size());
        });
  }
}
