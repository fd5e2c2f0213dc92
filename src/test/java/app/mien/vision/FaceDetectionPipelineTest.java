package app.mien.vision;

import static app.mien.SyntheticImages.createBlank;
import static app.mien.SyntheticImages.paste;
import static app.mien.SyntheticImages.sample;
import static app.mien.SyntheticImages.toPhoto;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import app.mien.SyntheticImages;
import app.mien.math.Vectors;
import app.mien.media.BgrImage;
import app.mien.media.Photo;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.Core;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

class FaceDetectionPipelineTest {
  private static final String FACE = "unseen/A/2.png";

  private static FaceCrop getTightCrop() {
    return FaceDetectionPipeline.STANDARD.find(Photo.read(sample(FACE))).getFirst().crop();
  }

  private static float computeCosineToTightCrop(FoundFace face) {
    return Vectors.dot(
        new MobileFaceNet().extract(face.crop()), new MobileFaceNet().extract(getTightCrop()));
  }

  @ParameterizedTest(name = "{0}x{1}, photo {2} wide")
  @CsvSource({
    "640, 480, 50",
    "640, 480, 200",
    "640, 480, 390",
    "1920, 1080, 86",
    "4000, 3000, 180",
    "4000, 3000, 2400",
    "8160, 6120, 365",
    "3000, 300, 200",
    "12000, 1200, 230"
  })
  void findsAFaceFromTheSmallestPromisedToACloseUp(int width, int height, int size) {
    int x = (width - size) / 3;
    int y = (height - size * 112 / 92) / 2;
    List<FoundFace> faces =
        FaceDetectionPipeline.STANDARD.find(
            toPhoto(paste(createBlank(width, height), FACE, x, y, size)));

    assertThat(faces).hasSize(1);
    assertThat(faces.getFirst().box().centre().x()).isCloseTo(x + size * 0.48, within(size * 0.1));
    assertThat(faces.getFirst().box().centre().y()).isCloseTo(y + size * 0.74, within(size * 0.1));
    assertThat(computeCosineToTightCrop(faces.getFirst())).isGreaterThan(0.85f);
  }

  @Test
  void findsACloseUpAndASmallFaceTogether() {
    BgrImage scene =
        paste(paste(createBlank(1280, 900), FACE, 20, 20, 700), "unseen/B/2.png", 1100, 400, 60);
    assertThat(FaceDetectionPipeline.STANDARD.find(toPhoto(scene))).hasSize(2);
  }

  @Test
  void findsExactlyOneFaceAtAnySizeAspectRatioAndPosition() {
    var random = new SplittableRandom(3);
    for (int trial = 0; trial < 60; trial++) {
      int width = random.nextInt(200, 1400);
      int height = Math.clamp(Math.round(width * random.nextDouble(0.55, 1.6)), 200, 1400);
      int size = (int) (Math.min(width, height * 92 / 112) * random.nextDouble(0.3, 0.95));
      int x = random.nextInt(width - size);
      int y = random.nextInt(height - size * 112 / 92);
      String face = "unseen/" + (char) ('A' + trial % 4) + "/2.png";

      assertThat(
              FaceDetectionPipeline.STANDARD.find(
                  toPhoto(paste(createBlank(width, height), face, x, y, size))))
          .as("%s, %d wide at %d,%d in %dx%d", face, size, x, y, width, height)
          .hasSize(1);
    }
  }

  @Test
  void searchesACrowdMoreFinely() {
    BgrImage crowd = createBlank(4000, 3000);
    for (int index = 0; index < 24; index++) {
      paste(
          crowd,
          "unseen/" + (char) ('A' + index % 4) + "/4.png",
          300 + index % 8 * 420,
          700 + index / 8 * 500,
          100 + 2 * index);
    }

    assertThat(FaceDetectionPipeline.STANDARD.find(toPhoto(crowd))).hasSize(24);
  }

