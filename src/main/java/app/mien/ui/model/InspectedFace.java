package app.mien.ui.model;

import app.mien.media.BgrImage;
import app.mien.vision.Box;
import app.mien.vision.FaceCrop;
import app.mien.vision.FaceLandmarks;
import javafx.scene.image.Image;
import org.jspecify.annotations.Nullable;

/**
 * A face to follow through the network.
 *
 * @param image what it was found in; null if only its crop was kept
 * @param box its bounds in that image
 * @param fromPhoto whether the image is a photo, and not a frame of video
 */
public record InspectedFace(
    FaceCrop crop, @Nullable Image image, @Nullable Box box, boolean fromPhoto) {
  public InspectedFace(FaceCrop crop, @Nullable Image frame, @Nullable Box box) {
    this(crop, frame, box, false);
  }

  public InspectedFace(FaceCrop crop) {
    this(crop, null, null);
  }

  public static InspectedFace of(BgrImage image, FaceLandmarks face) {
    Image preview = FxImages.of(image);
    return new InspectedFace(
        FaceCrop.of(image, face), preview, face.box().scale(preview.getWidth() / image.width()));
  }
}
