package app.mien.ui.model;

import app.mien.error.MienException;
import app.mien.media.BgrImage;
import app.mien.media.Photo;
import app.mien.recognition.Identification;
import app.mien.recognition.Recogniser;
import app.mien.recognition.SampleFactory;
import app.mien.vision.FaceDetectionPipeline;
import app.mien.vision.FoundFace;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.image.Image;

/** A photo ready to show, with its faces. Their boxes are in the image's pixels. */
public record IdentifiedImage(Path file, String digest, Image image, List<Identification> faces) {
  /** Reads and identifies a photo, so it is not for the JavaFX thread. */
  public static IdentifiedImage read(Path file, Recogniser recogniser) {
    try {
      Photo photo = Photo.read(file);
      Image image;
      try (BgrImage decoded = photo.decode(FxImages.MAX_LONG_SIDE)) {
        image = FxImages.of(decoded);
      }
      double scale = image.getWidth() / photo.width();
      List<FoundFace> found =
          FaceDetectionPipeline.STANDARD.find(photo).stream()
              .map(face -> new FoundFace(face.box().scale(scale), face.score(), face.crop()))
              .toList();
      return new IdentifiedImage(
          file, SampleFactory.computeDigest(photo.bytes()), image, recogniser.identify(found));
    } catch (MienException e) {
      throw new MienException(file.getFileName() + ": " + e.getMessage(), e);
    }
  }

  /** The same faces, as another network names them. */
  public IdentifiedImage reidentify(Recogniser recogniser) {
    List<FoundFace> found = faces.stream().map(Identification::face).toList();
    return new IdentifiedImage(file, digest, image, recogniser.identify(found));
  }

  public InspectedFace inspect(int face) {
    FoundFace found = faces.get(face).face();
    return new InspectedFace(found.crop(), image, found.box(), true);
  }

  public List<FaceAnnotation> getAnnotations() {
    return IntStream.range(0, faces.size())
        .mapToObj(n -> new FaceAnnotation(n, faces.get(n).face().box(), faces.get(n).identity()))
        .toList();
  }
}
