package app.mien.archive;

import static app.mien.SyntheticImages.sample;
import static app.mien.recognition.Progress.NONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.gallery.Person;
import app.mien.gallery.Sighting;
import app.mien.gallery.SightingRepository;
import app.mien.identity.Strictness;
import app.mien.recognition.Progress;
import app.mien.recognition.TrainingOptions;
import app.mien.vision.FeatureKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExportImportTest {
  private static final Progress CANCEL_AT_END =
      (done, total) -> {
        if (done == total) {
          throw new CancellationException();
        }
      };

  @TempDir Path directory;
  private Mien from;
  private Mien to;
  private Path archive;

  @BeforeEach
  void openTwoGalleries() {
    from = GalleryFixtures.ofSamples(directory.resolve("from"));
    to = Mien.open(directory.resolve("to"));
    archive = directory.resolve("export.zip");
  }

  @AfterEach
  void close() {
    from.close();
    to.close();
  }

  private ImportReport exportAndImport() {
    from.exportTo(archive, true, NONE);
    return to.importFrom(archive, NONE);
  }

  private Sighting addVisit(String name, int daysAgo) {
    Instant then = Instant.now().minus(Duration.ofDays(daysAgo));
    return from.attendance().addVisit(name, then, then.plusSeconds(60));
  }

  @ParameterizedTest
  @EnumSource
  void aRoundTripGivesIdenticalAnswers(FeatureKind features) {
    from.train(TrainingOptions.DEFAULT.withFeatures(features).withStrictness(Strictness.LOOSE));
    from.enrolment().reject("B", GalleryFixtures.getCrop("strangers/1.png"));
    from.rename("C", "../=\"é\" 한 😀");
    from.forget("A");
    from.enrol("A", List.of(sample("enrol/A")));
    from.attendance().setRetentionDays(OptionalInt.empty());
    addVisit("D", 900);

    assertThat(exportAndImport().added()).isEqualTo(new Tally(4, 20, 1, 1));

    assertThat(GalleryFixtures.collectAnswers(to)).isEqualTo(GalleryFixtures.collectAnswers(from));
    assertThat(GalleryFixtures.readContents(to.gallery()))
        .isEqualTo(GalleryFixtures.readContents(from.gallery()));
  }

  @Test
  void aSecondImportAddsNothingEvenAfterARenameAndAMerge() {
    from.enrolment().reject("B", GalleryFixtures.getCrop("strangers/1.png"));
    addVisit("A", 1);
    exportAndImport();
    to.rename("A", "E");
    to.merge("B", "C");

    ImportReport report = exportAndImport();

    assertThat(report.added()).isEqualTo(Tally.NOTHING);
    assertThat(report.notes()).contains("\"A\" is called \"E\" in this gallery.");
    assertThat(to.people()).map(Person::name).containsExactly("E", "C", "D");
  }

  @Test
  void aPersonInBothGalleriesGetsEachPhotoOnceAndTheGalleryKeepsItsSettings() {
    to.enrol("B", List.of(sample("enrol/B/1.png"), sample("unseen/B/2.png")));
    to.train(TrainingOptions.DEFAULT.withStrictness(Strictness.STRICT));

    assertThat(exportAndImport().added()).isEqualTo(new Tally(3, 19, 0, 0));

    assertThat(to.people()).map(p -> p.name() + p.photos()).containsExactly("B6", "A5", "C5", "D5");
    assertThat(to.training().getOptions().strictness()).isEqualTo(Strictness.STRICT);
  }

  @Test
  void twoPeopleWhoShareANameAreKeptApart() {
    to.enrol("A", List.of(sample("strangers/1.png")));

    assertThat(exportAndImport().notes()).singleElement().asString().contains("added as \"A (2)\"");

    assertThat(GalleryFixtures.identifyName(to, "unseen/A/2.png")).isEqualTo("A (2)");
    assertThat(GalleryFixtures.identifyName(to, "strangers/1.png")).isEqualTo("A");
    assertThat(exportAndImport().added()).isEqualTo(Tally.NOTHING);
  }

  @Test
  void theLaterVersionOfASightingWinsInEitherGallery() {
    Sighting first = addVisit("A", 2);
    addVisit("B", 1);
    exportAndImport();
    to.recogniser(); // Lets the clock move on.
    SightingRepository log = to.gallery().sightings();
    Sighting second = log.findAll().getLast();
    from.attendance().correctVisit(first.id(), "C", first.arrived(), first.departed());
    to.attendance()
        .correctVisit(second.id(), "D", second.arrived().minusSeconds(9), second.departed());

    exportAndImport();

    assertThat(log.findAll()).map(Sighting::name).containsExactly("C", "D");
  }

  @Test
  void aChosenRetentionAndOtherSettingsStayWithTheirComputer() {
    from.gallery().settings().put("camera", "rtsp://user:secret@camera/");
    from.gallery().sightings().setLogging(true);
    to.attendance().setRetentionDays(OptionalInt.of(7));
    addVisit("A", 30);

    assertThat(exportAndImport().notes())
        .singleElement()
        .asString()
        .contains("retention period: 1");

    assertThat(to.gallery().sightings().findAll()).isEmpty();
    assertThat(to.gallery().sightings().isLogging()).isFalse();
    assertThat(ZipFixtures.readText(archive, "gallery.json")).doesNotContain("secret");
  }

  @Test
  void aCancelledImportChangesNothing() {
    from.exportTo(archive, false, NONE);

    assertThatThrownBy(() -> to.importFrom(archive, CANCEL_AT_END))
        .isInstanceOf(CancellationException.class);

    assertThat(to.people()).isEmpty();
  }

  @Test
  void aRefusedOrCancelledExportLeavesTheOldFileAndNoOther() throws IOException {
    to.exportTo(archive, false, NONE);
    byte[] oldContent = Files.readAllBytes(archive);

    assertThatThrownBy(() -> from.exportTo(archive, false, NONE))
        .hasMessageContaining("in the way");
    assertThatThrownBy(() -> from.exportTo(archive, true, CANCEL_AT_END))
        .isInstanceOf(CancellationException.class);
    assertThatThrownBy(() -> from.exportTo(directory.resolve("from/gallery.db"), true, NONE))
        .hasMessageContaining("the gallery itself");

    assertThat(archive).hasBinaryContent(oldContent);
    assertThat(directory.toFile().list()).containsExactlyInAnyOrder("from", "to", "export.zip");
  }
}
