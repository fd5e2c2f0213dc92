package app.mien.ui.photos;

import app.mien.Mien;
import app.mien.library.LibraryDirectory;
import app.mien.library.LibraryService;
import app.mien.library.ScanReport;
import app.mien.library.TagReport;
import app.mien.recognition.Enrolment;
import app.mien.recognition.Progress;
import app.mien.ui.model.TextFormats;
import app.mien.vision.FaceDetectionPipeline;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;

/**
 * The Photos screen's library: its snapshot, its long tasks, and the queue of the user's decisions.
 */
final class PhotosViewModel {
  private final LibraryExecutor executor;
  private final Consumer<Report> reportListener;
  private final ObjectProperty<LibrarySnapshot> snapshot =
      new SimpleObjectProperty<>(LibrarySnapshot.UNREAD);
  private final BooleanProperty busy = new SimpleBooleanProperty();
  private final List<Consumer<LibrarySnapshot>> loadListeners = new ArrayList<>();

  /** The first is running. */
  private final Deque<Runnable> decisions = new ArrayDeque<>();

  private boolean loading;
  private boolean reloadRequested;

  /** The revision that the lists show; empty once a decision has removed items from them early. */
  private String shownRevision = "";

  private long decisionCount;

  /** The result of a long task: a sentence, and one more for each file that had a problem. */
  record Report(String summary, List<String> problems) {}

  PhotosViewModel(LibraryExecutor executor, Consumer<Report> reportListener) {
    this.executor = executor;
    this.reportListener = reportListener;
  }

  LibraryExecutor getExecutor() {
    return executor;
  }

  ReadOnlyObjectProperty<LibrarySnapshot> snapshotProperty() {
    return snapshot;
  }

  /** Whether a long task is running. */
  ReadOnlyBooleanProperty busyProperty() {
    return busy;
  }

  /** {@code listener} receives every loaded snapshot, even one that equals the last. */
  void addLoadListener(Consumer<LibrarySnapshot> listener) {
    loadListeners.add(listener);
  }

  /** Loads the library if it has changed. It is deferred while this screen is changing it. */
  void refresh() {
    reloadRequested = true;
    if (loading || busy.get() || !decisions.isEmpty()) {
      return;
    }
    loading = true;
    reloadRequested = false;
    String knownRevision = shownRevision;
    long decisionsBefore = decisionCount;
    executor.read(
        mien ->
            Optional.of(mien.library())
                .filter(library -> !library.getRevision().equals(knownRevision))
                .map(LibrarySnapshot::read),
        loaded -> loaded.filter(_ -> decisionCount == decisionsBefore).ifPresent(this::publish),
        () -> {
          loading = false;
          if (reloadRequested) {
            refresh();
          }
        });
  }

  private void publish(LibrarySnapshot loaded) {
    shownRevision = loaded.revision();
    snapshot.set(loaded);
    loadListeners.forEach(listener -> listener.accept(loaded));
  }

  /** Queues an undoable decision. Decisions run in order, so the user need not wait for each. */
  <T> void submitDecision(Function<LibraryService, T> decision, Function<T, String> message) {
    submitChange(executor.makeUndoable(mien -> decision.apply(mien.library()), message), _ -> {});
  }

  <T> void submitChange(Function<Mien, T> change, Consumer<T> onSuccess) {
    decisionCount++;
    shownRevision = "";
    decisions.add(() -> executor.change(change, onSuccess, this::runNextDecision));
    if (decisions.size() == 1) {
      decisions.getFirst().run();
    }
  }

  private void runNextDecision() {
    decisions.removeFirst();
    if (decisions.isEmpty()) {
      refresh();
    } else {
      decisions.getFirst().run();
    }
  }

  void scan(List<Path> directories) {
    runLongTask(
        "Scanning",
        (library, progress) -> finishScan(library, library.scan(directories, progress)));
  }

  void rescan() {
    runLongTask("Scanning", (library, progress) -> finishScan(library, library.rescan(progress)));
  }

  private static Report finishScan(LibraryService library, ScanReport report) {
    // Grouping a large library takes seconds, which belong under the progress bar.
    var _ = library.getGroups();
    var problems = new ArrayList<String>();
    report
        .unavailable()
        .forEach(directory ->
            problems.add(
                directory
                    + " is missing or empty. Its faces are kept, in case its drive is unplugged."));
    report.failures().forEach((file, reason) -> problems.add(file + ": " + reason));
    String summary =
        report.readCount() == 0
            ? "No new photos."
            : "Found %s in %s."
                .formatted(
                    TextFormats.formatCount(report.faceCount(), "face"),
                    TextFormats.formatCount(report.readCount(), "photo"));
    if (report.movedCount() + report.removedCount() > 0) {
      summary +=
          String.format(
              Locale.ROOT, " %,d moved, %,d deleted.", report.movedCount(), report.removedCount());
    }
    return new Report(
        summary + report.unsupported().map(sentence -> " " + sentence).orElse(""), problems);
  }

  void writeTags() {
    runLongTask(
        "Writing names",
        (library, progress) -> {
          TagReport report =
              library.writeTags(
                  library.getDirectories().stream().map(LibraryDirectory::path).toList(), progress);
          return new Report(
              String.format(
                  Locale.ROOT,
                  "Wrote %s; %,d up to date.",
                  TextFormats.formatCount(report.writtenCount(), "sidecar"),
                  report.unchangedCount()),
              Stream.concat(report.failures().stream(), report.conflicts().stream()).toList());
        });
  }

  void enrolTagged(Path directory) {
    busy.set(true);
    executor.runLongTask(
        "Reading face tags",
        (mien, progress) ->
            executor
                .makeUndoable(
                    _ ->
                        mien.library()
                            .enrolTagged(
                                List.of(directory),
                                FaceDetectionPipeline.STANDARD,
                                false,
                                progress),
                    PhotosViewModel::formatEnrolments)
                .apply(mien),
        enrolments -> {
          List<String> problems =
              enrolments.stream()
                  .flatMap(enrolment -> enrolment.skipped().stream())
                  .map(skip ->
                      skip.reason().startsWith(skip.file().toString())
                          ? skip.reason()
                          : skip.file() + ": " + skip.reason())
                  .toList();
          if (!problems.isEmpty()) {
            reportListener.accept(new Report(formatEnrolments(enrolments), problems));
          }
        },
        this::finishLongTask);
  }

  private static String formatEnrolments(List<Enrolment> enrolments) {
    return enrolments.isEmpty()
        ? "No photo there has a named face tag."
        : "Added %s of %s."
            .formatted(
                TextFormats.formatCount(
                    enrolments.stream().mapToInt(Enrolment::added).sum(), "photo"),
                TextFormats.formatCount(
                    enrolments.stream().filter(enrolment -> enrolment.added() > 0).count(),
                    "person"));
  }

  void removeDirectory(Path directory) {
    runLongTask(
        "Removing",
        (library, _) ->
            new Report(
                "Removed "
                    + TextFormats.formatCount(library.removeDirectory(directory), "photo")
                    + " from the library.",
                List.of()));
  }

  private void runLongTask(String title, BiFunction<LibraryService, Progress, Report> task) {
    busy.set(true);
    executor.runLongTask(
        title,
        (mien, progress) -> task.apply(mien.library(), progress),
        reportListener,
        this::finishLongTask);
  }

  private void finishLongTask() {
    busy.set(false);
    refresh();
  }
}
