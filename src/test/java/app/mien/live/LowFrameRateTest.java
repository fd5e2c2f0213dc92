package app.mien.live;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.Mien;
import app.mien.PublicData;
import app.mien.SyntheticImages;
import app.mien.media.Frame;
import app.mien.media.MediaFileScanner;
import app.mien.recognition.Recogniser;
import app.mien.vision.FaceCrop;
import app.mien.vision.FaceDetectionPipeline;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("data")
class LowFrameRateTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 5})
  void reviewGetsAllFortyPeopleAtFourFramesASecond(int framesPerPerson, @TempDir Path home) {
    try (Mien mien = Mien.open(home)) {
      Recogniser recogniser = mien.recogniser();
      var videoRecogniser = new VideoRecogniser(() -> recogniser, FaceDetectionPipeline.STANDARD);
      RecentFaceClusterer recent = mien.enrolment().createRecentFaceClusterer();
      var personByCrop = new HashMap<FaceCrop, Integer>();
      List<Path> photos = MediaFileScanner.findPhotos(PublicData.resolve("orl/enrol"));
      for (int index = 0; index < 40 * framesPerPerson; index++) {
        int person = index / framesPerPerson;
        String photo =
            SyntheticImages.sample("")
                .toAbsolutePath()
                .relativize(photos.get(5 * person + index % framesPerPerson))
                .toString();
        try (Frame frame =
            Frame.of(
                SyntheticImages.paste(SyntheticImages.createBlank(640, 480), photo, 230, 120, 184),
                index / 4.0)) {
          FrameResult result = videoRecogniser.processFrame(frame);
          result
              .faces()
              .forEach(face -> personByCrop.putIfAbsent(face.observation().crop(), person));
          recent.add(result);
        }
      }
      assertThat(
              recent.identifyClusters(recogniser).stream()
                  .flatMap(cluster -> cluster.faces().stream())
                  .map(personByCrop::get)
                  .distinct())
          .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 40).boxed().toList());
    }
  }
}
