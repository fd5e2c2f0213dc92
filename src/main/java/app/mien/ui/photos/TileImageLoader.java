package app.mien.ui.photos;

import app.mien.Mien;
import app.mien.error.MienException;
import app.mien.library.PhotoMatch;
import app.mien.media.BgrImage;
import app.mien.media.BgraBuffer;
import app.mien.media.Photo;
import app.mien.ui.model.FxImages;
import app.mien.ui.model.GalleryModel;
import java.io.ByteArrayInputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;

/** Loads the images of the visible tiles in the background, and caches the latest. */
final class TileImageLoader {
  /** About 500 face thumbnails. */
  private static final long MAX_CACHED_PIXELS = 6_000_000;

  private static final int PHOTO_LONG_SIDE = 320;
  private static final int MAX_CONCURRENT_LOADS = 2;

  private final GalleryModel gallery;
  private final SequencedMap<Object, Image> cache = new LinkedHashMap<>(16, 0.75f, true);

  /**
   * The latest request of each view. A cell that scrolls past replaces its request before it runs.
   */
  private final Map<ImageView, Request> latestRequests = new WeakHashMap<>();

  private final SequencedMap<ImageView, Request> queue = new LinkedHashMap<>();
  private long cachedPixels;
  private int runningCount;

  private record Request(Object key, Function<Mien, Optional<Image>> loader) {}

  TileImageLoader(GalleryModel gallery) {
    this.gallery = gallery;
    gallery.addErasureListener(() -> {
      cache.clear();
      cachedPixels = 0;
    });
  }

  void showFace(long face, ImageView view) {
    show(new Request(face, mien -> loadFace(mien, face)), view);
  }

  /** Shows the whole photo, or one of its faces if the file cannot be read. */
  void showPhoto(PhotoMatch photo, ImageView view) {
    show(
        new Request(
            photo,
            mien -> {
              try (BgrImage image = Photo.read(photo.file()).decode(PHOTO_LONG_SIDE)) {
                return Optional.of(FxImages.of(new BgraBuffer().fill(image, PHOTO_LONG_SIDE)));
              } catch (MienException unavailable) {
                return loadFace(mien, photo.faces().getFirst().id());
              }
            }),
        view);
  }

  private static Optional<Image> loadFace(Mien mien, long face) {
    return mien.library()
        .readThumbnail(face)
        .map(jpeg -> new Image(new ByteArrayInputStream(jpeg)));
  }

  private void show(Request request, ImageView view) {
    view.setImage(cache.get(request.key));
    latestRequests.put(view, request);
    queue.remove(view);
    if (view.getImage() == null) {
      queue.put(view, request);
      loadNext();
    }
  }

  private void loadNext() {
    if (runningCount == MAX_CONCURRENT_LOADS || queue.isEmpty()) {
      return;
    }
    runningCount++;
    Map.Entry<ImageView, Request> next = queue.pollFirstEntry();
    Consumer<Optional<Image>> finish =
        image -> {
          runningCount--;
          image.ifPresent(loaded -> deliver(next.getKey(), next.getValue(), loaded));
          loadNext();
        };
    // A gallery that cannot be read is reported by the window, so the placeholder just stays.
    gallery.read(next.getValue().loader, finish, _ -> finish.accept(Optional.empty()));
  }

  private void deliver(ImageView view, Request request, Image image) {
    if (request.equals(latestRequests.get(view))) {
      view.setImage(image);
    }
    if (cache.putIfAbsent(request.key, image) == null) {
      cachedPixels += countPixels(image);
    }
    while (cachedPixels > MAX_CACHED_PIXELS) {
      cachedPixels -= countPixels(cache.pollFirstEntry().getValue());
    }
  }

  private static long countPixels(Image image) {
    return (long) (image.getWidth() * image.getHeight());
  }
}
