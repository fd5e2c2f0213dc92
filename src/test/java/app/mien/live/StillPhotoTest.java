package app.mien.live;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.Mien;
import app.mien.PublicData;
import app.mien.gallery.Sighting;
import app.mien.identity.Identity;
import app.mien.media.BgrImage;
import app.mien.media.Frame;
import app.mien.media.MediaFileScanner;
import app.mien.media.Photo;
import app.mien.media.VideoInput;
import app.mien.recognition.Recogniser;
import app.mien.tracking.TrackedFace;
import app.mien.vision.FaceDetectionPipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The still-photo check, on real clips and on simulated attacks that were not used for tuning. */
@Tag("data")
@Timeout(900)
class StillPhotoTest {
  private static final int FRAMES_PER_SECOND = 15;
  private static final int ATTACK_SECONDS = 4;
  private static final int ATTACK_COUNT = 100;

  /** With {@code -Dmien.tuning=true}, the attacks are those on which the constants were set. */
  private static final boolean IS_TUNING = Boolean.getBoolean("mien.tuning");

  @TempDir Path home;

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void everyRealClipCountsAsPresentWithinThreeSeconds(int enrolledClipIndex) {
    try (Mien mien = Mien.open(home)) {
      var clips = new ArrayList<Path>();
      for (String signer : List.of("signer-a", "signer-b", "signer-c", "signer-d")) {
        List<Path> own =
            MediaFileScanner.findPhotosAndVideos(PublicData.resolve("webcam/" + signer));
        mien.enrol(signer, List.of(own.get(enrolledClipIndex)));
        clips.addAll(own);
      }
      var secondsByClip = new TreeMap<String, Double>();
      for (Path clip : clips) {
        String name = clip.getFileName().toString();
        var source = new Source(1, name, new VideoInput.VideoFile(clip), OptionalInt.empty());
        mien.live()
            .watch(
                List.of(source),
                WatchOptions.DEFAULT.withLogging(WatchOptions.Logging.ON),
                event -> {
                  if (event.person().isPresent() && event.face().orElseThrow().verified()) {
                    secondsByClip.putIfAbsent(name, event.seconds());
                  }
                });
      }
      System.out.println("Seconds until verified: " + secondsByClip);
      assertThat(secondsByClip)
          .hasSize(10)
          .allSatisfy((_, seconds) -> assertThat(seconds).isLessThan(3));
      assertThat(mien.gallery().sightings().findAll()).hasSize(10).allMatch(Sighting::verified);
    }
  }

  @Test
  void atMostTwoOfAHundredSimulatedPhotosCountAsPresent() {
    List<Path> photos =
        MediaFileScanner.findPhotos(
            PublicData.resolve(IS_TUNING ? "lfw-background" : "lfw-100/enrol"));
    var passed = new ArrayList<String>();
    int namedCount = 0;
    try (Mien mien = Mien.open(home)) {
      List<Path> selected =
          IntStream.range(0, ATTACK_COUNT)
              .mapToObj(n -> photos.get(n * (IS_TUNING ? 31 : 5)))
              .toList();
      selected.forEach(photo -> mien.enrol(photo.getFileName().toString(), List.of(photo)));
      Recogniser recogniser = mien.recogniser();
      List<SimulatedPhoto.Attack> attacks = List.of(SimulatedPhoto.Attack.values());
      for (int index = 0; index < ATTACK_COUNT; index++) {
        SimulatedPhoto.Attack attack = attacks.get(index % attacks.size());
        List<TrackedFace> faces =
            simulateAttack(recogniser, selected.get(index), attack, index + (IS_TUNING ? 5000 : 1));
        namedCount +=
            faces.stream()
                    .anyMatch(face -> face.identity().flatMap(Identity::knownName).isPresent())
                ? 1
                : 0;

        if (faces.stream().anyMatch(TrackedFace::verified)) {
          passed.add(attack + " " + index);
        }
      }
    }
    System.out.println("Simulated photos: " + namedCount + " named, verified: " + passed);
    assertThat(namedCount).isGreaterThan(85);
    assertThat(passed).hasSizeLessThanOrEqualTo(2);
  }

  private static List<TrackedFace> simulateAttack(
      Recogniser recogniser, Path file, SimulatedPhoto.Attack attack, long seed) {
    var videoRecogniser = new VideoRecogniser(() -> recogniser, FaceDetectionPipeline.STANDARD);
    videoRecogniser.setPhotoCheckEnabled(true);
    var faces = new ArrayList<TrackedFace>();
    try (BgrImage image = Photo.read(file).decode();
        var photo = new SimulatedPhoto(image, 230, attack, seed)) {
      for (int index = 0; index < ATTACK_SECONDS * FRAMES_PER_SECOND; index++) {
        double seconds = (double) index / FRAMES_PER_SECOND;
        try (Frame frame = Frame.of(photo.render(seconds), seconds)) {
          faces.addAll(videoRecogniser.processFrame(frame).faces());
        }
      }
    }
    return faces;
  }
}
