package app.mien.vision;

import app.mien.error.MienException;
import app.mien.media.BgrImage;
import app.mien.media.OpenCvLoader;
import app.mien.media.Photo;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Finds, aligns and crops the faces in an image. Instances are thread-safe. */
public final class FaceDetectionPipeline {
  /**
   * Finds faces down to 40 pixels or 1/28 of the long side, whichever is more. It searches a photo
   * more finely, down to 40 pixels, while that shows faces near the limit.
   */
  public static final FaceDetectionPipeline STANDARD = new FaceDetectionPipeline(40, 1 / 28.0);

  public static final int MIN_FACE_PIXELS = 12;

  /** Bounds a pass to about 3,200 pixels a side, and its memory to about 1 GB. */
  private static final double MIN_FACE_FRACTION = 1 / 200.0;

  /** A panorama is searched as finely as an image of its height and this aspect ratio. */
  private static final double MAX_ASPECT_RATIO = 2;

  /** A crop may be enlarged from this fraction of its size before the photo is decoded larger. */
  private static final double MIN_CROP_RESOLUTION = 0.75;

  private final int minFacePixels;
  private final double minFaceFraction;

  private FaceDetectionPipeline(int minFacePixels, double minFaceFraction) {
    this.minFacePixels = minFacePixels;
    this.minFaceFraction = minFaceFraction;
  }

  /** Finds faces down to this width in pixels, or 1/200 of the long side if that is more. */
  public static FaceDetectionPipeline withMinFaceSize(int pixels) {
    if (pixels < MIN_FACE_PIXELS) {
      throw new MienException("The smallest face must be " + MIN_FACE_PIXELS + " pixels or more.");
    }
    return new FaceDetectionPipeline(pixels, MIN_FACE_FRACTION);
  }

  /** Loads the libraries and models in the background, so that they are ready sooner. */
  public static void preload() {
    for (Runnable task :
        List.<Runnable>of(
            () -> {
              OnnxModel.DETECTOR.load();
              OnnxModel.MESH.load();
            },
            () -> {
              OpenCvLoader.load();
              OnnxModel.EMBEDDER.load();
            })) {
      // The first user of a model loads it again, and reports the failure then.
      Thread.ofPlatform().daemon().uncaughtExceptionHandler((_, _) -> {}).start(task);
    }
  }

  /**
   * The faces in a photo, from left to right. A large photo is decoded no larger than necessary.
   */
  public List<FoundFace> find(Photo photo) {
    int longSide = Math.max(photo.width(), photo.height());
    double finestSize = Math.max(minFacePixels, MIN_FACE_FRACTION * longSide);
    for (double size = computeMinFaceSize(photo.width(), photo.height());
        ;
        size = Math.max(finestSize, size / 2)) {
      try (BgrImage image =
          photo.decode(2 * FaceDetector.computeRequiredLongSide(size / longSide))) {
        FaceSearch search = FaceSearch.runInAnyRotation(image, size / longSide * image.longSide());
        // A search that is hardly finer would cost a pass and find the same faces.
        if (!search.suggestsSmallerFaces() || size < 1.25 * finestSize) {
          return cropAtFullResolution(search.faces(), image, photo);
        }
      }
    }
  }

  /** The one face of a photo that is cropped to it already. Its box is the whole photo. */
  public Optional<FoundFace> findInFaceCrop(Photo photo) {
    var bounds = new Box(0, 0, photo.width(), photo.height());
    return find(photo).stream()
        .max(Comparator.comparingDouble(face -> face.box().area()))
        .map(FoundFace::crop)
        .or(() -> fitWholePhoto(photo))
        .map(crop -> new FoundFace(bounds, 1, crop));
  }

  private static Optional<FaceCrop> fitWholePhoto(Photo photo) {
    try (BgrImage image = photo.decode(2 * FaceCrop.SIZE)) {
      var centre = new Point(image.width() / 2.0, image.height() / 2.0);
      return FaceMesh.fit(image, new Detection(centre, image.longSide(), 0, 1))
          .map(face -> FaceCrop.of(image, face));
    }
  }

  private static List<FoundFace> cropAtFullResolution(
      List<FaceLandmarks> faces, BgrImage image, Photo photo) {
    int longSide = Math.max(photo.width(), photo.height());
    double requiredLongSide =
        faces.stream()
            .mapToDouble(face ->
                MIN_CROP_RESOLUTION * image.longSide() / FaceCrop.computeAlignment(face).scale())
            .max()
            .orElse(0);
    if (requiredLongSide <= image.longSide() || image.longSide() == longSide) {
      return crop(faces, image, photo.width(), photo.height());
    }
    try (BgrImage larger = photo.decode((int) Math.min(requiredLongSide, longSide))) {
      double factor = (double) larger.longSide() / image.longSide();
      List<FaceLandmarks> refitted =
          faces.stream()
              .flatMap(face -> FaceMesh.fit(larger, face.region().scale(factor)).stream())
              .toList();
      return crop(refitted, larger, photo.width(), photo.height());
    }
  }

  /** The faces in a decoded image, from left to right. */
  public List<FoundFace> find(BgrImage image) {
    FaceSearch search =
        FaceSearch.runInAnyRotation(image, computeMinFaceSize(image.width(), image.height()));
    return crop(search.faces(), image, image.width(), image.height());
  }

  /**
   * The upright faces of {@code minFaceSize} pixels or more, other than those {@code known}
   * already.
   */
  public static List<FaceLandmarks> findNew(
      BgrImage region, double minFaceSize, List<FaceLandmarks> known) {
    return FaceSearch.run(region, minFaceSize, 0, known).faces();
  }

  /**
   * The clockwise degrees that make the faces in {@code frame} upright; empty if none is certain.
   */
  public OptionalInt findRotation(BgrImage frame) {
    FaceSearch search =
        FaceSearch.runInAnyRotation(frame, computeMinFaceSize(frame.width(), frame.height()));
    return search.isCorrectlyRotated(frame)
        ? OptionalInt.of((360 - 90 * search.quarterTurns()) % 360)
        : OptionalInt.empty();
  }

  /** The width in pixels of the smallest face that is searched for in an image of this size. */
  public double computeMinFaceSize(int width, int height) {
    int longSide = Math.max(width, height);
    double effectiveLongSide = Math.min(longSide, MAX_ASPECT_RATIO * Math.min(width, height));
    return Math.max(
        Math.max(minFacePixels, MIN_FACE_FRACTION * longSide), minFaceFraction * effectiveLongSide);
  }

  private static List<FoundFace> crop(
      List<FaceLandmarks> faces, BgrImage image, int width, int height) {
    double toFullSize = (double) Math.max(width, height) / image.longSide();
    var bounds = new Box(0, 0, width, height);
    return faces.stream()
        .map(face ->
            new FoundFace(
                face.box().scale(toFullSize).intersection(bounds),
                face.region().score(),
                FaceCrop.of(image, face)))
        .sorted(Comparator.comparingDouble(face -> face.box().x()))
        .toList();
  }
}
