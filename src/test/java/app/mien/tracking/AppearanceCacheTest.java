package app.mien.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.PublicData;
import app.mien.media.MediaFileScanner;
import app.mien.media.Photo;
import app.mien.vision.FaceCrop;
import app.mien.vision.FaceDetectionPipeline;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("data")
class AppearanceCacheTest {
  @Test
  void noFaceMatchesAnotherPersonsAtTheSameCamera() {
    List<FaceCrop> crops =
        MediaFileScanner.findPhotos(PublicData.resolve("orl/enrol")).stream()
            .map(file -> FaceDetectionPipeline.STANDARD.find(Photo.read(file)).getFirst().crop())
            .toList();
    assertThat(crops).hasSize(200);
    for (int start = 0; start < crops.size(); start += 5) {
      var cache = new AppearanceCache();
      crops.subList(start, start + 5).forEach(cache::add);
      assertThat(crops.stream().filter(cache::contains))
          .containsExactlyElementsOf(crops.subList(start, start + 5));
    }
  }
}
