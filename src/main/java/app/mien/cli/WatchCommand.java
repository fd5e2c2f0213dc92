package app.mien.cli;

import app.mien.Mien;
import app.mien.error.Messages;
import app.mien.error.MienException;
import app.mien.events.EventFormatter;
import app.mien.events.EventPublisher;
import app.mien.gallery.NamedSource;
import app.mien.live.LiveService;
import app.mien.live.Receivers;
import app.mien.live.Session;
import app.mien.live.Source;
import app.mien.live.Watch;
import app.mien.live.WatchEvent;
import app.mien.live.WatchOptions;
import app.mien.media.Cameras;
import app.mien.media.SourceStatus;
import app.mien.media.VideoInput;
import app.mien.vision.FaceDetectionPipeline;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "watch",
    description = "Say who arrives and leaves, at cameras or in a video.",
    sortOptions = false,
    footer = {
      "%nWith no source it takes the first camera. Ctrl-C ends it.%n%nExamples:",
      "  mien watch --log",
      "  mien watch --video party.mp4 --json",
      "  mien watch --all --log --mqtt mqtt://localhost --home-assistant"
    })
final class WatchCommand extends GalleryCommand {
  private static final Duration CONFIGURATION_POLL_INTERVAL = Duration.ofSeconds(1);

  // Without it, the parser would quote an address that is given bare, with its password.
  @Parameters(arity = "0..*", hidden = true)
  List<String> positionalInputs = List.of();

  @Option(names = "--camera", paramLabel = "N", description = "A camera's number or name.")
  @Nullable String camera;

  @Option(
      names = "--video",
      paramLabel = "FILE_OR_URL",
      description = "A video, read as fast as it can be, or an RTSP or MJPEG stream.")
  @Nullable String video;

  @Option(
      names = "--source",
      arity = "1..*",
      paramLabel = "NAME",
      description = "Named sources: see mien sources.")
  List<String> sourceNames = List.of();

  @Option(names = "--all", description = "Every named source.")
  boolean allSources;

  @Mixin SourceOptions sourceOptions;

  @Option(names = "--wait", description = "Wait for a camera or stream that is not there yet.")
  boolean waitForSource;

  @Option(names = "--json", description = "Print one JSON object an event.")
  boolean json;

  @Option(names = "--log", description = "Keep the visits of enrolled people: see mien sightings.")
  boolean log;

  @Option(
      names = "--no-photo-check",
      description = "Count a face as present even if it may be a still photo.")
  boolean skipsPhotoCheck;

  @Mixin ReceiverOptions receiverOptions;

  @Option(
      names = "--unattended",
      description =
          "What mien service runs: log every named source, send events to the saved receivers, follow changes to both, and print no names.")
  boolean unattended;

  @Mixin DetectionOptions detector;

  private final List<Source> unnamedSources = new ArrayList<>();
  private final CountDownLatch stopRequest = new CountDownLatch(1);
  private Receivers receivers = Receivers.NONE;
  private WatchOptions options = WatchOptions.DEFAULT;

  @Override
  void prepare() {
    receivers = receiverOptions.createReceivers();
    options =
        new WatchOptions(
            detector.createDetector(),
            log || unattended ? WatchOptions.Logging.ON : WatchOptions.Logging.OFF,
            waitForSource || unattended,
            !skipsPhotoCheck);
    boolean usesNamedSources = allSources || unattended || !sourceNames.isEmpty();
    FaceDetectionPipeline.preload();
    try {
      Stream.concat(
              Stream.concat(positionalInputs.stream(), Stream.ofNullable(video))
                  .map(VideoInput::parse),
              Stream.ofNullable(camera).map(VideoInput::camera))
          .map(sourceOptions::createSource)
          .forEach(unnamedSources::add);
      if (unnamedSources.isEmpty() && !usesNamedSources) {
        unnamedSources.add(sourceOptions.createSource(Cameras.first()));
      }
    } catch (MienException e) {
      throw createUsageError(e.getMessage());
    }
    if (unnamedSources.size() + (sourceNames.isEmpty() ? 0 : 1) + (allSources || unattended ? 1 : 0)
        > 1) {
      throw createUsageError(
          "Give one source: either --camera or --video. For several, give either --source or --all.");
    }
    if (usesNamedSources && sourceOptions.isAnyGiven()) {
      throw createUsageError(
          "A named source keeps its own --rotate and --certificate: see mien sources add.");
    }
    if (unattended && !receivers.isEmpty()) {
      throw createUsageError(
          "--unattended sends events to the saved receivers: see mien service settings.");
    }
  }

