package app.mien.bench.fit;

import app.mien.identity.FeatureSpace;
import app.mien.media.BgrImage;
import app.mien.media.MatScope;
import app.mien.media.MediaFileScanner;
import app.mien.media.Photo;
import app.mien.vision.FaceDetectionPipeline;
import app.mien.vision.FoundFace;
import app.mien.vision.MobileFaceNet;
import app.mien.vision.PixelExtractor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

/** The background faces: each photo as it is, and degraded copies of it. */
final class Background {
  private static final int DEGRADED_COPIES = 2;

  /** A set of faces whose impostor level is measured separately. */
  enum Population {
    LFW,
    FAIRFACE,
    DEGRADED
  }

  /** Faces with the same {@code person} are never each other's impostors. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Face(int person, Population population, float[] embedding, float[] pixels) {}

  private record Source(Path file, int person, Population population) {}

  private Background() {}

  static List<Face> read(Path dataDirectory) {
    var sources = new ArrayList<Source>();
    var people = new HashMap<Path, Integer>();
    for (Path file : MediaFileScanner.findPhotos(dataDirectory.resolve("lfw-background"))) {
      people.putIfAbsent(file.getParent(), people.size());
      sources.add(new Source(file, people.get(file.getParent()), Population.LFW));
    }
    for (Path file : MediaFileScanner.findPhotos(dataDirectory.resolve("fairface/background"))) {
      sources.add(new Source(file, people.size() + sources.size(), Population.FAIRFACE));
    }
    return IntStream.range(0, sources.size())
        .parallel()
        .mapToObj(index -> readCopies(sources.get(index), index))
        .flatMap(List::stream)
        .toList();
  }

  private static List<Face> readCopies(Source source, int seed) {
    Photo photo = Photo.read(source.file);
    var faces = new ArrayList<Face>();
    findCentralFace(photo)
        .ifPresent(original -> {
          faces.add(extract(original, source.person, source.population));
          var random = new SplittableRandom(seed);
          for (int copy = 0; copy < DEGRADED_COPIES; copy++) {
            try (BgrImage image = photo.decode()) {
              degrade(image.mat(), original.crop().sourceSize() / 128.0, random);
              findCentralFace(Photo.of(image.toJpeg(90)))
                  .ifPresent(face -> faces.add(extract(face, source.person, Population.DEGRADED)));
            }
          }
        });
    return faces;
  }

  private static Face extract(FoundFace face, int person, Population population) {
    return new Face(
        person,
        population,
        new MobileFaceNet().extractRefined(face.crop()),
        new PixelExtractor(FeatureSpace.FITTED_PIXEL_SIZE).extract(face.crop()));
  }

  private static Optional<FoundFace> findCentralFace(Photo photo) {
    var centre = new app.mien.vision.Point(photo.width() / 2.0, photo.height() / 2.0);
    return FaceDetectionPipeline.STANDARD.find(photo).stream()
        .filter(face -> face.box().contains(centre))
        .findFirst();
  }

  /** Applies one random degradation in place. Blur lengths are multiplied by {@code scale}. */
  private static void degrade(Mat image, double scale, RandomGenerator random) {
    switch (random.nextInt(5)) {
      case 0 -> darken(image, random.nextDouble(0.08, 0.3), random.nextDouble(0, 2), random);
      case 1 -> darken(image, random.nextDouble(0.15, 0.6), random.nextDouble(4, 14), random);
      case 2 -> shake(image, scale * random.nextDouble(7, 20), random.nextDouble(180));
      // Cameras and people mostly move horizontally.
      case 3 -> shake(image, scale * random.nextDouble(7, 20), random.nextGaussian(0, 10));
      default ->
          soften(
              image, Math.min(1, random.nextDouble(0.2, 0.5) / scale), random.nextDouble(0.4, 1));
    }
  }

  private static void darken(Mat image, double gain, double noise, RandomGenerator random) {
    byte[] bytes = new byte[(int) (3 * image.total())];
    image.get(0, 0, bytes);
    for (int index = 0; index < bytes.length; index++) {
      bytes[index] =
          (byte)
              Math.clamp(
                  Math.round(gain * (bytes[index] & 0xff) + noise * random.nextGaussian()), 0, 255);
    }
    image.put(0, 0, bytes);
  }

  private static void shake(Mat image, double length, double degrees) {
    try (var scope = new MatScope()) {
      int size = (int) length | 1;
      Mat kernel = scope.own(Mat.zeros(size, size, CvType.CV_32F));
      scope.own(kernel.row(size / 2)).setTo(Scalar.all(1));
      var centre = new org.opencv.core.Point((size - 1) / 2.0, (size - 1) / 2.0);
      Imgproc.warpAffine(
          kernel,
          kernel,
          scope.own(Imgproc.getRotationMatrix2D(centre, degrees, 1)),
          kernel.size());
      Core.normalize(kernel, kernel, 1, 0, Core.NORM_L1);
      Imgproc.filter2D(image, image, -1, kernel);
    }
  }

  private static void soften(Mat image, double factor, double sigma) {
    Size size = image.size();
    Imgproc.resize(image, image, new Size(), factor, factor, Imgproc.INTER_AREA);
    Imgproc.GaussianBlur(image, image, new Size(), sigma);
    Imgproc.resize(image, image, size, 0, 0, Imgproc.INTER_CUBIC);
  }
}
