package app.mien;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.error.MienException;
import app.mien.gallery.Person;
import app.mien.identity.Identity;
import app.mien.media.Photo;
import app.mien.media.VideoInput;
import app.mien.recognition.Enrolment;
import app.mien.recognition.Progress;
import app.mien.recognition.TrainingOptions;
import app.mien.vision.FeatureKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses every name that the first release's docs/api.md shows, and does what the commands do. */
class ReleasedApiTest {
  private static final Path SAMPLES = Path.of("sample-faces");

  @TempDir Path directory;

  @Test
  void releasedProgramCompilesAndRuns() throws IOException {
    Path photo = SAMPLES.resolve("unseen/A/2.png");
    try (Mien mien = Mien.open(directory.resolve("gallery"));
        Mien copy = Mien.open(directory.resolve("copy"))) {
      mien.enrol(SAMPLES.resolve("enrol"));
      var face = mien.identify(photo).getFirst();
      assertThat(face.identity().label() + " " + face.identity().code()).isEqualTo("A 1000");
      assertThat(face.face().box().width()).isPositive();
      assertThat(mien.identify(Photo.of(Files.readAllBytes(photo))).getFirst().identity())
          .isInstanceOf(Identity.Known.class);
      assertThat(mien.identify(SAMPLES.resolve("strangers/1.png")).getFirst().identity())
          .isInstanceOf(Identity.Unknown.class);
      assertThat(mien.enrol("A", List.of(photo)).skipped()).isEmpty();
      assertThat(
              mien.evaluate(SAMPLES.resolve("unseen"), SAMPLES.resolve("strangers")).unreadable())
          .isEmpty();
      assertThatThrownBy(() -> mien.watch(VideoInput.parse("missing.mp4"), IO::println))
          .isInstanceOf(MienException.class);
      assertThat(VideoInput.camera("0")).isNotEqualTo(VideoInput.parse("0.mp4"));
      mien.train(TrainingOptions.DEFAULT.withFeatures(FeatureKind.PIXELS));
      mien.rename("A", "E");
      mien.merge("B", "C");
      mien.forget("D");
      mien.exportTo(directory.resolve("all.zip"), false, Progress.NONE);
      copy.importFrom(directory.resolve("all.zip"), Progress.NONE);

      assertThat(copy.people()).map(Person::name).containsExactly("E", "C");
      assertThat(Mien.defaultHome()).isNotEqualTo(directory);
    }
  }

  @Test
  void enrolTakesVideosAndReportsUnlabelledFiles() throws IOException {
    Path photos = directory.resolve("photos");
    Files.copy(
        Path.of("src/main/resources/app/mien/launch/rehearsal.mp4"),
        Files.createDirectories(photos.resolve("A")).resolve("clip.mp4"));
    Path unlabelled = Files.copy(SAMPLES.resolve("enrol/B/1.png"), photos.resolve("1.png"));
    try (Mien mien = Mien.open(directory.resolve("gallery"))) {
      List<Enrolment> results = mien.enrol(photos);

      assertThat(results.getFirst().added()).isPositive();
      assertThat(results.getLast().skipped()).map(Enrolment.Skip::file).containsExactly(unlabelled);
    }
  }

  @Test
  void evaluateContinuesPastAnUnreadableFile() throws IOException {
    Path known = Files.createDirectories(directory.resolve("known/A"));
    Files.copy(SAMPLES.resolve("unseen/A/2.png"), known.resolve("2.png"));
    Files.writeString(known.resolve("1.png"), "not an image");
    try (Mien mien = GalleryFixtures.ofSamples(directory.resolve("gallery"))) {
      assertThat(mien.evaluate(known.getParent(), SAMPLES.resolve("strangers")).unreadable())
          .hasSize(1);
    }
  }
}
