package app.mien.enrolment;

import static app.mien.SyntheticImages.copy;
import static app.mien.SyntheticImages.createBlank;
import static app.mien.SyntheticImages.createRow;
import static app.mien.SyntheticImages.paste;
import static app.mien.SyntheticImages.sample;
import static app.mien.SyntheticImages.save;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.Degradation;
import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.cli.CommandResult;
import app.mien.gallery.Person;
import app.mien.identity.Strictness;
import app.mien.live.SyntheticVideo;
import app.mien.media.BgrImage;
import app.mien.media.Mp4Writer;
import app.mien.media.Photo;
import app.mien.network.NetworkChoices;
import app.mien.recognition.Enrolment;
import app.mien.recognition.LabelAuditReport;
import app.mien.recognition.Progress;
import app.mien.recognition.TrainingOptions;
import app.mien.vision.FeatureKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EnrolmentTest {
  @TempDir Path directory;
  private Mien mien;

  @BeforeEach
  void open() {
    mien = Mien.open(directory.resolve("gallery"));
  }

  @AfterEach
  void close() {
    mien.close();
  }

  private String identifyName(String photo) {
    return mien.identify(sample(photo)).getFirst().identity().label();
  }

  @Test
  void onePersonWithOnePhotoIsEnough() {
    mien.enrol("A", List.of(sample("enrol/A/1.png")));

    assertThat(identifyName("unseen/A/4.png")).isEqualTo("A");
    assertThat(List.of("unseen/B/2.png", "unseen/D/2.png", "strangers/1.png", "strangers/2.png"))
        .extracting(this::identifyName)
        .containsOnly("Unknown");
  }

  @Test
  void photosAreKnownByContentAndNotByFileName() throws IOException {
    Path photo = copy("enrol/A/1.png", directory.resolve("a.png"));
    mien.enrol("A", List.of(photo));

    Enrolment renamed = mien.enrol("A", List.of(Files.move(photo, directory.resolve("b.png"))));
    Enrolment replaced = mien.enrol("A", List.of(copy("enrol/A/3.png", photo)));

    assertThat(renamed).isEqualTo(new Enrolment("A", 0, 1, List.of()));
    assertThat(replaced).isEqualTo(new Enrolment("A", 1, 0, List.of()));
  }

  @Test
  void composedAndDecomposedAccentsAreOnePerson() {
    mien.enrol("\u00e9 \ud55c", List.of(sample("enrol/A/1.png")));
    mien.enrol("e\u0301 \u1112\u1161\u11ab", List.of(sample("enrol/A/3.png")));

    assertThat(mien.people()).extracting(Person::name).containsExactly("\u00e9 \ud55c");
  }

  private Path createLargeBWithSmallA() {
    var image = paste(createBlank(600, 400), "unseen/B/2.png", 180, 40, 240);
    return save(paste(image, "enrol/A/3.png", 10, 100, 92), directory.resolve("group.jpg"));
  }

  @Test
  void aGroupPhotoGivesTheFaceThatMatchesThePersonsOthers() {
    Path group = createLargeBWithSmallA();

    assertThat(mien.enrol("A", List.of(group, sample("enrol/A/1.png"))).added()).isEqualTo(2);
    assertThat(mien.training().auditLabels().outliers()).isEmpty();
    assertThat(identifyName("unseen/B/4.png")).isEqualTo("Unknown");
  }

  @Test
  void aGroupPhotoAloneGivesItsDominantFace() {
    Path group = createLargeBWithSmallA();
    mien.enrol("B", List.of(group));

    assertThat(identifyName("unseen/B/4.png")).isEqualTo("B");
    assertThat(identifyName("unseen/A/4.png")).isEqualTo("Unknown");
  }

  @Test
  void aGroupOfEqualsIsSkippedWithItsReason() {
    Path group =
        save(
            createRow("enrol/A/1.png", "enrol/B/1.png", "enrol/C/1.png"),
            directory.resolve("g.jpg"));
    Enrolment result = mien.enrol("A", List.of(group));

    assertThat(result.skipped())
        .singleElement()
        .satisfies(skip -> assertThat(skip.reason()).contains("3 faces"));
    assertThat(mien.people()).isEmpty();
  }

  @Test
  void anotherPersonsPhotosAreSkippedUnderAnExistingName() {
    mien.enrol("A", List.of(sample("enrol/A")));

    Enrolment result = mien.enrol("A", List.of(sample("enrol/B"), sample("unseen/A/2.png")));

    assertThat(result.added()).isEqualTo(1);
    assertThat(result.skipped())
        .hasSize(5)
        .allMatch(skip -> skip.cause() == Enrolment.Cause.DIFFERENT_PERSON);
    assertThat(identifyName("unseen/B/2.png")).isEqualTo("Unknown");
  }

  @Test
  void aDirectoryOfDifferentPeopleDoesNotBecomeOnePerson() {
    Enrolment result =
        mien.enrol(
            "ID photos",
            List.of(sample("strangers"), sample("enrol/A/1.png"), sample("enrol/B/1.png")));

    assertThat(result.skipped())
        .hasSize(5)
        .allMatch(skip -> skip.reason().contains("different people"));
    assertThat(mien.people()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"DARK, dark", "NOISY, noisy", "SHAKEN, blurred"})
  void aPoorPhotoIsSkippedWithTheReason(Degradation degradation, String word) {
    BgrImage image = paste(createBlank(250, 250), "enrol/A/1.png", 70, 50, 110);

    Path photo = save(degradation.apply(image, 1), directory.resolve("poor.jpg"));

    assertThat(mien.enrol("A", List.of(photo)).skipped())
        .singleElement()
        .satisfies(skip -> {
          assertThat(skip.cause()).isEqualTo(Enrolment.Cause.LOW_QUALITY);
          assertThat(skip.reason()).contains(word);
        });
  }

  @Test
  void aForcedPhotoOfSomeoneElseCountsInTraining() {
    mien.enrol("A", List.of(sample("enrol/A")));
    Path home = mien.gallery().directory();

    assertThat(
            CommandResult.mien("--home", home, "enrol", "--name", "A", sample("enrol/C/1.png"))
                .exit())
        .isEqualTo(1);
    assertThat(identifyName("enrol/C/1.png")).isEqualTo("Unknown");
    assertThat(
            CommandResult.mien(
                    "--home", home, "enrol", "--force", "--name", "A", sample("enrol/C/1.png"))
                .exit())
        .isZero();

    assertThat(List.of("enrol/C/1.png", "unseen/A/2.png", "unseen/B/2.png"))
        .extracting(this::identifyName)
        .containsExactly("A", "A", "Unknown");
  }

  @Test
  void aNegativeSampleAffectsOnlyItsOwnNeighbourhood() {
    mien.enrol("A", List.of(sample("enrol/A/1.png"), sample("enrol/A/9.png")));

    mien.enrolment().reject("A", GalleryFixtures.getCrop("unseen/A/2.png"));

    assertThat(identifyName("unseen/A/2.png")).isEqualTo("Unknown");
    assertThat(List.of("enrol/A/1.png", "enrol/A/9.png"))
        .extracting(this::identifyName)
        .containsOnly("A");
    assertThat(
            Stream.of(
                    "enrol/A/3.png",
                    "enrol/A/5.png",
                    "enrol/A/7.png",
                    "unseen/A/4.png",
                    "unseen/A/6.png")
                .map(this::identifyName)
                .filter("A"::equals))
        .hasSizeGreaterThanOrEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"photo", "video", "archive"})
  void enrollingAFaceFromAnySourceRemovesItsNegativeSample(String source) {
    Path photo =
        save(SyntheticVideo.createEmptyScene(0, "unseen/A/2.png"), directory.resolve("a.jpg"));
    mien.enrol("A", List.of(sample("enrol/A/1.png")));
    mien.enrolment().reject("A", mien.identify(photo).getFirst().face().crop());

    switch (source) {
      case "photo" -> mien.enrol("A", List.of(photo));
      case "video" -> {
        try (BgrImage frame = Photo.read(photo).decode()) {
          mien.enrol(
              "A",
              List.of(Mp4Writer.write(directory.resolve("a.mp4"), Collections.nCopies(15, frame))));
        }
      }
      default -> {
        try (Mien other = Mien.open(directory.resolve("other"))) {
          other.enrol("A", List.of(photo));
          other.exportTo(directory.resolve("a.zip"), false, Progress.NONE);
        }
        mien.importFrom(directory.resolve("a.zip"), Progress.NONE);
      }
    }

    assertThat(mien.gallery().negativeSamples().findAll()).isEmpty();
    assertThat(mien.identify(photo).getFirst().identity().label()).isEqualTo("A");
  }

  @Test
  void aNegativeSampleIsShownAsInactiveWithOtherFeaturesAndSurvivesAChangeOfSize() {
    mien.enrol("A", List.of(sample("enrol/A/1.png"), sample("enrol/A/9.png")));
    mien.enrolment().reject("A", GalleryFixtures.getCrop("unseen/A/2.png"));
    mien.train(TrainingOptions.DEFAULT.withFeatures(FeatureKind.PIXELS));
    Path home = mien.gallery().directory();
    assertThat(CommandResult.mien("--home", home, "people", "show", "A").out())
        .contains("inactive");

    mien.enrolment().reject("A", GalleryFixtures.getCrop("unseen/A/2.png"));
    mien.train(new TrainingOptions(FeatureKind.PIXELS, 48, Strictness.NORMAL, NetworkChoices.NONE));

    assertThat(CommandResult.mien("--home", home, "people", "show", "A").out())
        .doesNotContain("inactive");
    assertThat(List.of("unseen/A/2.png", "enrol/A/1.png"))
        .extracting(this::identifyName)
        .containsExactly("Unknown", "A");
  }

  @Test
  void nobodyCanBeCalledUnknown() {
    mien.enrol("A", List.of(sample("enrol/A/1.png")));

    assertThatThrownBy(() -> mien.enrol("unknown", List.of(sample("enrol/B"))))
        .hasMessageContaining("cannot be called");
    assertThatThrownBy(() -> mien.rename("A", "Unknown")).hasMessageContaining("cannot be called");
  }

  @Test
  void aMovedPhotoCountsForItsNewPerson() {
    mien.enrol("A", List.of(sample("enrol/A")));
    String id =
        mien.enrolment().confirm("A", GalleryFixtures.loadSamples("enrol/C/1.png")).getFirst().id();

    assertThat(
            CommandResult.mien(
                    "--home", mien.gallery().directory(), "people", "move-photo", id, "C")
                .exit())
        .isZero();

    assertThat(identifyName("enrol/C/1.png")).isEqualTo("C");
  }

  @Test
  void anUncheckedPhotoOfSomeoneElseIsMarkedAndNotLearnt() {
    mien.enrol("A", List.of(sample("enrol/A")));
    mien.enrolment().addUnchecked("A", GalleryFixtures.loadSamples("enrol/C/1.png"));
    assertThat(
            CommandResult.mien("--home", mien.gallery().directory(), "people", "show", "A").out())
        .containsOnlyOnce("left out");
    String last = mien.gallery().faces().findAll().getLast().id();

    assertThat(mien.training().auditLabels().outliers())
        .extracting(LabelAuditReport.OutlierSample::photoId)
        .containsExactly(last);
    assertThat(identifyName("unseen/C/2.png")).isEqualTo("Unknown");
  }

  @Test
  void twoNamesForOneFaceAreReported() {
    mien.enrol("A", List.of(sample("enrol/A")));
    mien.enrol("B", List.of(sample("enrol/B")));
    mien.enrol("A again", List.of(sample("unseen/A")));

    assertThat(mien.training().auditLabels().duplicates())
        .extracting(pair -> pair.first().name() + "=" + pair.second().name())
        .containsExactly("A=A again");
  }
}
