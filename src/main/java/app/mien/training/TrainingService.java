package app.mien.training;

import static java.util.Objects.requireNonNullElse;

import app.mien.error.MienException;
import app.mien.gallery.Gallery;
import app.mien.gallery.NetworkRepository;
import app.mien.gallery.Person;
import app.mien.identity.Classifier;
import app.mien.identity.FeatureSpace;
import app.mien.identity.PersonNetwork;
import app.mien.identity.TrainingPlan;
import app.mien.network.TrainerSettings;
import app.mien.recognition.FeatureSpaces;
import app.mien.recognition.LabelAuditReport;
import app.mien.recognition.Recogniser;
import app.mien.recognition.SampleFactory;
import app.mien.recognition.TrainingOptions;
import app.mien.recognition.TrainingReport;
import app.mien.vision.FeatureKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a gallery's stored network current, and creates recognisers from it. It is thread-safe, but
 * must not be called inside {@link Gallery#write} or {@link Gallery#read}, for which a training may
 * be waiting.
 */
public final class TrainingService {
  /** Number of optimistic attempts before training runs inside a write transaction. */
  private static final int OPTIMISTIC_ATTEMPTS = 2;

  private final Gallery gallery;
  private final FeatureSpaces spaces;
  private final VersionedNetworkStore store;

  private volatile @Nullable CachedRecogniser cached;

  private record CachedRecogniser(
      NetworkRepository.Revision revision,
      boolean upToDate,
      Recogniser recogniser,
      Map<Long, PhotoStatistics> statistics) {}

  public TrainingService(Gallery gallery, FeatureSpaces spaces) {
    this.gallery = gallery;
    this.spaces = spaces;
    store = new VersionedNetworkStore(gallery, spaces.embedding().extractor().getVersion());
  }

  /** The options that the gallery was last trained with. */
  public TrainingOptions getOptions() {
    return TrainingOptions.from(gallery.settings().getAll());
  }

  /** Differs after any change to people, photos or the network, by any process. */
  private NetworkRepository.Revision getRevision() {
    return gallery.networks().getRevision();
  }

  /** How many negative samples have no effect on a network trained with {@code options}. */
  public long countInactiveNegativeSamples(TrainingOptions options) {
    return gallery.negativeSamples().findAll().stream()
        .filter(sample -> spaces.getFeatures(sample, options).isEmpty())
        .count();
  }

  /** The rate, goal and epoch limit that training with {@code options} uses. */
  public TrainerSettings resolveSettings(TrainingOptions options) {
    return spaces.get(options).profile().resolveSettings(options.network());
  }

  public boolean isUpToDate() {
    return (getRevision().isTrained() && store.isCurrentVersion())
        || gallery.networks().hasNoPeople();
  }

  /** A recogniser that knows every photo enrolled before the call. It trains first if necessary. */
  public Recogniser getTrainedRecogniser() {
    CachedRecogniser last = cached;
    NetworkRepository.Revision revision = getRevision();
    if (last != null && last.upToDate && last.revision.equals(revision)) {
      return last.recogniser;
    }
    if (!isUpToDate()) {
      synchronized (this) {
        // A training that ended while this thread waited for the lock covers its revision.
        if (getRevision().trained() <= revision.content() && !isUpToDate()) {
          update(new TrainingMonitor());
        }
      }
    }
    return getStoredRecogniser();
  }

  /**
   * The stored network under the current names and codes, without training. People who are not
   * trained yet are Unknown. It returns the same object until the gallery changes.
   */
  public Recogniser getStoredRecogniser() {
    return refreshCache().recogniser;
  }

  /** What the stored network's training found out about each person's photos, by person id. */
  public Map<Long, PhotoStatistics> getPhotoStatistics() {
    return refreshCache().statistics;
  }

  private CachedRecogniser refreshCache() {
    CachedRecogniser last = cached;
    if (last == null || !last.revision.equals(getRevision())) {
      last = gallery.read(this::readRecogniser);
      cached = last;
    }
    return last;
  }

  private CachedRecogniser readRecogniser() {
    TrainingOptions options = getOptions();
    FeatureSpace space = spaces.get(options);
    List<Person> people = gallery.people().findAll();
    Map<Long, VersionedNetworkStore.Entry> stored = store.readAll();
    PersonNetwork placeholder = PersonNetwork.createPlaceholder(space.extractor().getDimension());
    var classifier =
        new Classifier(
            space,
            people.stream().map(Person::name).toList(),
            people.stream()
                .map(person -> stored.get(person.id()))
                .map(entry -> entry == null ? placeholder : entry.network())
                .toList(),
            options.strictness());
    return new CachedRecogniser(
        getRevision(),
        isUpToDate(),
        new Recogniser(spaces, options, classifier),
        stored.entrySet().stream()
            .collect(
                Collectors.toMap(
                    Map.Entry::getKey, entry -> entry.getValue().summary().statistics())));
  }

  /** Recomputes the embeddings, if the stored network came from another release. */
  public void upgradeEmbeddings() {
    if (!store.isCurrentVersion()) {
      new SampleFactory(spaces.embedding().extractor()).refreshEmbeddings(gallery);
    }
  }

  /** Trains the people whose samples or neighbours have changed. It equals a full training. */
  public synchronized TrainingReport update(TrainingMonitor monitor) {
    return train(null, monitor);
  }

  /** Trains everyone with {@code options}, and stores the options if that succeeds. */
  public synchronized TrainingReport retrain(TrainingOptions options, TrainingMonitor monitor) {
    checkHiddenUnitCount(options);
    return train(options, monitor);
  }

  private void checkHiddenUnitCount(TrainingOptions options) {
    int hidden = requireNonNullElse(options.network().hidden(), 0);
    if (hidden
        > (long) TrainingPlan.MAX_UNITS_PER_PERSON
            * Math.max(1, gallery.people().findAll().size())) {
      throw new MienException(
          "%d hidden units are too many: the limit is %d a person."
              .formatted(hidden, TrainingPlan.MAX_UNITS_PER_PERSON));
    }
  }

  private TrainingReport train(@Nullable TrainingOptions newOptions, TrainingMonitor monitor) {
    new SampleFactory(spaces.embedding().extractor()).refreshEmbeddings(gallery);
    var run = new TrainingRun(store, spaces, newOptions, monitor);
    for (int attempt = 0; attempt < OPTIMISTIC_ATTEMPTS; attempt++) {
      Optional<TrainingReport> report = run.attempt();
      if (report.isPresent()) {
        return report.get();
      }
    }
    return gallery.write(run::attempt).orElseThrow();
  }

  /** Photos that seem to show someone else, and names that seem to be one person. */
  public LabelAuditReport auditLabels() {
    return new LabelAuditor(gallery, spaces)
        .auditAll(
            gallery.read(() ->
                getOptions().features() == FeatureKind.EMBEDDING ? store.readAll() : Map.of()));
  }

  /** Trains with {@code options} on most photos, and tests on the rest. Nothing is stored. */
  public List<HoldOutResult> validate(TrainingOptions options, TrainingMonitor monitor) {
    checkHiddenUnitCount(options);
    return new HoldOutValidator(gallery, spaces).run(options, monitor);
  }
}
