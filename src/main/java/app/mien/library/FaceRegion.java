package app.mien.library;

import app.mien.vision.Box;
import java.util.Set;

/**
 * A named face in a photo's metadata.
 *
 * @param area in fractions of the image's width and height
 */
record FaceRegion(String name, Box area) {
  /**
   * Programs draw a face's box differently: from the brows to the chin, or around the whole head.
   */
  private static final double MIN_OVERLAP = 0.5;

  static FaceRegion fromPixels(String name, Box box, double width, double height) {
    return new FaceRegion(
        name,
        new Box(box.x() / width, box.y() / height, box.width() / width, box.height() / height));
  }

  boolean overlaps(FaceRegion other) {
    return area.computeOverlap(other.area) > MIN_OVERLAP;
  }

  /** The intersection over the union. */
  double computeSimilarity(FaceRegion other) {
    double intersection = area.intersection(other.area).area();
    return intersection / (area.area() + other.area.area() - intersection);
  }

  /** Maps a region of the stored pixels to the displayed image, for an EXIF orientation. */
  FaceRegion toDisplayed(int orientation) {
    Box box = orientation >= 5 ? new Box(area.y(), area.x(), area.height(), area.width()) : area;
    boolean flipsX = Set.of(2, 3, 6, 7).contains(orientation);
    boolean flipsY = Set.of(3, 4, 7, 8).contains(orientation);
    return new FaceRegion(
        name,
        new Box(
            flipsX ? 1 - box.x() - box.width() : box.x(),
            flipsY ? 1 - box.y() - box.height() : box.y(),
            box.width(),
            box.height()));
  }

  /** The inverse of {@link #toDisplayed}. All orientations but 6 and 8 are their own inverses. */
  FaceRegion toStored(int orientation) {
    return toDisplayed(
        switch (orientation) {
          case 6 -> 8;
          case 8 -> 6;
          default -> orientation;
        });
  }
}
