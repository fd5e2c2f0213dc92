package app.mien.ui.live;

import app.mien.media.MediaFileScanner;
import app.mien.ui.model.BackgroundTaskRunner;
import app.mien.ui.model.GalleryModel;
import app.mien.ui.model.GallerySnapshot;
import app.mien.ui.model.IdentifiedImage;
import app.mien.ui.model.NotificationModel;
import app.mien.ui.model.TextFormats;
import app.mien.ui.model.VideoSourceModel;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The photos that the user opened on the Live screen, identified one at a time. */
final class OpenedPhotosModel {
  private final GalleryModel gallery;
  private final VideoSourceModel sources;
  private final BackgroundTaskRunner tasks;
  private final NotificationModel notifications;
  private final ObjectProperty<@Nullable IdentifiedImage> shown = new SimpleObjectProperty<>();
  private List<Path> openedPaths = List.of();
  private List<Path> photos = List.of();
  private int index;

  /** Distinguishes the latest request from earlier ones, whose results are dropped. */
  private long requestId;

  OpenedPhotosModel(
      GalleryModel gallery,
      VideoSourceModel sources,
      BackgroundTaskRunner tasks,
      NotificationModel notifications) {
    this.gallery = gallery;
    this.sources = sources;
    this.tasks = tasks;
    this.notifications = notifications;
    gallery.snapshot().subscribe(_ -> reidentify());
  }

  /** Null while none is open. */
  ReadOnlyObjectProperty<@Nullable IdentifiedImage> shown() {
    return shown;
  }

  List<Path> getOpenedPaths() {
    return openedPaths;
  }

  boolean hasSeveralPhotos() {
    return shown.get() != null && photos.size() > 1;
  }

  /** Such as "2 faces · a.jpg · 3 of 40". */
  String formatSummary(IdentifiedImage image) {
    return TextFormats.formatCount(image.faces().size(), "face")
        + " · "
        + image.file().getFileName()
        + (hasSeveralPhotos() ? " · " + (index + 1) + " of " + photos.size() : "");
  }

  /** Shows the first photo among these files and directories, or else plays the first video. */
  void open(List<Path> paths) {
    long request = ++requestId;
    tasks.run(
        () ->
            paths.stream()
                .flatMap(path -> MediaFileScanner.findPhotosAndVideos(path).stream())
                .collect(Collectors.partitioningBy(MediaFileScanner::isVideo)),
        filesByIsVideo -> {
          List<Path> foundPhotos = filesByIsVideo.getOrDefault(false, List.of());
          List<Path> videos = filesByIsVideo.getOrDefault(true, List.of());
          if (request != requestId) {
            return;
          }
          if (!foundPhotos.isEmpty()) {
            openedPaths = paths;
            photos = foundPhotos;
            index = 0;
            step(0);
          } else if (!videos.isEmpty()) {
            close();
            sources.play(videos.getFirst());
          } else {
            notifications.showError(
                "There is no photo or video in " + paths.getFirst().getFileName() + ".");
          }
        });
  }

  /** Moves by {@code offset} photos, wrapping at the ends. */
  void step(int offset) {
    showPhoto(offset, photos.size());
  }

  /** An unreadable photo is reported and skipped, up to {@code attemptCount} times. */
  private void showPhoto(int offset, int attemptCount) {
    long request = ++requestId;
    index = Math.floorMod(index + offset, photos.size());
    Path file = photos.get(index);
    GallerySnapshot snapshotBefore = gallery.snapshot().get();
    tasks.run(
        () -> {
          IdentifiedImage image = IdentifiedImage.read(file, gallery.getRecogniser());
          image.faces().forEach(found -> sources.getRecentFaces().add(found.face().crop()));
          return image;
        },
        image -> {
          if (request == requestId) {
            shown.set(image);
            if (!snapshotBefore.equals(gallery.snapshot().get())) {
              reidentify();
            }
          }
        },
        message -> {
          notifications.showError(message);
          if (request == requestId && attemptCount > 1) {
            showPhoto(offset < 0 ? -1 : 1, attemptCount - 1);
          } else if (request == requestId) {
            close();
          }
        });
  }

  private void reidentify() {
    IdentifiedImage image = shown.get();
    GallerySnapshot snapshot = gallery.snapshot().get();
    if (image != null) {
      tasks.run(
          () -> image.reidentify(gallery.getRecogniser()),
          result -> {
            IdentifiedImage current = shown.get();
            if (current != null
                && current.image().equals(result.image())
                && snapshot.equals(gallery.snapshot().get())) {
              shown.set(result);
            }
          });
    }
  }

  void close() {
    requestId++;
    shown.set(null);
  }
}
