package app.mien.ui.model;

import app.mien.gallery.NamedSource;
import app.mien.live.FrameResult;
import app.mien.live.LiveService;
import app.mien.live.RecentFaceClusterer;
import app.mien.live.Source;
import app.mien.live.Watch;
import app.mien.media.Cameras;
import app.mien.media.Frame;
import app.mien.media.VideoInput;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/**
 * The window's sources: every named one, an unnamed camera, and a video that the user opened.
 * Cameras go on logging whatever is displayed. Methods for one source apply to the selected one.
 */
public final class VideoSourceModel implements AutoCloseable {
  /** A source's state. */
  public enum State {
    STARTING,
    RUNNING,
    /** A camera or stream is missing, and is being retried. */
    WAITING,
    OFF,
    ENDED,
    FAILED
  }

  private static final String CAMERA_KEY = "camera";
  private static final String STREAM_KEY = "stream";
  private static final String SELECTION_KEY = "source";

  private final GalleryModel gallery;
  private final BackgroundTaskRunner tasks;
  private final NotificationModel notifications;
  private final WindowSettings settings;
  private final RecentFaceClusterer recentFaces;
  private final EventForwarder eventForwarder;
  private final SourceFeed.Environment environment;

  /** Ends one session before it starts the next, since a camera serves one process at a time. */
  private final ExecutorService switcher =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("source switcher").daemon().factory());

  private final ObservableList<SourceFeed> cameras = FXCollections.observableArrayList();
  private final Map<NamedSource, SourceFeed> namedFeeds = new LinkedHashMap<>();
  private final ObjectProperty<SourceFeed> selected = new SimpleObjectProperty<>();
  private final ObjectProperty<FeedStatus> selectedStatus = new SimpleObjectProperty<>();
  private SourceFeed selectedCamera;

  /** The camera that stands in while no source is named, or one that the user chose. */
  private SourceFeed unnamedFeed;

  private boolean isUnnamedFeedChosen;
  private boolean hasLoadedSources;

  /** Only the switcher's thread uses it. */
  private @Nullable Watch watch;

  public VideoSourceModel(
      GalleryModel gallery,
      BackgroundTaskRunner tasks,
      NotificationModel notifications,
      WindowSettings settings) {
    this.gallery = gallery;
    this.tasks = tasks;
    this.notifications = notifications;
    this.settings = settings;
    recentFaces = RecentFaceClusterer.createFor(gallery::getRecogniser);
    eventForwarder = new EventForwarder(this::reportError);
    environment =
        new SourceFeed.Environment(
            tasks, switcher, this::getOrOpenWatch, recentFaces, eventForwarder);
    unnamedFeed = new SourceFeed(environment, "", true, () -> Source.of(readLastInput()));
    selectedCamera = unnamedFeed;
    cameras.add(unnamedFeed);
    selected.set(unnamedFeed);
    selectedStatus.bind(selected.flatMap(SourceFeed::status));
    gallery.addErasureListener(recentFaces::clear);
    gallery.changeCounter().subscribe((_, _) -> reloadSources());
  }

  private void reportError(String message) {
    tasks.runLater(() -> notifications.showError(message));
  }

  private Watch getOrOpenWatch() {
    if (watch == null) {
      eventForwarder.reload(gallery.getMien().live());
      watch = gallery.getMien().live().openWatch(false, this::reportError);
    }
    return watch;
  }

  /** The named sources, then the unnamed camera if it is in use. It is never empty. */
  public ObservableList<SourceFeed> getCameras() {
    return cameras;
  }

  /** One of the cameras, or a video that the user opened. */
  public ReadOnlyObjectProperty<SourceFeed> selected() {
    return selected;
  }

  public ReadOnlyObjectProperty<FeedStatus> status() {
    return selectedStatus;
  }

  public Preview preview() {
    return selected.get().preview();
  }

  public RecentFaceClusterer getRecentFaces() {
    return recentFaces;
  }

  /** Passes each recognised frame, on the session's thread, until the returned action is run. */
  public Runnable addFrameListener(BiConsumer<Frame, FrameResult> listener) {
    return selected.get().addFrameListener(listener);
  }

  /** Selects a camera, and closes an opened video. The kiosk shows the selected camera. */
  public void select(SourceFeed camera) {
    if (!selected.get().status().get().isCamera()) {
      selected.get().turnOff();
    }
    selectedCamera = camera;
    selected.set(camera);
    namedFeeds.forEach((source, feed) -> {
      if (feed.equals(camera) && settings.getInt(SELECTION_KEY, 0) != source.id()) {
        settings.put(SELECTION_KEY, source.id());
        switcher.execute(settings::save);
      }
    });
  }

  /** Makes this the unnamed camera. A file plays repeatedly. */
  public void useAsCamera(VideoInput input) {
    unnamedFeed.turnOff();
    unnamedFeed = new SourceFeed(environment, "", true, () -> loopIfFile(Source.of(input)));
    isUnnamedFeedChosen = true;
    unnamedFeed.resume();
    select(unnamedFeed);
    updateCameras();
    reloadSources();
  }

  private static Source loopIfFile(Source source) {
    return source.input() instanceof VideoInput.VideoFile file
        ? new Source(
            source.id(),
            source.name(),
            new VideoInput.VideoFile(file.path(), VideoInput.PlaybackMode.LOOP),
            source.rotation())
        : source;
  }

  /** As {@link #useAsCamera}, and the next window starts on it. A named camera is only selected. */
  public void chooseCamera(VideoInput.Camera camera) {
    settings.put(STREAM_KEY, "");
    settings.put(CAMERA_KEY, camera.selector());
    // At once, since a kiosk is more often switched off than closed.
    switcher.execute(settings::save);
    findNamedFeed(camera).ifPresentOrElse(this::select, () -> useAsCamera(camera));
  }

  private Optional<SourceFeed> findNamedFeed(@Nullable VideoInput input) {
    return Optional.ofNullable(input)
        .map(present -> NamedSource.of("", present, OptionalInt.empty()).address())
        .flatMap(address ->
            namedFeeds.keySet().stream()
                .filter(source -> source.address().equals(address))
                .findFirst())
        .map(namedFeeds::get);
  }

  private VideoInput readLastInput() {
    String stream = settings.getString(STREAM_KEY);
    String address = stream.isEmpty() ? settings.getString(CAMERA_KEY) : stream;
    return address.isEmpty() ? Cameras.first() : VideoInput.camera(address);
  }

  /** Returns to the selected camera, and starts it unless it is running. */
  public void resumeCamera() {
    closeVideo();
    if (hasLoadedSources || isUnnamedFeedChosen) {
      selectedCamera.resume();
    } else {
      reloadSources();
    }
  }

  /** Restarts the cameras that have failed, for when nobody is there to do it. */
  public void retryCameras() {
    cameras.forEach(camera -> camera.retryIfDue(Instant.now()));
  }

  /** Plays a video once. */
  public void play(Path video) {
    closeVideo();
    var playback =
        new SourceFeed(
            environment,
            "",
            false,
            () -> Source.of(new VideoInput.VideoFile(video, VideoInput.PlaybackMode.REAL_TIME)));
    playback.resume();
    selected.set(playback);
  }

  /** Returns from an opened video to the selected camera. */
  public void closeVideo() {
    select(selectedCamera);
  }

  /** Turns the selected camera off. */
  public void turnOff() {
    closeVideo();
    selectedCamera.turnOff();
    isUnnamedFeedChosen &= namedFeeds.isEmpty() || !selectedCamera.equals(unnamedFeed);
    updateCameras();
  }

  private void reloadSources() {
    if (switcher.isShutdown()) {
      return;
    }
    switcher.execute(() -> {
      try {
        LiveService live = gallery.getMien().live();
        List<NamedSource> sources = live.getSources();
        tasks.runLater(() -> applySources(sources));
        eventForwarder.reload(live);
      } catch (RuntimeException e) {
        // GalleryModel reports a gallery that cannot be read. The unnamed feed shows it too.
        tasks.runLater(() -> applySources(List.copyOf(namedFeeds.keySet())));
      }
    });
  }

  private void applySources(List<NamedSource> sources) {
    if (switcher.isShutdown()
        || (hasLoadedSources && sources.equals(List.copyOf(namedFeeds.keySet())))) {
      return;
    }
    var previous = new HashMap<>(namedFeeds);
    namedFeeds.clear();
    var started = new ArrayList<SourceFeed>();
    for (NamedSource source : sources) {
      SourceFeed feed = previous.remove(source);
      if (feed == null) {
        feed =
            new SourceFeed(environment, source.name(), true, () -> loopIfFile(Source.of(source)));
        started.add(feed);
      }
      namedFeeds.put(source, feed);
    }
    previous.values().forEach(SourceFeed::turnOff);
    isUnnamedFeedChosen &= findNamedFeed(unnamedFeed.status().get().input()).isEmpty();
    if (!sources.isEmpty() && !isUnnamedFeedChosen) {
      unnamedFeed.turnOff();
    } else if (!hasLoadedSources && !isUnnamedFeedChosen) {
      unnamedFeed.resume();
    }
    started.forEach(SourceFeed::resume);
    hasLoadedSources = true;
    updateCameras();
  }

  private void updateCameras() {
    var feeds = new ArrayList<>(namedFeeds.values());
    if (feeds.isEmpty() || isUnnamedFeedChosen) {
      feeds.add(unnamedFeed);
    }
    if (!feeds.equals(cameras)) {
      cameras.setAll(feeds);
    }
    if (!feeds.contains(selectedCamera)) {
      select(
          namedFeeds.keySet().stream()
              .filter(source -> source.id() == settings.getInt(SELECTION_KEY, 0))
              .findFirst()
              .map(namedFeeds::get)
              .orElse(feeds.getFirst()));
    }
  }

  @Override
  public void close() {
    switcher.execute(() -> {
      if (watch != null) {
        watch.close();
      }
      eventForwarder.close();
    });
    switcher.close();
  }
}
