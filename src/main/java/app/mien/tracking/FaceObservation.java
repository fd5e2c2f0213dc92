package app.mien.tracking;

import app.mien.identity.Decision;
import app.mien.identity.FaceTemplate;
import app.mien.recognition.Recogniser;
import app.mien.vision.FaceCrop;
import app.mien.vision.FaceLandmarks;
import app.mien.vision.FaceQuality;
import app.mien.vision.HeadPose;

/**
 * A face in one frame, and its classification.
 *
 * @param embedding with {@code template}, distinguishes faces whichever features the network uses
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record FaceObservation(
    double seconds,
    HeadPose pose,
    FaceCrop crop,
    FaceQuality quality,
    float[] embedding,
    FaceTemplate template,
    Decision decision) {
  static FaceObservation of(
      FaceCrop crop, FaceLandmarks face, double seconds, Recogniser recogniser) {
    Recogniser.InferenceResult result = recogniser.classify(crop);
    float[] embedding = recogniser.getEmbedding(result);
    return new FaceObservation(
        seconds,
        face.pose(),
        crop,
        FaceQuality.of(crop),
        embedding,
        recogniser.spaces().embedding().createTemplate(embedding),
        result.decision());
  }

  FaceObservation reclassify(Recogniser recogniser) {
    return new FaceObservation(
        seconds,
        pose,
        crop,
        quality,
        embedding,
        template,
        recogniser.classify(crop, embedding).decision());
  }

  /** From 0 to 1: lower if the face is small, blurred, dark or turned away. */
  double computeWeight() {
    return quality.computeWeight() * pose.computeWeight();
  }

  /** Whether the face is frontal and has no defect, so that this observation alone is reliable. */
  public boolean isClear() {
    return quality.findDefect().isEmpty() && pose.isFrontal();
  }
}
