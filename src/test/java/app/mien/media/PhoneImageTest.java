package app.mien.media;

import static app.mien.media.ImageFixtures.encode;
import static app.mien.media.ImageFixtures.insert;
import static app.mien.media.ImageFixtures.measureDifference;
import static app.mien.media.ImageFixtures.parseHex;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.Mat;
import org.opencv.core.MatOfByte;
import org.opencv.core.Rect;
import org.opencv.core.Size;
import org.opencv.imgcodecs.Imgcodecs;
import org.opencv.imgproc.Imgproc;

/** Irregular but valid files that phones write, and JPEGs large enough for the SIMD decoder. */
class PhoneImageTest {
  private static Mat createScaledFace(int scale) {
    Mat face = ImageFixtures.createFace();
    Imgproc.resize(face, face, new Size(92 * scale + 1, 112 * scale + 1));
    return face;
  }

  private static byte[] createJpeg(int scale, int progressive, int restartInterval) {
    return encode(
        "jpg",
        createScaledFace(scale),
        Imgcodecs.IMWRITE_JPEG_PROGRESSIVE,
        progressive,
        Imgcodecs.IMWRITE_JPEG_RST_INTERVAL,
        restartInterval);
  }

  @ParameterizedTest
  @CsvSource({"1, 0, 0", "1, 1, 0", "1, 0, 2", "5, 0, 0", "5, 1, 0", "5, 0, 2"})
  void readsACompleteJpegWithoutAnEndMarkerWhateverFollowsIt(
      int scale, int progressive, int restartInterval) {
    byte[] jpeg = createJpeg(scale, progressive, restartInterval);
    byte[] bare = Arrays.copyOf(jpeg, jpeg.length - 2);
    var noise = new byte[5000];
    new Random(1).nextBytes(noise);
    try (BgrImage expected = Photo.of(jpeg).decode()) {
      for (byte[] trailer :
          List.of(new byte[0], "\0\0\1\nImage_UTC_DataSEFT".getBytes(UTF_8), noise)) {
        try (BgrImage image = Photo.of(insert(bare, bare.length, trailer)).decode()) {
          assertThat(measureDifference(image.mat(), expected.mat())).isLessThan(2);
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 0, 0", "1, 1, 0", "1, 0, 2", "5, 0, 0", "5, 1, 0", "5, 0, 2"})
  void reportsAJpegTruncatedAnywhereBeforeItsLastBlocks(
      int scale, int progressive, int restartInterval) {
    byte[] jpeg = createJpeg(scale, progressive, restartInterval);
    int lastBlocksLength = 150;
    for (int length = 3; length < jpeg.length - lastBlocksLength; length += jpeg.length / 97) {
      byte[] truncated = Arrays.copyOf(jpeg, length);
      assertThatThrownBy(
              () -> Photo.of(truncated).decode().close(), "%d of %d bytes", length, jpeg.length)
          .hasMessage("the JPEG is cut short");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void aLargeJpegMatchesLibjpegInEveryOrientationAndRegion(int orientation) {
    byte[] jpeg =
        insert(
            createJpeg(5, 0, 0),
            2,
            parseHex("ffe1 0022 457869660000"),
            ImageFixtures.createExif(orientation));
    Mat expected = Imgcodecs.imdecode(new MatOfByte(jpeg), Imgcodecs.IMREAD_COLOR);
    var region = new Rect(31, 200, 120, 90);
    try (BgrImage image = Photo.of(jpeg).decode();
        BgrImage reduced = Photo.of(jpeg).decode(140)) {
      assertThat(measureDifference(image.extract(region, 1), expected.submat(region)))
          .isLessThan(1);
      assertThat(measureDifference(image.mat(), expected)).isLessThan(2);
      assertThat(measureDifference(Photo.of(jpeg).preferFastStart().decode().mat(), expected))
          .isZero();
      assertThat(
              measureDifference(
                  reduced.mat(),
                  Imgcodecs.imdecode(new MatOfByte(jpeg), Imgcodecs.IMREAD_REDUCED_COLOR_4)))
          .isLessThan(3);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"turned.heic", "grid-turned.heic", "plain.avif"})
  void readsAHeifWithAnEmptyPropertyAssociation(String name) {
    byte[] file = ImageFixtures.readFixture(name);
    String text = new String(file, ISO_8859_1);
    // The first item's association with "pixi", which no decoder needs, becomes index 0.
    int pixiIndex = 1;
    for (int box = text.indexOf("ipco") + 4; !text.startsWith("pixi", box + 4); pixiIndex++) {
      box += ByteBuffer.wrap(file).getInt(box);
    }
    int offset = text.indexOf("ipma") + 12;
    for (int remaining = 0; ; offset++, remaining--) {
      if (remaining == 0) {
        remaining = file[offset + 2];
        offset += 3;
      }
      if ((file[offset] & 0x7F) == pixiIndex) {
        break;
      }
    }
    file[offset] = 0;
    ImageFixtures.assertShowsTheFace(file);
    assertThat(file[offset]).isZero();
  }
}
