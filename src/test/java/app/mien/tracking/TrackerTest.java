package app.mien.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.SyntheticImages;
import app.mien.media.BgrImage;
import app.mien.media.Frame;
import app.mien.recognition.Recogniser;
import app.mien.vision.FaceDetectionPipeline;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrackerTest {
  @Test
  void aNamedFaceIsNotEmbeddedAgainAndAFaceInFrontOfItsBodyIsStillFound(@TempDir Path home) {
    try (Mien mien = GalleryFixtures.ofSamples(home)) {
      Recogniser recogniser = mien.recogniser();
      var tracker = new Tracker(FaceDetectionPipeline.STANDARD);
      tracker.setDisplayed(false);
      for (int index = 0; index < 65; index++) {
        BgrImage image =
            SyntheticImages.paste(
                SyntheticImages.createBlank(400, 480), "unseen/A/2.png", 100 + index % 3, 20, 120);
        if (index >= 40) {
          SyntheticImages.paste(image, "unseen/B/2.png", 120, 300, 92);
        }
        try (Frame frame = Frame.of(image, index / 10.0)) {
          tracker.advance(frame, recogniser);
          tracker
              .getTracks()
              .forEach(
                  track -> track.identityFilter.decide(recogniser.classifier(), frame.seconds()));
        }
      }
      assertThat(tracker.getTracks())
          .flatMap(track -> track.identityFilter.getName().stream().toList())
          .containsExactly("A", "B");
      assertThat(tracker.getTracks().getFirst().observations.getLatest().seconds()).isLessThan(1);
    }
  }
}