  @Override
  void run(Mien mien) {
    LiveService live = mien.live();
    if (unattended) {
      // A service may start before anyone is enrolled.
      mien.recogniser();
    } else {
      requireRecogniser(mien);
    }
    try (var signalHandler = new ShutdownSignalHandler()) {
      do {
        watchSources(live, signalHandler);
      } while (unattended && stopRequest.getCount() > 0 && !Thread.currentThread().isInterrupted());
    }
  }

  private List<Source> resolveSources(LiveService live, List<NamedSource> stored) {
    if (!unnamedSources.isEmpty()) {
      return unnamedSources;
    }
    List<NamedSource> selected =
        sourceNames.isEmpty()
            ? stored
            : sourceNames.stream().map(live::getSource).distinct().toList();
    if (selected.isEmpty() && !unattended) {
      throw new MienException(SourcesCommand.NO_SOURCES_MESSAGE);
    }
    return selected.isEmpty()
        ? List.of(Source.of(Cameras.first()))
        : selected.stream().map(Source::of).toList();
  }

  private void watchSources(LiveService live, ShutdownSignalHandler signalHandler) {
    List<NamedSource> stored = live.getSources();
    List<Source> sources = resolveSources(live, stored);
    Receivers targets = unattended ? live.getSettings().getReceivers() : receivers;
    var publisher = new EventPublisher(live, targets, err()::println);
    try (publisher;
        Watch watch = live.openWatch(true, this::reportFailure)) {
      signalHandler.setStopAction(() -> {
        stopRequest.countDown();
        watch.stop();
      });
      List<SourceListener> listeners =
          sources.stream().map(source -> new SourceListener(source, watch, publisher)).toList();
      List<Session> sessions =
          listeners.stream()
              .map(listener -> watch.start(listener.source, options, listener))
              .toList();
      if (unattended) {
        while (awaitNextPoll()
            && live.getSources().equals(stored)
            && live.getSettings().getReceivers().equals(targets)) {
          listeners.forEach(SourceListener::restartIfDue);
        }
      } else {
        sessions.forEach(Session::awaitEnd);
      }
    }
    if (!publisher.hasDeliveredAll()) {
      reportFailure("Not every event was delivered.");
    }
  }

  /** False once the command is to stop. */
  private boolean awaitNextPoll() {
    try {
      return !stopRequest.await(CONFIGURATION_POLL_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private final class SourceListener implements Session.Listener {
    private final Source source;
    private final Watch watch;
    private final EventPublisher publisher;
    private volatile Instant retryTime = Instant.MAX;

    SourceListener(Source source, Watch watch, EventPublisher publisher) {
      this.source = source;
      this.watch = watch;
      this.publisher = publisher;
    }

    @Override
    public void onEvent(WatchEvent event) {
      // The lock gives every receiver the order in which the events are printed.
      synchronized (stopRequest) {
        publisher.accept(event);
        if (event.isPublished() && !unattended) {
          out().println(json ? EventFormatter.toJson(event) : EventFormatter.toText(event));
          if (out().checkError() && stopRequest.getCount() > 0) {
            stopRequest.countDown();
            reportFailure("The results could not be written.");
            watch.stop();
          }
        }
      }
    }

    @Override
    public void onStatus(SourceStatus status) {
      err().println(addSourceName(status.message()));
    }

    @Override
    public void onEnd(Optional<MienException> failure) {
      failure.ifPresent(cause -> {
        retryTime = Instant.now().plus(Source.STREAM_RETRY_DELAY);
        reportFailure(addSourceName(Messages.describe(cause)));
      });
    }

    void restartIfDue() {
      if (Instant.now().isAfter(retryTime)) {
        retryTime = Instant.MAX;
        watch.start(source, options, this);
      }
    }

    private String addSourceName(String message) {
      return source.isNamed() ? source.name() + ": " + message : message;
    }
  }
}
