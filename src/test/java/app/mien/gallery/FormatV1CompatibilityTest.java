package app.mien.gallery;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.attendance.AttendanceQuery;
import app.mien.attendance.AttendanceStatus;
import app.mien.identity.Strictness;
import app.mien.recognition.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every release must open what the first one wrote. Never make these two files again. */
class FormatV1CompatibilityTest {
  private static final Path FIXTURES = Path.of("src/test/resources/app/mien/gallery/version-1");

  @TempDir Path home;

  private static void assertWhole(Mien mien) {
    assertThat(mien.people()).map(p -> p.name() + p.photos()).containsExactly("A2", "C é2", "D2");
    assertThat(mien.training().getOptions().strictness()).isEqualTo(Strictness.STRICT);
    assertThat(
            mien.gallery().negativeSamples().findByPerson(mien.gallery().people().getByName("A")))
        .hasSize(1);
    assertThat(mien.attendance().getRetentionDays()).isEmpty();
    assertThat(mien.gallery().sightings().findAll())
        .map(Sighting::arrived)
        .containsExactly(Instant.parse("2027-01-04T09:00:00Z"));
    LocalDate day = LocalDate.of(2027, 1, 4);
    assertThat(
            mien.attendance()
                .getSheet(new AttendanceQuery(DateRange.ofDay(day), null, null, ZoneOffset.UTC))
                .streamRows())
        .filteredOn(row -> row.status() == AttendanceStatus.PRESENT)
        .hasSize(1);
    assertThat(
            Stream.of("unseen/A/2.png", "unseen/B/2.png", "unseen/C/2.png", "unseen/D/2.png")
                .map(photo -> GalleryFixtures.identifyName(mien, photo)))
        .containsExactly("A", "Unknown", "C é", "D");

    mien.enrolment().confirm("B", GalleryFixtures.loadSamples("enrol/B"));
    assertThat(GalleryFixtures.identifyName(mien, "unseen/B/2.png")).isEqualTo("B");
  }

  @Test
  void itsGalleryOpensWholeAndTakesChanges() throws IOException {
    Files.copy(FIXTURES.resolve("gallery.db"), home.resolve("gallery.db"));

    try (Mien mien = Mien.open(home)) {
      assertWhole(mien);
    }
  }

  @Test
  void itsArchiveIsImportedWhole() {
    try (Mien mien = Mien.open(home)) {
      mien.importFrom(FIXTURES.resolve("gallery.zip"), Progress.NONE);

      assertWhole(mien);
    }
  }
}
