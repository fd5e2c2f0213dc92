package app.mien.ui;

import app.mien.media.VideoInput.VideoFile;
import app.mien.ui.controls.SystemFilePicker;
import app.mien.ui.controls.UiContext;
import app.mien.ui.model.Preview;
import app.mien.ui.model.ScreenId;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import javafx.application.Platform;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.stage.Stage;

/** Times the real window, on a display. The arguments are a gallery's directory and a video. */
public final class UiLatencyBenchmark {
  private static final Duration WARM_UP = Duration.ofSeconds(8);
  private static final Duration WATCH = Duration.ofSeconds(20);

  private final Stage stage = new Stage();
  private final UiContext context;

  private UiLatencyBenchmark(Path home, Path video) {
    var window = new MainWindow(stage, home, new SystemFilePicker(stage));
    window.show(false, new VideoFile(video));
    context = window.getContext();
  }

  public static void main(String[] args) throws InterruptedException {
    Platform.startup(() -> {});
    UiLatencyBenchmark timings =
        CompletableFuture.supplyAsync(
                () -> new UiLatencyBenchmark(Path.of(args[0]), Path.of(args[1])),
                Platform::runLater)
            .join();
    Thread.sleep(WARM_UP);
    try {
      timings.measureLive();
      timings.measureScreens();
    } finally {
      Platform.exit();
    }
  }

  /** At each pulse that draws a new frame: how long ago the frame behind the labels arrived. */
  private void measureLive() throws InterruptedException {
    var arrivals = new ConcurrentHashMap<Double, Long>();
    var lags = new ConcurrentLinkedQueue<Double>();
    Preview preview = context.videoSource().preview();
    Runnable untap =
        context
            .videoSource()
            .addFrameListener(
                (frame, frameResult) -> arrivals.put(frameResult.seconds(), frame.arrivedNanos()));
    long[] drawn = {0};
    Runnable pulse =
        () -> {
          Long arrived = arrivals.get(preview.frameResult().get().seconds());
          if (preview.getFrameCount() != drawn[0] && arrived != null) {
            lags.add((System.nanoTime() - arrived) / 1e6);
          }
          drawn[0] = preview.getFrameCount();
        };
    Platform.runLater(() -> stage.getScene().addPostLayoutPulseListener(pulse));
    Thread.sleep(WATCH);
    List<Double> sorted = lags.stream().sorted().toList();
    untap.run();
    System.out.printf(
        "Live: %.1f frames drawn a second; labels behind by %.0f ms (median), %.0f ms (99th percentile), %.0f ms (worst)%n",
        (double) sorted.size() / WATCH.toSeconds(),
        sorted.get(sorted.size() / 2),
        sorted.get(sorted.size() * 99 / 100),
        sorted.getLast());
  }

  private void measureScreens() {
    for (String visit : List.of("first", "second")) {
      measureAction(
          "People, " + visit + " visit",
          () -> context.navigation().screen().set(ScreenId.PEOPLE),
          ".person-card");
      measureAction(
          "Review, " + visit + " visit",
          () -> context.navigation().screen().set(ScreenId.REVIEW),
          ".question");
    }
    context.tasks().runLater(() -> context.navigation().screen().set(ScreenId.PEOPLE));
    measureAction(
        "Search",
        () -> ((TextField) stage.getScene().lookup(".text-field")).setText("a"),
        ".person-card");
    measureAction("Scroll to the end", this::scrollToEnd, ".person-card");
  }

  private void scrollToEnd() {
    var grid = (ListView<?>) stage.getScene().lookup(".grid");
    grid.scrollTo(grid.getItems().size() - 1);
  }

  /** From an action until a pulse has laid out something that fits a selector. */
  private void measureAction(String what, Runnable action, String selector) {
    var shown = new CompletableFuture<Long>();
    long start = System.nanoTime();
    Platform.runLater(() -> {
      action.run();
      stage
          .getScene()
          .addPostLayoutPulseListener(() -> {
            if (!shown.isDone() && stage.getScene().lookup(selector) != null) {
              shown.complete(System.nanoTime());
            }
          });
      Platform.requestNextPulse();
    });
    System.out.printf(
        "%s: %.0f ms%n", what, (shown.orTimeout(10, TimeUnit.SECONDS).join() - start) / 1e6);
  }
}
