package app.mien.ui.training;

import app.mien.Mien;
import app.mien.error.MienException;
import app.mien.recognition.TrainingOptions;
import app.mien.recognition.TrainingReport;
import app.mien.training.TrainingMonitor;
import app.mien.ui.model.CancellableTask;
import app.mien.ui.model.GalleryModel;
import app.mien.ui.model.GallerySnapshot;
import app.mien.ui.model.TextFormats;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** Tries options on held-out photos. The network in use changes only when the user keeps them. */
final class TrainingModel {
  private static final String IDLE_STATUS =
      "Mien retrains by itself after every change. Other options are tested first, and used only if you keep them.";

  final OptionsModel options;

  /** The trial or training that the user started. */
  final ObjectProperty<@Nullable CancellableTask> task = new SimpleObjectProperty<>();

  /** The latest training, of any kind, which {@link #status} describes. */
  final ObjectProperty<TrainingMonitor> monitor = new SimpleObjectProperty<>(new TrainingMonitor());

  final StringProperty status = new SimpleStringProperty(IDLE_STATUS);
  final StringProperty error = new SimpleStringProperty("");

  /** Null once the people, their photos or the options in use have changed. */
  final ObjectProperty<@Nullable Comparison> comparison = new SimpleObjectProperty<>();

  /** Whether {@link #monitor} belongs to a training that may still be running. */
  final BooleanBinding running;

  private final GalleryModel gallery;

  TrainingModel(GalleryModel gallery) {
    this.gallery = gallery;
    options = new OptionsModel(gallery);
    running = task.isNotNull().or(gallery.training().isNotNull());
    gallery.snapshot().map(GallerySnapshot::options).subscribe(options::setOptions);
    gallery.snapshot().subscribe(_ -> setComparison(comparison.get()));
    gallery
        .training()
        .subscribe(automatic -> {
          if (automatic != null && task.get() == null) {
            monitor.set(automatic.monitor());
            status.set("The latest automatic retraining, of the people whom a change affected.");
          }
        });
  }

  static String formatSummary(GallerySnapshot snapshot) {
    if (!snapshot.isTrained()) {
      return "The latest changes are not trained yet";
    }
    return snapshot.people().isEmpty()
        ? "No network yet"
        : "In use: %s network, %s, %s"
            .formatted(
                snapshot.getNetworkShape(),
                snapshot.options().features(),
                snapshot.options().network().getTrainerOrDefault());
  }

  private void setComparison(@Nullable Comparison next) {
    boolean stale = next != null && !next.isValidFor(gallery.snapshot().get());
    comparison.set(stale ? null : next);
    if (stale && task.get() == null) {
      resetStatus("The gallery has changed since the last test.");
    }
  }

  /** Tests the options in use and the typed ones. It stores nothing. */
  void compare() {
    TrainingOptions typed;
    try {
      typed = options.parseOptions();
    } catch (MienException e) {
      error.set(e.getMessage());
      return;
    }
    GallerySnapshot snapshot = gallery.snapshot().get();
    boolean differs = !Comparison.isEquivalent(typed, snapshot.options());
    run(
        "Testing on held-out photos",
        (mien, progress) -> {
          Function<TrainingOptions, Comparison.Trial> test =
              tried -> new Comparison.Trial(tried, mien.training().validate(tried, progress));
          return new Comparison(
              snapshot.people(),
              test.apply(snapshot.options()),
              differs ? test.apply(typed) : null);
        },
        result -> {
          status.set(
              "The trial network, with the " + (differs ? "new options." : "options in use."));
          setComparison(result);
        });
  }

  /** Trains on all photos with the candidate options, and stores that network. */
  void keep() {
    Comparison tested = comparison.get();
    Comparison.Trial candidate = tested == null ? null : tested.candidate();
    if (tested != null && candidate != null) {
      run(
          "Training",
          (mien, progress) -> mien.training().retrain(candidate.options(), progress),
          report -> {
            status.set(formatReport(report));
            setComparison(new Comparison(tested.people(), candidate, null));
          });
    }
  }

  void discard() {
    options.setOptions(gallery.snapshot().get().options());
    Optional.ofNullable(comparison.get())
        .ifPresent(
            tested -> setComparison(new Comparison(tested.people(), tested.current(), null)));
    resetStatus("Discarded. The network is as it was.");
  }

  void cancel() {
    Optional.ofNullable(task.get()).ifPresent(CancellableTask::cancel);
  }

  private <T> void run(
      String title, BiFunction<Mien, TrainingMonitor, T> work, Consumer<T> onSuccess) {
    var started = new CancellableTask(title);
    error.set("");
    comparison.set(null);
    status.set(title + ". The network in use goes on answering.");
    monitor.set(started.monitor());
    task.set(started);
    gallery.change(
        started,
        mien -> work.apply(mien, started.monitor()),
        result -> {
          task.set(null);
          onSuccess.accept(result);
        },
        message -> {
          resetStatus("The network is as it was.");
          error.set(message);
        },
        () -> resetStatus("Cancelled. The network is as it was."));
  }

  private void resetStatus(String text) {
    task.set(null);
    monitor.set(new TrainingMonitor());
    status.set(text);
  }

  private static String formatReport(TrainingReport report) {
    return String.format(
        Locale.ROOT,
        "Trained a %d-%d-%d network on %s in %.2f s. Error %.2g after %s. %s",
        report.inputs(),
        report.hiddenUnits(),
        report.people(),
        TextFormats.formatCount(report.photos(), "photo"),
        report.time().toMillis() / 1000.0,
        report.getMeanSquaredError(),
        TextFormats.formatCount(report.getMaxEpochs(), "epoch"),
        report.describeStopReason());
  }
}
