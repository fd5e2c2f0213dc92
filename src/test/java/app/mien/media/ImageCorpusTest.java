package app.mien.media;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("data")
class ImageCorpusTest {
  private final Path formats = Path.of(System.getProperty("mien.data", ""), "formats");

  private double measureDifference(String name, String otherName) {
    try (BgrImage one = Photo.read(formats.resolve(name)).decode();
        BgrImage other = Photo.read(formats.resolve(otherName)).decode()) {
      return ImageFixtures.measureDifference(one.mat(), other.mat());
    }
  }

  @Test
  void everyImageDecodesAtTheSizeItsHeaderGives() {
    assertThat(MediaFileScanner.findPhotos(formats))
        .hasSizeGreaterThanOrEqualTo(39)
        .allSatisfy(file -> {
          Photo photo = Photo.read(file);
          try (BgrImage image = photo.decode()) {
            assertThat(image.width()).isEqualTo(photo.width());
            assertThat(image.height()).isEqualTo(photo.height());
          }
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2, 3, 4, 5, 6, 7, 8})
  void eachOrientationLooksLikeTheUprightImage(int value) {
    for (String name : new String[] {"exif/Landscape_", "exif/Portrait_"}) {
      assertThat(measureDifference(name + value + ".jpg", name + "1.jpg")).isLessThan(5);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".avif",
        ".bmp",
        ".gif",
        ".heif",
        ".jpg",
        ".ppm",
        ".tif",
        ".webp",
        "_orientation_6.jpg",
        "_orientation_6.webp"
      })
  void eachFormatLooksLikeThePng(String ending) {
    assertThat(measureDifference("pillow/hopper" + ending, "pillow/hopper.png")).isLessThan(10);
  }

  @Test
  void aHeicYieldsItsPrimaryImageAndNotItsThumbnail() {
    assertThat(Photo.read(formats.resolve("libheif/example.heic")).width()).isEqualTo(1280);
  }
}
