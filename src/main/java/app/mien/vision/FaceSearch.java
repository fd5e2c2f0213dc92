package app.mien.vision;

import app.mien.media.BgrImage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One search of an image: the detector proposes regions, and the landmark model confirms them.
 *
 * @param faces best first
 * @param quarterTurns the clockwise rotation in which they were found
 * @param suggestsSmallerFaces whether there are signs of faces below the size searched for
 */
record FaceSearch(List<FaceLandmarks> faces, int quarterTurns, boolean suggestsSmallerFaces) {
  /** Two boxes that overlap this much show one face. */
  private static final double MAX_OVERLAP = 0.6;

  private static final double CONFIDENT_SCORE = 0.8;

  /** The centres of two confident faces are at least this fraction of a face apart. */
  private static final double MIN_CENTRE_DISTANCE = 0.33;

  /** A face that scores below this may be a better one in the wrong rotation. */
  private static final double LIKELY_SCORE = 0.7;

  /** Most upright faces reach this presence. None of 700 upside-down faces did. */
  private static final double CERTAIN_PRESENCE = 1 - 1.5e-7;

  /** A less certain face must score this much higher than it does upside down. */
  private static final double MIN_UPRIGHT_LEAD = 0.1;

  // Multiples of the minimum face size, below which the detector starts to miss faces.
  private static final double AT_LIMIT_RATIO = 1.1;
  private static final double NEAR_LIMIT_RATIO = 1.4;

  /** Searches in one rotation, for faces other than those that are {@code known} already. */
  static FaceSearch run(
      BgrImage image, double minFaceSize, int quarterTurns, List<FaceLandmarks> known) {
    var faces = new ArrayList<>(known);
    int hintCount = 0;
    for (Detection detection : FaceDetector.detect(image, minFaceSize, quarterTurns)) {
      if (isNew(detection.box(), detection, faces)) {
        Optional<FaceLandmarks> face =
            detection.score() < FaceDetector.MIN_SCORE
                ? Optional.empty()
                : fitLandmarks(image, detection)
                    .filter(found -> isNew(found.box(), found.region(), faces));
        face.ifPresent(faces::add);
        // One confirmed face at the limit is evidence enough, as are three detections near it.
        double sizeRatio = detection.size() / minFaceSize;
        hintCount +=
            face.isPresent() && sizeRatio < AT_LIMIT_RATIO
                ? 3
                : sizeRatio < NEAR_LIMIT_RATIO ? 1 : 0;
      }
    }
    return new FaceSearch(
        List.copyOf(faces.subList(known.size(), faces.size())), quarterTurns, hintCount >= 3);
  }

  /** The detector underestimates a face that fills the image, so that gets a second, wider fit. */
  private static Optional<FaceLandmarks> fitLandmarks(BgrImage image, Detection region) {
    boolean isCloseUp = region.size() > 0.45 * image.longSide();
    var wider =
        new Detection(region.centre(), 1.35 * region.size(), region.angle(), region.score());
    return FaceMesh.fit(image, region)
        .or(() -> isCloseUp ? FaceMesh.fit(image, wider) : Optional.empty());
  }

  /** An image with no certain upright face may be rotated, with no tag to say so. */
  static FaceSearch runInAnyRotation(BgrImage image, double minFaceSize) {
    FaceSearch upright = run(image, minFaceSize, 0, List.of());
    if (upright.isCorrectlyRotated(image)) {
      return upright;
    }
    FaceSearch best = upright;
    for (int quarterTurns : new int[] {1, 3, 2}) {
      FaceSearch search = run(image, minFaceSize, quarterTurns, List.of());
      if (search.isCorrectlyRotated(image) && 2 * search.faces.size() >= upright.faces.size()) {
        return search;
      }
      if (search.hasRollBelow(20)
          && search.faces.getFirst().presence() > 0.999
          && search.getBestScore() > Math.max(0.5, best.getBestScore() + 0.1)) {
        best = search;
      }
    }
    return best;
  }

  boolean isCorrectlyRotated(BgrImage image) {
    if (!hasRollBelow(45)) {
      return false;
    }
    FaceLandmarks face = faces.getFirst();
    return face.presence() > CERTAIN_PRESENCE
        || (getBestScore() >= LIKELY_SCORE
            && face.presence() > 0.99
            && hasRollBelow(20)
            && FaceDetector.scoreRotated(image, face.region(), 0)
                > FaceDetector.scoreRotated(image, face.region(), Math.PI) + MIN_UPRIGHT_LEAD);
  }

  /** Whether the best face is within {@code degrees} of the rotation that was searched. */
  private boolean hasRollBelow(double degrees) {
    return !faces.isEmpty()
        && Math.cos(faces.getFirst().region().angle() - quarterTurns * Math.PI / 2)
            > Math.cos(Math.toRadians(degrees));
  }

  private double getBestScore() {
    return faces.isEmpty() ? 0 : faces.getFirst().region().score();
  }

  /**
   * The landmark model fits a face wherever it is placed, so a box that is centred on a known face
   * is that face, unless the detector is confident of two people cheek to cheek.
   */
  private static boolean isNew(Box box, Detection region, List<FaceLandmarks> faces) {
    return faces.stream()
        .noneMatch(other ->
            region.score() >= CONFIDENT_SCORE
                ? other.region().centre().distanceTo(region.centre())
                    < MIN_CENTRE_DISTANCE * Math.max(region.size(), other.region().size())
                : other.box().computeOverlap(box) > MAX_OVERLAP
                    || other.box().contains(box.centre()));
  }
}
