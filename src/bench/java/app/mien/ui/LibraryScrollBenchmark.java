package app.mien.ui;

import app.mien.ui.controls.SystemFilePicker;
import app.mien.ui.model.ScreenId;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.skin.VirtualFlow;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Scrolls the Photos screen's lists in the real window. The argument is a gallery's directory. */
public final class LibraryScrollBenchmark {
  private static final int FRAME_COUNT = 300;
  private static final int PIXELS_PER_FRAME = 20;

  private LibraryScrollBenchmark() {}

  public static void main(String[] args) {
    var done = new CompletableFuture<Boolean>();
    Platform.startup(() -> {
      var stage = new Stage();
      var window = new MainWindow(stage, Path.of(args[0]), new SystemFilePicker(stage));
      window.show(false, null);
      window.getContext().navigation().screen().set(ScreenId.PHOTOS);
      new Scroller(
              stage,
              "Groups",
              () -> new Scroller(stage, "Faces", () -> done.complete(true)).start())
          .start();
    });
    done.join();
    Platform.exit();
  }

  /** Waits until lists of a name have items, and then scrolls the longest at every frame. */
  private static final class Scroller extends AnimationTimer {
    private final Stage stage;
    private final String listName;
    private final Runnable onFinished;
    private final List<Double> intervals = new ArrayList<>();
    private @Nullable VirtualFlow<?> flow;
    private long previousNanos;
    private long startCpuNanos;

    Scroller(Stage stage, String listName, Runnable onFinished) {
      this.stage = stage;
      this.listName = listName;
      this.onFinished = onFinished;
    }

    @Override
    public void handle(long pulseNanos) {
      long now = System.nanoTime();
      if (flow == null) {
        for (Node node : stage.getScene().getRoot().lookupAll(".grid")) {
          if (listName.equals(node.getAccessibleText())
              && node.lookup(".virtual-flow") instanceof VirtualFlow<?> found
              && found.getCellCount() > (flow == null ? 0 : flow.getCellCount())) {
            flow = found;
            startCpuNanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
          }
        }
      } else {
        intervals.add((now - previousNanos) / 1e6);
        flow.scrollPixels(PIXELS_PER_FRAME);
        if (intervals.size() == FRAME_COUNT) {
          stop();
          intervals.sort(null);
          System.out.printf(
              "%s, %,d rows: %.0f ms a frame (median), %.0f ms (95th percentile), %.0f ms (worst); %.1f ms of the JavaFX thread's processor time%n",
              listName,
              flow.getCellCount(),
              intervals.get(FRAME_COUNT / 2),
              intervals.get(FRAME_COUNT * 95 / 100),
              intervals.getLast(),
              (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - startCpuNanos)
                  / 1e6
                  / FRAME_COUNT);
          onFinished.run();
        }
      }
      previousNanos = now;
    }
  }
}
