package app.mien.vision;

import app.mien.media.BgrImage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** MediaPipe's Face Mesh: 468 landmarks, and a score for the presence of a face. */
public final class FaceMesh {
  private static final int INPUT_SIZE = 192;
  private static final double MARGIN = 1.5;
  private static final int LANDMARK_COUNT = 468;
  private static final double MIN_PRESENCE = 0.7;
  private static final double MIN_PRESENCE_FOR_REFINEMENT = 0.15;

  // Landmark numbers in the mesh. Left and right are as seen in an unmirrored image.
  private static final int[][] FIVE_POINTS = {
    {33, 133, 159, 145}, {362, 263, 386, 374}, {4}, {61}, {291}
  };
  private static final int FOREHEAD = 10;
  private static final int CHIN = 152;
  private static final int LEFT_CHEEK = 234;
  private static final int RIGHT_CHEEK = 454;

  private FaceMesh() {}

  /** The face near {@code region}, if there is one. It costs a fraction of a detector's pass. */
  public static Optional<FaceLandmarks> fit(BgrImage image, Detection region) {
    FaceLandmarks face = runModel(image, region);
    if (face.presence() < MIN_PRESENCE_FOR_REFINEMENT) {
      return Optional.empty();
    }
    if (face.presence() < MIN_PRESENCE || isOffCentre(face.region(), region)) {
      face = runModel(image, face.region());
    }
    return face.presence() >= MIN_PRESENCE ? Optional.of(face) : Optional.empty();
  }

  /** Landmarks are only accurate for a face that is level and in the middle of the view. */
  private static boolean isOffCentre(Detection found, Detection expected) {
    return found.centre().distanceTo(expected.centre()) > 0.2 * expected.size()
        || Math.cos(found.angle() - expected.angle()) < Math.cos(Math.toRadians(10));
  }

  private static FaceLandmarks runModel(BgrImage image, Detection region) {
    var view =
        new SimilarityTransform(
            region.centre(),
            region.size() * MARGIN / INPUT_SIZE,
            region.angle(),
            INPUT_SIZE,
            INPUT_SIZE);
    try (BgrImage input = view.warp(image)) {
      float[][] outputs = OnnxModel.MESH.run(input);
      return toLandmarks(outputs[0], view, region.score(), outputs[1][0]);
    }
  }

  private static FaceLandmarks toLandmarks(
      float[] mesh, SimilarityTransform view, double score, double presence) {
    var inView = new ArrayList<Point>(LANDMARK_COUNT);
    var inImage = new ArrayList<Point>(LANDMARK_COUNT);
    for (int n = 0; n < LANDMARK_COUNT; n++) {
      inView.add(new Point(mesh[3 * n], mesh[3 * n + 1]));
      inImage.add(view.toSource(mesh[3 * n], mesh[3 * n + 1]));
    }
    var keyPoints = new ArrayList<Point>();
    for (int[] indices : FIVE_POINTS) {
      var points = new ArrayList<Point>();
      for (int index : indices) {
        points.add(inImage.get(index));
      }
      keyPoints.add(SimilarityTransform.mean(points));
    }
    double roll = keyPoints.get(0).angleTo(keyPoints.get(1));
    Box upright = Box.enclosing(inView);
    var region =
        new Detection(
            view.toSource(upright.centre().x(), upright.centre().y()),
            Math.max(upright.width(), upright.height()) * view.scale(),
            roll,
            score);
    var pose =
        new HeadPose(
            computeTilt(mesh, LEFT_CHEEK, RIGHT_CHEEK),
            computeTilt(mesh, CHIN, FOREHEAD),
            Math.toDegrees(roll));
    return new FaceLandmarks(
        Box.enclosing(inImage), List.copyOf(keyPoints), pose, region, presence);
  }

  /** Degrees by which landmark {@code to} lies farther from the camera than {@code from}. */
  private static double computeTilt(float[] mesh, int from, int to) {
    double distance =
        Math.hypot(mesh[3 * to] - mesh[3 * from], mesh[3 * to + 1] - mesh[3 * from + 1]);
    return Math.toDegrees(Math.atan2(mesh[3 * to + 2] - mesh[3 * from + 2], distance));
  }
}
