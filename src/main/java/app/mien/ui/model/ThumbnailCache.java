package app.mien.ui.model;

import app.mien.Mien;
import app.mien.gallery.Person;
import app.mien.vision.FaceCrop;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.BiFunction;
import javafx.beans.property.ObjectProperty;
import javafx.scene.image.Image;
import org.jspecify.annotations.Nullable;

/** Stored faces as images, read when they come into view and kept in a bounded cache. */
public final class ThumbnailCache {
  /** At 124 KB each, about 25 MB. */
  private static final int CAPACITY = 200;

  private static final int BATCH_SIZE = 8;

  private final GalleryModel gallery;
  private final BiFunction<Mien, String, Optional<FaceCrop>> cropLoader;

  /** By photo id, whose image never changes. */
  private final SequencedMap<String, Image> cache = new LinkedHashMap<>(16, 0.75f, true);

  /** The photo id that each target waits for. A reused cell's new request replaces its old one. */
  private final SequencedMap<ObjectProperty<@Nullable Image>, String> requests =
      new LinkedHashMap<>();

  private boolean loading;
  private int erasureCount;

  public ThumbnailCache(GalleryModel gallery) {
    this(gallery, (mien, photoId) -> mien.faces().loadCrop(photoId));
  }

  ThumbnailCache(GalleryModel gallery, BiFunction<Mien, String, Optional<FaceCrop>> cropLoader) {
    this.gallery = gallery;
    this.cropLoader = cropLoader;
    gallery.addErasureListener(() -> {
      erasureCount++;
      cache.clear();
    });
  }

  /** Sets {@code target} to the person's cover photo in the current snapshot. */
  public void show(Person person, ObjectProperty<@Nullable Image> target) {
    show(gallery.snapshot().get().findCoverPhotoId(person).orElse(null), target);
  }

  /** Sets {@code target} to null at once unless the photo is cached, and to it once it is read. */
  public void show(@Nullable String photoId, ObjectProperty<@Nullable Image> target) {
    Image cached = cache.get(photoId);
    target.set(cached);
    requests.remove(target);
    if (cached == null && photoId != null) {
      requests.put(target, photoId);
      loadNextBatch();
    }
  }

  private void loadNextBatch() {
    if (loading || requests.isEmpty()) {
      return;
    }
    loading = true;
    int erasureCountAtStart = erasureCount;
    List<String> photoIds = requests.values().stream().distinct().limit(BATCH_SIZE).toList();
    gallery.read(
        mien -> load(mien, photoIds),
        // After an erasure the batch is read again, because it may hold an erased face.
        images -> deliver(erasureCount == erasureCountAtStart ? photoIds : List.of(), images),
        _ -> deliver(photoIds, Map.of()));
  }

  private Map<String, Image> load(Mien mien, List<String> photoIds) {
    var images = new HashMap<String, Image>();
    for (String photoId : photoIds) {
      try {
        cropLoader.apply(mien, photoId).ifPresent(crop -> images.put(photoId, FxImages.of(crop)));
      } catch (RuntimeException unreadable) {
        // Its placeholder stays. GalleryModel.failure reports a gallery that cannot be read.
      }
    }
    return images;
  }

  private void deliver(List<String> photoIds, Map<String, Image> images) {
    for (String photoId : photoIds) {
      Image image = images.get(photoId);
      if (image != null) {
        cache.put(photoId, image);
      }
      if (cache.size() > CAPACITY) {
        cache.pollFirstEntry();
      }
      for (var target : List.copyOf(requests.keySet())) {
        if (requests.remove(target, photoId)) {
          target.set(image);
        }
      }
    }
    loading = false;
    loadNextBatch();
  }
}
