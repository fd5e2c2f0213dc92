package app.mien.media;

import static app.mien.media.ImageFixtures.createFace;
import static app.mien.media.ImageFixtures.encode;
import static app.mien.media.ImageFixtures.insert;
import static app.mien.media.ImageFixtures.parseHex;
import static app.mien.media.ImageFixtures.readFixture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import app.mien.JvmProcessBuilder;
import app.mien.error.MienException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgcodecs.Imgcodecs;

class CorruptImageTest {
  @TempDir Path directory;

  private static byte[] createSample(String name) {
    return name.contains(".") ? readFixture(name) : encode(name, createFace());
  }

  private static void assertRefused(byte[] file, String message) {
    assertThatThrownBy(() -> Photo.of(file).decode().close())
        .isInstanceOf(MienException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({
    "jpg, JPEG",
    "png, PNG",
    "webp, WebP",
    "bmp, BMP",
    "ppm, PGM or PPM",
    "tif, TIFF",
    "animated.gif, GIF",
    "grid-turned.heic, HEIC",
    "plain.avif, AVIF"
  })
  void reportsATruncatedFile(String name, String format) {
    byte[] file = createSample(name);
    int length = name.endsWith("gif") ? file.length / 4 : file.length * 3 / 4;
    assertRefused(Arrays.copyOf(file, length), "the " + format + " is cut short");
  }

  @Test
  void refusesAPngWithOneWrongByte() {
    byte[] png = createSample("png");
    png[png.length / 2] ^= 1;
    assertRefused(png, "the PNG is damaged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "bmp", "ppm", "turned.tif", "animated.webp", "grid-turned.heic"})
  void randomCorruptionYieldsAnImageOrAMessage(String name) {
    var random = new Random(1);
    for (int i = 0; i < 60; i++) {
      byte[] file = createSample(name);
      file[random.nextInt(i % 2 == 0 ? file.length : 200)] = (byte) random.nextInt(256);
      try (BgrImage image = Photo.of(file).decode(100)) {
        assertThat(image.mat().type()).isEqualTo(CvType.CV_8UC3);
      } catch (MienException e) {
        assertThat(e.getMessage()).matches("the .*|not a picture|a video, not a photo");
      }
    }
  }

  @Test
  void acceptsTheHeaderOfATwoHundredMegapixelPhoto() {
    byte[] jpeg = ImageFixtures.createJpegWithDeclaredSize(16_384, 12_288);
    assertThat(Photo.of(insert(jpeg, jpeg.length - 2, new byte[1_000_000])).width())
        .isEqualTo(16_384);
    assertRefused(jpeg, "the JPEG is cut short");
  }

  @Test
  void reportsWhyAFileIsNoPhoto() {
    assertRefused(new byte[0], "the file is empty");
    assertRefused("P5 is the fifth plan".getBytes(StandardCharsets.UTF_8), "not a picture");
    assertRefused("#EXTM3U\nother.jpg\n".getBytes(StandardCharsets.UTF_8), "not a picture");
    assertRefused(readFixture("turned.mp4"), "a video, not a photo");
    assertRefused(parseHex("ff0a 37ec"), "does not read JPEG XL files");
    assertThatThrownBy(() -> Photo.read(directory.resolve("a")))
        .hasMessage("no such file or folder");
    assertThatThrownBy(() -> Photo.read(directory)).hasMessage("a folder, not a file");
  }

  @Test
  @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void doesNotWaitOnAPipe() throws Exception {
    assumeTrue(Files.isExecutable(Path.of("/usr/bin/mkfifo")));
    Path pipe = directory.resolve("pipe.jpg");
    new ProcessBuilder("/usr/bin/mkfifo", pipe.toString()).start().waitFor();
    assertThatThrownBy(() -> Photo.read(pipe)).hasMessage("not a plain file");
    assertThat(MediaFileScanner.isVideo(pipe)).isFalse();
  }

  @Test
  void refusesWhatIsPastTheLimitsUnderAMemoryCap() throws Exception {
    byte[] png = createSample("png");
    ByteBuffer.wrap(png).putInt(16, 50_000).putInt(20, 50_000);
    Path longFile = write(createSample("jpg"));
    try (var file = new RandomAccessFile(longFile.toFile(), "rw")) {
      file.setLength(Photo.MAX_BYTES + 1);
    }
    String limits = " pixels; the limits are 250 megapixels and 65500 pixels a side";
    assertThat(
            decodeInChildProcess(
                write(ImageFixtures.createJpegWithDeclaredSize(20_000, 15_000)),
                write(png),
                longFile))
        .containsExactly(
            "the picture is 20000 x 15000" + limits,
            "the picture is 50000 x 50000" + limits,
            "the file is over the limit of 300 MB");
  }

  @Test
  void nativeLibrariesPrintNothingForIrregularAndCorruptFiles() throws Exception {
    byte[] jpeg = createSample("jpg");
    int scan = ImageFixtures.findSegment(jpeg, 0xDA);
    byte[] noSpectralRange = jpeg.clone();
    noSpectralRange[scan + 12] = 0;
    Mat floats = createFace();
    floats.convertTo(floats, CvType.CV_32F);
    byte[] tiff = encode("tif", floats, Imgcodecs.IMWRITE_TIFF_COMPRESSION, 1);
    assertThat(
            decodeInChildProcess(
                write(noSpectralRange),
                write(insert(jpeg, scan, new byte[5])),
                write(insert(jpeg, jpeg.length - 2, new byte[40])),
                write(
                    ImageFixtures.withChunk(
                        createSample("png"), "69434350", parseHex("6100 00 ffff"))),
                write(tiff),
                write(Arrays.copyOf(readFixture("turned.heic"), 200))))
        .map(line -> line.replaceFirst(" is .*", ""))
        .containsExactly("92", "92", "92", "92", "the TIFF", "the HEIC");
  }

  private Path write(byte[] bytes) throws IOException {
    return Files.write(Files.createTempFile(directory, "photo", ""), bytes);
  }

  /** Everything that a new process with a 32 MB heap prints while it decodes the files. */
  private static List<String> decodeInChildProcess(Path... files) throws IOException {
    var builder =
        JvmProcessBuilder.create(DecoderMain.class, (Object[]) files).redirectErrorStream(true);
    builder.command().add(1, "-Xmx32m");
    builder.environment().keySet().removeAll(List.of("OPENCV_LOG_LEVEL", "JAVA_TOOL_OPTIONS"));
    try (var output = builder.start().inputReader()) {
      return output.readAllLines();
    }
  }

  static final class DecoderMain {
    public static void main(String[] files) {
      for (String file : files) {
        try (BgrImage image = Photo.read(Path.of(file)).decode()) {
          System.out.println(image.width());
        } catch (MienException e) {
          System.out.println(e.getMessage());
        }
      }
    }
  }
}
