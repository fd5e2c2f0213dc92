package app.mien.vision;

import app.mien.media.BgrImage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** BlazeFace, run at as many scales as an image needs. */
final class FaceDetector {
  // One pass reliably finds faces between these widths, in its own pixels.
  private static final double MIN_FACE_IN_PASS = 16;
  private static final double MAX_FACE_IN_PASS = 70;

  /** A pass may report a second, displaced face for one wider than this. */
  private static final double MISPLACED_FACE_IN_PASS = 84;

  /** Each coarser pass shrinks the image by this factor. */
  private static final int PYRAMID_FACTOR = 3;

  private static final int INPUT_MULTIPLE = 32;
  private static final int STRIDE = 4;

  /** Weaker detections are no faces, but small ones suggest that a finer search would find some. */
  static final double MIN_SCORE = 0.4;

  private static final double MIN_HINT_LOGIT = Math.log(0.25 / 0.75);

  /** Anchors whose centres are closer than this fraction of a width belong to one face. */
  private static final double MAX_CENTRE_OFFSET = 0.45;

  // A close-up leaves a faint, wide anchor in a finer pass: 176 of 177 did at these values.
  private static final double CLOSE_UP_HINT_WIDTH = 45;
  private static final double CLOSE_UP_HINT_LOGIT = -3;

  /** A pass with no anchor above this score is always followed by the next coarser one. */
  private static final double MIN_SCORE_TO_SKIP_PASS = 0.6;

  /** The result of one pass, and whether the next coarser one could add to it. */
  private record Pass(List<Detection> anchors, boolean needsCoarserPass) {}

  private FaceDetector() {}

  /** The long side that an image needs for faces of {@code minFraction} of it to be found. */
  static int computeRequiredLongSide(double minFraction) {
    return (int) Math.ceil(MIN_FACE_IN_PASS / minFraction);
  }

  /**
   * The possible faces, best first. Some score below {@link #MIN_SCORE}.
   *
   * @param minFaceSize the width in pixels of the smallest face to search for
   * @param quarterTurns how far clockwise the faces are expected to be rotated
   */
  static List<Detection> detect(BgrImage image, double minFaceSize, int quarterTurns) {
    int width = quarterTurns % 2 == 0 ? image.width() : image.height();
    int height = quarterTurns % 2 == 0 ? image.height() : image.width();
    var centre = new Point(image.width() / 2.0, image.height() / 2.0);
    double angle = quarterTurns * Math.PI / 2;
    double scale = minFaceSize / MIN_FACE_IN_PASS;
    var fine =
        new SimilarityTransform(
            centre, scale, angle, roundUp(width / scale), roundUp(height / scale));
    var anchors = new ArrayList<Detection>();
    try (BgrImage input = fine.warp(image)) {
      Pass lastPass = runPass(input, fine);
      // Coarser passes find close-ups. Their margin gives a tight crop the context it lacks.
      var inputCentre = new Point(fine.width() / 2.0, fine.height() / 2.0);
      for (double zoom = 1; zoom * MAX_FACE_IN_PASS < Math.min(width, height) / scale; ) {
        double maxReliableSize = zoom * scale * MISPLACED_FACE_IN_PASS;
        zoom *= PYRAMID_FACTOR;
        if (!lastPass.needsCoarserPass) {
          // Only one level is skipped, because a still larger face leaves no hint.
          anchors.addAll(lastPass.anchors);
          lastPass = new Pass(List.of(), true);
          continue;
        }
        int columns = roundUp(width / scale / zoom + INPUT_MULTIPLE);
        int rows = roundUp(height / scale / zoom + INPUT_MULTIPLE);
        try (BgrImage coarse =
            new SimilarityTransform(inputCentre, zoom, 0, columns, rows).warp(input)) {
          Pass pass =
              runPass(coarse, new SimilarityTransform(centre, scale * zoom, angle, columns, rows));
          // A pass misplaces a face that is too large for it, so the coarser pass takes precedence.
          lastPass.anchors.stream()
              .filter(
                  anchor -> anchor.size() <= maxReliableSize || !isCovered(anchor, pass.anchors))
              .forEach(anchors::add);
          lastPass = pass;
        }
      }
      anchors.addAll(lastPass.anchors);
    }
    var bounds = new Box(0, 0, image.width(), image.height());
    anchors.removeIf(anchor -> !bounds.contains(anchor.centre()));
    return mergeAnchors(anchors);
  }

