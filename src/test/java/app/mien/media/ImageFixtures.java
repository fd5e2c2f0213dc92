package app.mien.media;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfByte;
import org.opencv.core.MatOfInt;
import org.opencv.core.Scalar;
import org.opencv.imgcodecs.Imgcodecs;

/** One tinted sample face, and ways to make odd files of it. */
public final class ImageFixtures {
  public static final Path FIXTURES = Path.of("src/test/resources/app/mien/media");

  private ImageFixtures() {}

  public static Mat createFace() {
    OpenCvLoader.load();
    Mat face = Imgcodecs.imread("sample-faces/enrol/A/1.png");
    Core.multiply(face, new Scalar(0.55, 0.8, 1), face);
    return face;
  }

  public static BgrImage createGrey(double level) {
    OpenCvLoader.load();
    return new BgrImage(new Mat(48, 64, CvType.CV_8UC3, Scalar.all(level)));
  }

  public static byte[] readFixture(String name) {
    try {
      return Files.readAllBytes(FIXTURES.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static byte[] encode(String extension, Mat mat, int... options) {
    var file = new MatOfByte();
    Imgcodecs.imencode("." + extension, mat, file, new MatOfInt(options));
    return file.toArray();
  }

  /** The mean difference in grey levels. Lossy coding stays under 5, a mirror image is over 15. */
  public static double measureDifference(Mat actual, Mat expected) {
    assertThat(actual.size()).isEqualTo(expected.size());
    return Core.norm(actual, expected, Core.NORM_L1) / expected.total() / expected.channels();
  }

  public static void assertShowsTheFace(byte[] file) {
    Photo photo = Photo.of(file);
    assertThat(new int[] {photo.width(), photo.height()}).containsExactly(92, 112);
    try (BgrImage image = photo.decode()) {
      assertThat(measureDifference(image.mat(), createFace())).isLessThan(5);
    }
  }

  public static byte[] insert(byte[] file, int at, byte[]... parts) {
    var joined = new ByteArrayOutputStream();
    joined.write(file, 0, at);
    Arrays.stream(parts).forEach(joined::writeBytes);
    joined.write(file, at, file.length - at);
    return joined.toByteArray();
  }

  public static byte[] parseHex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }

  /** A big-endian TIFF directory, 26 bytes long, that holds only an orientation. */
  public static byte[] createExif(int orientation) {
    return parseHex(
        "4d4d002a 00000008 0001 0112 0003 00000001 000" + orientation + "0000 00000000");
  }

  /** Adds a chunk after a PNG's header. */
  public static byte[] withChunk(byte[] png, String hexType, byte[] data) {
    ByteBuffer chunk = ByteBuffer.allocate(12 + data.length);
    chunk.putInt(data.length).put(parseHex(hexType)).put(data);
    var checksum = new CRC32();
    checksum.update(chunk.array(), 4, 4 + data.length);
    return insert(png, 33, chunk.putInt((int) checksum.getValue()).array());
  }

  /** Where a JPEG's first segment with this code starts. */
  public static int findSegment(byte[] jpeg, int code) {
    int at = 2;
    while (jpeg[at + 1] != (byte) code) {
      at += 2 + ByteBuffer.wrap(jpeg).getChar(at + 2);
    }
    return at;
  }

  public static byte[] createJpegWithDeclaredSize(int width, int height) {
    byte[] jpeg = encode("jpg", createFace());
    int frame = findSegment(jpeg, 0xC0);
    ByteBuffer.wrap(jpeg).putChar(frame + 5, (char) height).putChar(frame + 7, (char) width);
    return jpeg;
  }
}
