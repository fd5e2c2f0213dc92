package app.mien.server;

import app.mien.error.MienException;
import app.mien.media.Photo;
import app.mien.vision.FaceDetectionPipeline;
import app.mien.vision.FoundFace;
import java.util.Comparator;
import java.util.List;

/** A request's image, and its detection parameters. */
final class UploadedImage {
  private final double minProbability;
  private final boolean isFaceCrop;
  private final byte[] file;

  UploadedImage(ApiRequest request) {
    minProbability = request.getProbabilityParameter("det_prob_threshold");
    isFaceCrop = request.getParameter("detect_faces").filter("false"::equalsIgnoreCase).isPresent();
    file = request.readImage();
  }

  /**
   * Clients send thresholds of up to 0.9, meant for CompreFace's detector, so every face that Mien
   * accepts is above that.
   */
  static double getProbability(FoundFace face) {
    return 0.9 + 0.1 * face.score();
  }

  byte[] getFile() {
    return file;
  }

  /** Every face, the largest first. At least one of them {@link #meetsThreshold}. */
  List<FoundFace> findFaces() {
    List<FoundFace> faces;
    try {
      faces =
          isFaceCrop
              ? FaceDetectionPipeline.STANDARD.findInFaceCrop(Photo.of(file)).stream().toList()
              : FaceDetectionPipeline.STANDARD.find(Photo.of(file));
    } catch (MienException e) {
      throw ErrorCode.BAD_FILE.createException(
          "The picture cannot be read: " + e.getMessage() + ".");
    }
    if (faces.stream().noneMatch(this::meetsThreshold)) {
      throw ErrorCode.NO_FACE.createException(
          faces.isEmpty()
              ? "No face was found in the picture."
              : "No face in the picture reaches det_prob_threshold.");
    }
    return faces.stream().sorted(Comparator.comparingDouble(face -> -face.box().area())).toList();
  }

  boolean meetsThreshold(FoundFace face) {
    return getProbability(face) >= minProbability;
  }
}
