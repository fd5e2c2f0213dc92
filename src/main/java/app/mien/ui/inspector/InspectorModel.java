package app.mien.ui.inspector;

import app.mien.error.MienException;
import app.mien.ui.model.GalleryModel;
import app.mien.ui.model.IdentifiedImage;
import app.mien.ui.model.InspectedFace;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** Traces the inspected face through the network, again whenever either changes. */
final class InspectorModel {
  /** Null while no face is inspected, or the model is inactive. */
  final ObjectProperty<@Nullable InferenceTrace> trace = new SimpleObjectProperty<>();

  private final GalleryModel gallery;
  private final ObjectProperty<@Nullable InspectedFace> face;
  private Subscription subscription = Subscription.EMPTY;
  private int latestRequest;

  InspectorModel(GalleryModel gallery, ObjectProperty<@Nullable InspectedFace> face) {
    this.gallery = gallery;
    this.face = face;
  }

  void setActive(boolean active) {
    subscription.unsubscribe();
    update(null);
    if (active) {
      subscription =
          face.subscribe(this::update)
              .and(gallery.snapshot().subscribe((_, _) -> update(face.get())));
    }
  }

  /** Inspects the largest face in the photo {@code file}. */
  void openPhoto(Path file) {
    gallery.read(
        _ -> {
          IdentifiedImage photo = IdentifiedImage.read(file, gallery.getRecogniser());
          return IntStream.range(0, photo.faces().size())
              .boxed()
              .max(
                  Comparator.comparingDouble(index -> photo.faces().get(index).face().box().area()))
              .map(photo::inspect)
              .orElseThrow(
                  () -> new MienException("No face was found in " + file.getFileName() + "."));
        },
        face::set);
  }

  private void update(@Nullable InspectedFace inspected) {
    int request = ++latestRequest;
    if (inspected == null) {
      trace.set(null);
      return;
    }
    gallery.read(
        _ -> InferenceTrace.compute(inspected, gallery.getRecogniser()),
        computed -> {
          if (request == latestRequest) {
            trace.set(computed);
          }
        });
  }
}