  private static boolean isCovered(Detection anchor, List<Detection> others) {
    return others.stream()
        .anyMatch(
            other -> other.score() >= MIN_SCORE && other.box().computeOverlap(anchor.box()) > 0.25);
  }

  /** The best score for {@code region} when the image is rotated by a further {@code angle}. */
  static double scoreRotated(BgrImage image, Detection region, double angle) {
    int size = 2 * INPUT_MULTIPLE;
    var transform =
        new SimilarityTransform(
            region.centre(), 2 * region.size() / size, region.angle() + angle, size, size);
    try (BgrImage input = transform.warp(image)) {
      return runPass(input, transform).anchors.stream()
          .mapToDouble(Detection::score)
          .max()
          .orElse(0);
    }
  }

  private static int roundUp(double pixels) {
    return Math.max(2, (int) Math.ceil(pixels / INPUT_MULTIPLE - 1e-6)) * INPUT_MULTIPLE;
  }

  private static Pass runPass(BgrImage input, SimilarityTransform transform) {
    float[][] outputs = OnnxModel.DETECTOR.run(input);
    float[] logits = outputs[0];
    // One plane for each of: centre x and y, width, height, then x and y of each eye.
    float[] planes = outputs[1];
    int cells = logits.length;
    int columns = transform.width() / STRIDE;
    var anchors = new ArrayList<Detection>();
    boolean hasCloseUpHint = false;
    for (int cell = 0; cell < cells; cell++) {
      hasCloseUpHint |=
          logits[cell] > CLOSE_UP_HINT_LOGIT && planes[2 * cells + cell] > CLOSE_UP_HINT_WIDTH;
      if (logits[cell] > MIN_HINT_LOGIT) {
        int row = cell / columns;
        double x = (cell % columns + 0.5) * STRIDE + planes[cell];
        double y = (row + 0.5) * STRIDE + planes[cells + cell];
        var firstEye = new Point(planes[4 * cells + cell], planes[5 * cells + cell]);
        var secondEye = new Point(planes[6 * cells + cell], planes[7 * cells + cell]);
        anchors.add(
            new Detection(
                transform.toSource(x, y),
                Math.max(1, Math.max(planes[2 * cells + cell], planes[3 * cells + cell]))
                    * transform.scale(),
                firstEye.angleTo(secondEye) + transform.angle(),
                1 / (1 + Math.exp(-logits[cell]))));
      }
    }
    return new Pass(
        anchors,
        hasCloseUpHint
            || anchors.stream().noneMatch(anchor -> anchor.score() > MIN_SCORE_TO_SKIP_PASS));
  }

  /** Weighted non-maximum suppression. */
  private static List<Detection> mergeAnchors(List<Detection> anchors) {
    anchors.sort(Comparator.comparingDouble(Detection::score).reversed());
    var merged = new ArrayList<Detection>();
    while (!anchors.isEmpty()) {
      Detection best = anchors.getFirst();
      double weight = 0;
      double x = 0;
      double y = 0;
      double size = 0;
      var rest = new ArrayList<Detection>();
      for (Detection anchor : anchors) {
        if (!isSameFace(best, anchor)) {
          rest.add(anchor);
        } else if (anchor.score() >= Math.min(MIN_SCORE, best.score())) {
          weight += anchor.score();
          x += anchor.score() * anchor.centre().x();
          y += anchor.score() * anchor.centre().y();
          size += anchor.score() * anchor.size();
        }
      }
      merged.add(
          new Detection(
              new Point(x / weight, y / weight), size / weight, best.angle(), best.score()));
      anchors = rest;
    }
    return merged;
  }

  private static boolean isSameFace(Detection best, Detection anchor) {
    return anchor.centre().distanceTo(best.centre()) <= MAX_CENTRE_OFFSET * best.size()
        && anchor.size() <= 2 * best.size()
        && best.size() <= 2 * anchor.size();
  }
}
