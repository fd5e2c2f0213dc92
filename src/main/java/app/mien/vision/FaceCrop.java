package app.mien.vision;

import app.mien.error.MienException;
import app.mien.media.BgrImage;
import app.mien.media.MatScope;
import app.mien.media.OpenCvLoader;
import app.mien.media.Photo;
import java.util.List;
import java.util.stream.Stream;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Rect;

/**
 * A face, levelled and scaled to the standard alignment, with a margin around it. Every kind of
 * feature can be made from it, so it is all that Mien keeps of a photo. It lives on the heap.
 */
public final class FaceCrop {
  /** The crop's width and height in pixels. */
  public static final int SIZE = 176;

  /** The side of the square in the middle that the embedder sees. */
  private static final int FACE_SIZE = 112;

  private static final int JPEG_QUALITY = 95;

  /** Where MobileFaceNet was trained to find the five landmarks, counted from pixel centres. */
  private static final List<Point> TEMPLATE =
      Stream.of(
              new Point(38.29, 51.70),
              new Point(73.53, 51.50),
              new Point(56.03, 71.74),
              new Point(41.55, 92.37),
              new Point(70.73, 92.20))
          .map(p ->
              new Point(p.x() + (SIZE - FACE_SIZE + 1) / 2.0, p.y() + (SIZE - FACE_SIZE + 1) / 2.0))
          .toList();

  private final byte[] bgr;
  private final int sourceSize;

  private FaceCrop(BgrImage image, int sourceSize) {
    bgr = new byte[3 * SIZE * SIZE];
    image.mat().get(0, 0, bgr);
    this.sourceSize = sourceSize;
  }

  /** Cuts a face out of the image that it was found in. */
  public static FaceCrop of(BgrImage image, FaceLandmarks face) {
    SimilarityTransform view = computeAlignment(face);
    try (BgrImage crop = view.warp(image)) {
      return new FaceCrop(crop, (int) Math.round(view.scale() * FACE_SIZE));
    }
  }

  static SimilarityTransform computeAlignment(FaceLandmarks face) {
    return SimilarityTransform.aligning(face.landmarks(), TEMPLATE, SIZE);
  }

  /** Reads what {@link #toJpeg} wrote. */
  public static FaceCrop fromJpeg(byte[] jpeg, int sourceSize) {
    Photo photo = Photo.of(jpeg);
    if (photo.width() != SIZE || photo.height() != SIZE) {
      throw new MienException("A stored face is not " + SIZE + " pixels square.");
    }
    try (BgrImage image = photo.decode()) {
      return new FaceCrop(image, sourceSize);
    }
  }

  public byte[] toJpeg() {
    try (BgrImage image = toImage()) {
      return image.toJpeg(JPEG_QUALITY);
    }
  }

  /** How many pixels of its source the face spanned. Below 112, the crop is an enlargement. */
  public int sourceSize() {
    return sourceSize;
  }

  public BgrImage toImage() {
    OpenCvLoader.load();
    var image = new BgrImage(new Mat(SIZE, SIZE, CvType.CV_8UC3));
    image.mat().put(0, 0, bgr);
    return image;
  }

  /** The part that features are made from: the crop without its margin. */
  public BgrImage cropFace() {
    return cropCentre(FACE_SIZE);
  }

  /** The square of this side in the middle. */
  BgrImage cropCentre(int size) {
    int margin = (SIZE - size) / 2;
    try (BgrImage whole = toImage();
        var scope = new MatScope()) {
      return new BgrImage(
          scope.own(whole.mat().submat(new Rect(margin, margin, size, size))).clone());
    }
  }
}