  @Test
  void findsSmallerFacesOnlyWhenAsked() {
    Photo photo = toPhoto(paste(createBlank(3000, 2000), FACE, 900, 700, 40));
    assertThat(FaceDetectionPipeline.STANDARD.find(photo)).isEmpty();
    assertThat(FaceDetectionPipeline.withMinFaceSize(30).find(photo)).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {Core.ROTATE_90_CLOCKWISE, Core.ROTATE_180, Core.ROTATE_90_COUNTERCLOCKWISE})
  void findsATurnedPictureWithNoTag(int rotation) {
    BgrImage scene = paste(createBlank(480, 640), FACE, 100, 100, 150);
    Core.rotate(scene.mat(), scene.mat(), rotation);
    List<FoundFace> faces = FaceDetectionPipeline.STANDARD.find(toPhoto(scene));

    assertThat(faces).hasSize(1);
    assertThat(computeCosineToTightCrop(faces.getFirst())).isGreaterThan(0.9f);
  }

  @Test
  void givesAGroupFromLeftToRight() {
    Photo group =
        toPhoto(
            SyntheticImages.createRow("unseen/D/2.png", "unseen/C/2.png", FACE, "strangers/1.png"));
    assertThat(FaceDetectionPipeline.STANDARD.find(group))
        .extracting(face -> (int) face.box().centre().x() / 160)
        .containsExactly(0, 1, 2, 3);
  }

  @Test
  void findsNothingInNoise() {
    byte[] noise = new byte[3 * 320 * 240];
    new SplittableRandom(1).nextBytes(noise);
    BgrImage scene = createBlank(320, 240);
    scene.mat().put(0, 0, noise);
    Imgproc.GaussianBlur(scene.mat(), scene.mat(), new Size(), 3);
    Core.normalize(scene.mat(), scene.mat(), 0, 255, Core.NORM_MINMAX);
    assertThat(FaceDetectionPipeline.STANDARD.find(toPhoto(scene))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "5000, 2", "3, 900"})
  void aPictureTooThinForAFaceHasNone(int width, int height) {
    assertThat(FaceDetectionPipeline.STANDARD.find(toPhoto(createBlank(width, height)))).isEmpty();
  }

  @Test
  void pixelFeaturesIgnoreBrightnessAndContrast() {
    BgrImage dim = Photo.read(sample(FACE)).decode();
    dim.mat().convertTo(dim.mat(), -1, 0.5, 20);
    FaceCrop crop = FaceDetectionPipeline.STANDARD.find(toPhoto(dim)).getFirst().crop();

    assertThat(new PixelExtractor(32).extract(crop)).hasSize(1024);
    assertThat(
            Vectors.dot(
                new PixelExtractor(32).extract(crop),
                new PixelExtractor(32).extract(getTightCrop())))
        .isGreaterThan(0.9f);
  }

  @Test
  void qualityNamesWhatIsWrongWithAFace() {
    BgrImage blurred = paste(createBlank(400, 400), FACE, 100, 80, 150);
    Imgproc.GaussianBlur(blurred.mat(), blurred.mat(), new Size(), 4);
    BgrImage dark = paste(createBlank(400, 400), FACE, 100, 80, 150);
    dark.mat().convertTo(dark.mat(), -1, 0.18);

    assertThat(FaceQuality.of(getTightCrop()).findDefect()).isEmpty();
    assertThat(measureQuality(blurred).findDefect()).contains(FaceQuality.Defect.BLURRED);
    assertThat(measureQuality(dark).findDefect()).contains(FaceQuality.Defect.DARK);
    FaceQuality small = measureQuality(paste(createBlank(400, 400), FACE, 100, 80, 46));
    assertThat(small.findDefect()).contains(FaceQuality.Defect.SMALL);
    assertThat(small.computeWeight()).isLessThan(FaceQuality.of(getTightCrop()).computeWeight());
  }

  private static FaceQuality measureQuality(BgrImage scene) {
    return FaceQuality.of(FaceDetectionPipeline.STANDARD.find(toPhoto(scene)).getFirst().crop());
  }
}
