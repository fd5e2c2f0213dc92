package app.mien.ui.model;

import app.mien.live.FrameResult;
import app.mien.media.BgraBuffer;
import app.mien.media.Frame;
import app.mien.tracking.TrackedFace;
import app.mien.vision.Box;
import app.mien.vision.FaceCrop;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.image.Image;
import javafx.scene.image.WritableImage;
import org.jspecify.annotations.Nullable;

/**
 * Passes the newest frame and result to the JavaFX thread. Older ones are dropped, never queued.
 */
public final class Preview {
  /** Larger frames are shrunk to this long side. */
  public static final int MAX_LONG_SIDE = 1280;

  private static final FrameResult EMPTY =
      new FrameResult(0, 1, 1, List.of(), List.of(), List.of());

  private final BackgroundTaskRunner tasks;
  private final ObjectProperty<@Nullable Image> image = new SimpleObjectProperty<>();
  private final ObjectProperty<FrameResult> frameResult = new SimpleObjectProperty<>(EMPTY);
  private final StringProperty rate = new SimpleStringProperty("");
  private final Map<Object, Integer> longSideByViewer = new ConcurrentHashMap<>();
  private final AtomicReference<@Nullable FrameResult> nextResult = new AtomicReference<>();
  private final AtomicReference<@Nullable BgraBuffer> nextPixels = new AtomicReference<>();
  private final Queue<BgraBuffer> spareBuffers = new ConcurrentLinkedQueue<>();
  private long countStart;
  private long frameCount;
  private long framesAtStart;

  Preview(BackgroundTaskRunner tasks) {
    this.tasks = tasks;
  }

  public ReadOnlyObjectProperty<@Nullable Image> image() {
    return image;
  }

  public ReadOnlyObjectProperty<FrameResult> frameResult() {
    return frameResult;
  }

  /** The frames that reached the image, such as "30 fps"; empty until they have been counted. */
  public ReadOnlyStringProperty rate() {
    return rate;
  }

  /** How many frames have reached the image. */
  public long getFrameCount() {
    return frameCount;
  }

  /** Frames are converted only while they have a viewer, and only as large as one needs them. */
  public void addViewer(Object viewer, int longSide) {
    longSideByViewer.put(viewer, longSide);
    countStart = 0;
  }

  public void removeViewer(Object viewer) {
    longSideByViewer.remove(viewer);
  }

  boolean hasViewers() {
    return !longSideByViewer.isEmpty();
  }

  /** The faces in view, in the image's pixels. */
  public List<FaceAnnotation> getAnnotations() {
    return frameResult.get().faces().stream()
        .map(face ->
            new FaceAnnotation(face.track(), toImageBox(face), face.identity().orElse(null)))
        .toList();
  }

  /** The best observation of a face in view, with a copy of the image as it is now. */
  public Optional<InspectedFace> inspect(long track) {
    Image now = image.get();
    return findFace(track)
        .map(face ->
            new InspectedFace(
                face.observation().crop(),
                now == null ? null : FxImages.copy(now),
                toImageBox(face)));
  }

  public Optional<FaceCrop> getCrop(long track) {
    return findFace(track).map(face -> face.observation().crop());
  }

  private Optional<TrackedFace> findFace(long track) {
    return frameResult.get().faces().stream().filter(face -> face.track() == track).findFirst();
  }

  private Box toImageBox(TrackedFace face) {
    Image shown = image.get();
    return face.box().scale(shown == null ? 1 : shown.getWidth() / frameResult.get().width());
  }

  /** For the session's thread. */
  void offer(Frame frame) {
    int longSide = longSideByViewer.values().stream().reduce(0, Math::max);
    if (longSide > 0) {
      BgraBuffer pixels = Objects.requireNonNullElseGet(spareBuffers.poll(), BgraBuffer::new);
      BgraBuffer dropped = nextPixels.getAndSet(pixels.fill(frame.getImage(), longSide));
      if (dropped == null) {
        tasks.runLater(this::showPixels);
      } else {
        spareBuffers.add(dropped);
      }
    }
  }

  /** For the session's thread. */
  void offer(FrameResult result) {
    if (nextResult.getAndSet(result) == null) {
      tasks.runLater(
          () -> Optional.ofNullable(nextResult.getAndSet(null)).ifPresent(frameResult::set));
    }
  }

  private void showPixels() {
    BgraBuffer pixels = nextPixels.getAndSet(null);
    if (pixels == null) {
      return;
    }
    if (image.get() instanceof WritableImage same
        && same.getWidth() == pixels.width()
        && same.getHeight() == pixels.height()) {
      FxImages.write(pixels, same);
    } else {
      image.set(FxImages.of(pixels));
    }
    spareBuffers.add(pixels);
    countFrame();
  }

  private void countFrame() {
    long now = System.nanoTime();
    double seconds = (now - countStart) / 1e9;
    frameCount++;
    if (countStart == 0 || seconds >= 2) {
      rate.set(
          countStart == 0
              ? rate.get()
              : Math.round((frameCount - framesAtStart) / seconds) + " fps");
      countStart = now;
      framesAtStart = frameCount;
    }
  }

  void clear() {
    nextPixels.set(null);
    nextResult.set(null);
    image.set(null);
    frameResult.set(EMPTY);
    rate.set("");
    countStart = 0;
  }
}
