package app.mien.live;

import app.mien.error.Messages;
import app.mien.error.MienException;
import app.mien.gallery.Gallery;
import app.mien.gallery.NamedSource;
import app.mien.gallery.Person;
import app.mien.gallery.RetainedTopicRepository;
import app.mien.gallery.SightingRepository;
import app.mien.media.VideoInput;
import app.mien.training.TrainingService;
import java.text.Normalizer;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** Named sources, and the one place where sessions are wired to a gallery. */
public final class LiveService {
  private static final int MAX_NAME_LENGTH = 64;
  private static final int MAX_SOURCE_COUNT = 64;

  private final Gallery gallery;
  private final TrainingService training;
  private final PinGuard pinGuard;

  public LiveService(Gallery gallery, TrainingService training) {
    this.gallery = gallery;
    this.training = training;
    pinGuard = new PinGuard(new DeskSettings(gallery), InstantSource.system());
  }

  /** In the order in which they were added. */
  public List<NamedSource> getSources() {
    return gallery.sources().findAll();
  }

  /** The source with this name, in any letter case. */
  public Optional<NamedSource> findSource(String name) {
    String normalised = normaliseName(name);
    return getSources().stream()
        .filter(source -> source.name().equalsIgnoreCase(normalised))
        .findFirst();
  }

  /** As {@link #findSource}, for a source that must exist. */
  public NamedSource getSource(String name) {
    return findSource(name)
        .orElseThrow(() ->
            new MienException(
                "No source is called \"%s\". The sources are: %s."
                    .formatted(
                        name,
                        getSources().stream()
                            .map(NamedSource::name)
                            .reduce((a, b) -> a + ", " + b)
                            .orElse("none"))));
  }

  /**
   * Stores a source without contacting it.
   *
   * @param rotation degrees clockwise; empty to detect it
   * @param replace whether a source with this name may be replaced; if not, that is an error
   */
  public NamedSource addSource(
      String name, VideoInput input, OptionalInt rotation, boolean replace) {
    var source = new Source(0, normaliseName(name), input, rotation);
    validateName(source.name());
    return gallery.write(() -> {
      Optional<String> existing = findSource(name).map(NamedSource::name);
      if (existing.isPresent() && !replace) {
        throw new MienException(
            "A source is called \"" + existing.get() + "\" already. Remove or replace it.");
      }
      if (existing.isEmpty() && getSources().size() >= MAX_SOURCE_COUNT) {
        throw new MienException("A gallery holds at most " + MAX_SOURCE_COUNT + " sources.");
      }
      gallery.sources().put(NamedSource.of(existing.orElse(source.name()), input, rotation));
      return getSource(name);
    });
  }

  private static String normaliseName(String name) {
    return Normalizer.normalize(name.strip(), Normalizer.Form.NFC);
  }

  private static void validateName(String name) {
    // Names are printed and sent, so an address in the name's position would leak its password.
    if (Messages.isSensitive(name)) {
      throw new MienException(
          "A source's name cannot be an address. Give the name first, then the address.");
    }
    if (!name.matches("\\P{Cntrl}{1," + MAX_NAME_LENGTH + "}")
        || name.equalsIgnoreCase(SightingRepository.MANUAL_SOURCE)) {
      throw new MienException(
          "A source's name has 1 to %d characters on one line, and is not \"%s\"."
              .formatted(MAX_NAME_LENGTH, SightingRepository.MANUAL_SOURCE));
    }
  }

  /** Erases a source's address and password. Its sightings stay. */
  public NamedSource removeSource(String name) {
    return gallery.write(() -> {
      NamedSource source = getSource(name);
      gallery.sources().remove(source.id());
      return source;
    });
  }

  /** Starts watching, or the kiosk, at each login or boot. */
  public Autostart getAutostart() {
    return Autostart.forCurrentUser(gallery.directory());
  }

  /** Those who can be recognised, because they have photos. */
  public List<Person> getEnrolledPeople() {
    return gallery.people().findAll().stream().filter(person -> person.photos() > 0).toList();
  }

  /** Differs after any change to the gallery, by any process. */
  public long getChangeCounter() {
    return gallery.getChangeCounter();
  }

  /** For the {@code events} package, which keeps it in step with the brokers. */
  public RetainedTopicRepository getRetainedTopics() {
    return gallery.sources().retainedTopics();
  }

  public PinGuard getPinGuard() {
    return pinGuard;
  }

  public DeskSettings getSettings() {
    return new DeskSettings(gallery);
  }

  /**
   * Opens a group of sessions, to which sources can be added while it runs.
   *
   * @param retrains whether it trains a gallery that has changed and was left untrained
   * @param errorListener notified, once for each cause, when the gallery cannot be read or written
   */
  public Watch openWatch(boolean retrains, Consumer<String> errorListener) {
    return new Watch(gallery, training, retrains, InstantSource.system(), errorListener);
  }

  /** Reports each arrival and departure until the video ends or the thread is interrupted. */
  public void watch(VideoInput input, Consumer<Event> events) {
    watch(List.of(Source.of(input)), WatchOptions.DEFAULT, event -> event.face().ifPresent(events));
  }

  /**
   * Reports the events of all {@code sources}, one at a time, until every source has ended or the
   * thread is interrupted. One source's failure stops no other, and is thrown at the end.
   */
  public void watch(List<Source> sources, WatchOptions options, Consumer<WatchEvent> events) {
    training.getTrainedRecogniser();
    var listener =
        new Session.Listener() {
          @Override
          public synchronized void onEvent(WatchEvent event) {
            if (event.isPublished()) {
              events.accept(event);
            }
          }
        };
    System.Logger log = System.getLogger(LiveService.class.getName());
    try (Watch watch = openWatch(true, text -> log.log(System.Logger.Level.WARNING, text))) {
      List<Session> sessions =
          sources.stream().map(source -> watch.start(source, options, listener)).toList();
      List<MienException> failures =
          sessions.stream().flatMap(session -> session.awaitEnd().stream()).toList();
      if (!failures.isEmpty()) {
        throw failures.getFirst();
      }
    }
  }
}
