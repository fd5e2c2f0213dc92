package app.mien.media;

import static app.mien.media.ImageFixtures.assertShowsTheFace;
import static app.mien.media.ImageFixtures.createFace;
import static app.mien.media.ImageFixtures.encode;
import static app.mien.media.ImageFixtures.insert;
import static app.mien.media.ImageFixtures.measureDifference;
import static app.mien.media.ImageFixtures.parseHex;
import static app.mien.media.ImageFixtures.readFixture;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfByte;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgcodecs.Imgcodecs;
import org.opencv.imgproc.Imgproc;

class PhotoTest {
  @ParameterizedTest
  @ValueSource(strings = {"jpg", "png", "webp", "tif", "bmp", "ppm"})
  void readsEachPlainFormat(String extension) {
    assertShowsTheFace(encode(extension, createFace()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cmyk.jpg",
        "two.mpo",
        "palette.png",
        "turned.webp",
        "animated.webp",
        "turned.tif",
        "animated.gif",
        "plain.avif",
        "grid-turned.avif",
        "turned.heic",
        "ten-bit.heic",
        "grid-turned.heic",
        "grid-mirrored.heic",
        "grid-turned-mirrored.heic"
      })
  void showsWhatOtherProgramsWroteAsAViewerDoes(String name) {
    assertShowsTheFace(readFixture(name));
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "tif", "ppm"})
  void readsSixteenBits(String extension) {
    Mat deep = createFace();
    deep.convertTo(deep, CvType.CV_16U, 257);
    assertShowsTheFace(encode(extension, deep));
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "pgm", "jpg"})
  void decodesGreyImagesToThreeChannels(String extension) {
    Mat grey = createFace();
    Imgproc.cvtColor(grey, grey, Imgproc.COLOR_BGR2GRAY);
    try (BgrImage image = Photo.of(encode(extension, grey)).decode()) {
      Imgproc.cvtColor(grey, grey, Imgproc.COLOR_GRAY2BGR);
      assertThat(measureDifference(image.mat(), grey)).isLessThan(2);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8})
  void appliesEachExifOrientationAsOpenCvsOwnReaderDoes(int orientation) {
    byte[] exif = ImageFixtures.createExif(orientation);
    byte[] jpeg = insert(encode("jpg", createFace()), 2, parseHex("ffe1 0022 457869660000"), exif);
    byte[] png = ImageFixtures.withChunk(encode("png", createFace()), "65584966", exif);
    Mat expected = Imgcodecs.imdecode(new MatOfByte(jpeg), Imgcodecs.IMREAD_COLOR);
    assertThat(expected.cols()).isEqualTo(orientation < 5 ? 92 : 112);
    for (Photo photo : List.of(Photo.of(jpeg), Photo.of(png))) {
      try (BgrImage image = photo.decode()) {
        assertThat(new Size(photo.width(), photo.height())).isEqualTo(expected.size());
        assertThat(measureDifference(image.mat(), expected)).isLessThan(2);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "1, 0", "0, 2", "1, 2"})
  void decodesEveryRowOfAJpegWhateverFollowsIt(int progressive, int restartInterval) {
    byte[] jpeg =
        encode(
            "jpg",
            createFace(),
            Imgcodecs.IMWRITE_JPEG_PROGRESSIVE,
            progressive,
            Imgcodecs.IMWRITE_JPEG_RST_INTERVAL,
            restartInterval);
    Mat expected = Imgcodecs.imdecode(new MatOfByte(jpeg), Imgcodecs.IMREAD_COLOR);
    for (byte[] file : List.of(jpeg, insert(jpeg, jpeg.length, readFixture("turned.mp4")))) {
      try (BgrImage image = Photo.of(file).decode()) {
        assertThat(measureDifference(image.mat(), expected)).isZero();
      }
    }
  }

  @Test
  void ignoresADamagedExifBlock() {
    assertShowsTheFace(
        insert(
            encode("jpg", createFace()), 2, parseHex("ffe1 0010 457869660000 4d4d002a 7fffffff")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "webp"})
  void showsTransparentPartsOnGrey(String extension) {
    List<Mat> channels = new ArrayList<>();
    Core.split(createFace(), channels);
    channels.add(new Mat(112, 92, CvType.CV_8U, Scalar.all(255)));
    channels.getLast().rowRange(0, 30).setTo(Scalar.all(0));
    var cutOut = new Mat();
    Core.merge(channels, cutOut);
    Mat expected = createFace();
    expected.rowRange(0, 30).setTo(Scalar.all(128));
    try (BgrImage image = Photo.of(encode(extension, cutOut)).decode()) {
      assertThat(measureDifference(image.mat(), expected)).isLessThan(0.5);
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 200", "200, 200", "201, 400", "400, 400", "640, 1600", "801, 1600", "9999, 1600"})
  void reducesAJpegAsFarAsTheLongSideAllows(int minLongSide, int expected) {
    Mat large = createFace();
    Imgproc.resize(large, large, new Size(1200, 1600));
    try (BgrImage image = Photo.of(encode("jpg", large)).decode(minLongSide)) {
      assertThat(image.mat().size()).isEqualTo(new Size(expected * 0.75, expected));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"cmyk.jpg", "grid-turned.heic"})
  void manyThreadsDecodeOnePhotoAlike(String name) {
    Photo photo = Photo.of(readFixture(name));
    try (BgrImage expected = photo.decode()) {
      assertThat(IntStream.range(0, 40).parallel().mapToObj(_ -> photo.decode()).toList())
          .allSatisfy(image -> assertThat(measureDifference(image.mat(), expected.mat())).isZero());
    }
  }
}
