package app.mien.training;

import static java.util.Objects.requireNonNull;

import app.mien.gallery.Gallery;
import app.mien.gallery.NetworkRepository;
import app.mien.identity.TrainingPlan;
import app.mien.recognition.FeatureSpaces;
import app.mien.recognition.TrainingOptions;
import app.mien.recognition.TrainingReport;
import app.mien.vision.FeatureKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One training of a gallery that others may be changing. An attempt that a concurrent change
 * invalidates keeps its results, so the next trains only the people whom that change affected.
 */
final class TrainingRun {
  private final long startNanos = System.nanoTime();
  private final VersionedNetworkStore store;
  private final FeatureSpaces spaces;

  private final @Nullable TrainingOptions newOptions;
  private final TrainingMonitor monitor;
  private final Map<Task, TrainingPlan.PersonTrainingResult> results = new HashMap<>();

  /** Everything that determines one person's network. */
  private record Task(TrainingOptions options, long person, long fingerprint) {}

  /** With {@code newOptions}, everyone is trained; with null, only those who are out of date. */
  TrainingRun(
      VersionedNetworkStore store,
      FeatureSpaces spaces,
      @Nullable TrainingOptions newOptions,
      TrainingMonitor monitor) {
    this.store = store;
    this.spaces = spaces;

    this.newOptions = newOptions;
    this.monitor = monitor;
  }

  /** Empty, with nothing stored, if the gallery changed meanwhile. */
  Optional<TrainingReport> attempt() {
    Gallery gallery = store.gallery();

    TrainingOptions options =
        newOptions == null ? TrainingOptions.from(gallery.settings().getAll()) : newOptions;
    Map<Long, VersionedNetworkStore.Entry> stored = newOptions == null ? store.readAll() : Map.of();
    var set = new TrainingSet(new SubjectLoader(gallery, spaces, options), stored);
    var tasks = new LinkedHashMap<Integer, Task>();
    for (int index : set.getIndices()) {
      var task = new Task(options, set.getPersonId(index), set.computeFingerprint(index));
      VersionedNetworkStore.Entry entry = stored.get(task.person);
      if (entry == null || entry.fingerprint() != task.fingerprint) {
        tasks.put(index, task);
      }
    }
    if (!trainPending(set, tasks)) {
      return Optional.empty();
    }
    var rows = new ArrayList<NetworkRepository.PersonWeights>();
    tasks.forEach((index, task) ->
        rows.add(
            new VersionedNetworkStore.Entry(
                    task.fingerprint, set.getSummary(index), getResult(task).network())
                .toRow(task.person)));
    if (!store.store(set.getRevision(), options, rows, stored.isEmpty())) {
      return Optional.empty();
    }
    var auditor = new LabelAuditor(gallery, spaces);
    return Optional.of(
        new TrainingReport(
            options,
            set.getIndices().size(),
            set.getIndices().stream()
                .mapToInt(index -> set.getSummary(index).statistics().usedCount())
                .sum(),
            spaces.get(options).extractor().getDimension(),
            set.getPlan().getHiddenUnitCount(),
            tasks.values().stream().map(task -> getResult(task).training()).toList(),
            options.features() == FeatureKind.EMBEDDING
                ? auditor.audit(set, tasks.keySet())
                : auditor.auditAll(Map.of()),
            Duration.ofNanos(System.nanoTime() - startNanos)));
  }

  /** False if the gallery changed before the samples were loaded. */
  private boolean trainPending(TrainingSet set, Map<Integer, Task> tasks) {
    List<Integer> pending =
        tasks.keySet().stream().filter(index -> !results.containsKey(tasks.get(index))).toList();
    if (!set.loadSamplesFor(pending)) {
      return false;
    }
    List<TrainingPlan.PersonTrainingResult> trained = monitor.trainPeople(set.getPlan(), pending);
    for (int index = 0; index < trained.size(); index++) {
      results.put(tasks.get(pending.get(index)), trained.get(index));
    }
    return true;
  }

  private TrainingPlan.PersonTrainingResult getResult(Task task) {
    return requireNonNull(results.get(task));
  }
}
