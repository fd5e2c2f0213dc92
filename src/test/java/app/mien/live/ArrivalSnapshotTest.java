package app.mien.live;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.SyntheticImages;
import app.mien.gallery.Sighting;
import app.mien.media.Photo;
import app.mien.media.VideoInput;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArrivalSnapshotTest {
  @Test
  void aSnapshotShowsTheEnrolledPersonAndMasksTheStrangerBesideThem(@TempDir Path directory) {
    Path video =
        new SyntheticVideo()
            .append(
                0.5,
                _ ->
                    SyntheticImages.paste(
                        SyntheticVideo.createEmptyScene(0, "unseen/A/2.png"),
                        "strangers/1.png",
                        160,
                        60,
                        92))
            .write(directory.resolve("two.mp4"));
    try (Mien mien = GalleryFixtures.ofSamples(directory.resolve("home"))) {
      mien.attendance().setTakingSnapshots(true);
      var trackIds = new HashSet<Integer>();
      mien.live()
          .watch(
              List.of(Source.of(new VideoInput.VideoFile(video))),
              WatchOptions.DEFAULT.withLogging(WatchOptions.Logging.ON),
              event -> trackIds.add(event.face().orElseThrow().track()));
      assertThat(trackIds).hasSize(2);
      List<Sighting> visits = mien.gallery().sightings().findAll();
      assertThat(visits).hasSize(1);
      Photo snapshot =
          Photo.of(mien.attendance().readSnapshot(visits.getFirst().id()).orElseThrow());
      assertThat(snapshot.width()).as("It reaches past the stranger").isGreaterThan(250);
      assertThat(mien.identify(snapshot)).map(face -> face.identity().label()).containsExactly("A");
    }
  }
}
