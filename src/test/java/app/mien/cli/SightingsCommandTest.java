package app.mien.cli;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.gallery.Gallery;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SightingsCommandTest {
  private final LocalDate day = LocalDate.now(ZoneId.systemDefault()).minusDays(10);

  @TempDir Path home;

  private CommandResult runSightings(Object... args) {
    return CommandResult.mien(
        Stream.concat(Stream.of("--home", home, "sightings"), Arrays.stream(args)).toArray());
  }

  @BeforeEach
  void logTwoVisits() {
    try (Gallery gallery = Gallery.open(home)) {
      gallery.people().findOrAdd("A");
      gallery.people().findOrAdd("B");
    }
    runSightings("add", "A", "9:00", "5:30pm", "--date", day);
    runSightings("add", "B", day.plusDays(5) + " 8:15");
  }

  @Test
  void theDaysAskedForComeAsCsv() {
    assertThat(runSightings("--csv", "--from", day, "--to", day).out().lines())
        .containsExactly(
            "date,name,first_seen,last_seen,visits,minutes,verified,edited",
            day + ",A,09:00:00,17:30:00,1,510,true,true");
  }

  @Test
  void aCorrectionChangesOnlyWhatItNames() {
    runSightings("correct", 1, "--name", "B", "--departed", "12:00");

    assertThat(runSightings("--entries", "--to", day).out().strip())
        .isEqualTo("1  " + day + "  09:00 to 12:00  B  (by hand)");
  }

  @Test
  void anUnverifiedVisitIsCheckedByItsSnapshotAndConfirmed() {
    assertThat(runSightings("snapshots", "on").out()).contains("Snapshots are on");
    try (Gallery gallery = Gallery.open(home)) {
      long id =
          gallery
              .sightings()
              .add(gallery.people().getByName("A"), Instant.now(), Instant.now(), "door")
              .orElseThrow()
              .id();
      gallery.sightings().setVerified(id, false);
      gallery.sightings().putSnapshot(id, new byte[] {1, 2});
    }
    assertThat(runSightings("--entries").out()).contains("(door, unverified, snapshot)");

    runSightings("save-snapshot", 3, home.resolve("3.jpg"));
    runSightings("snapshots", "delete", "-y");

    assertThat(home.resolve("3.jpg")).hasBinaryContent(new byte[] {1, 2});
    assertThat(runSightings("confirm", 3).out()).contains("(door, edited)");
  }

  @Test
  void aNightShiftsEndIsCorrectedOnItsSecondDay() {
    runSightings("add", "A", day + " 22:00", day.plusDays(1) + " 6:00");

    assertThat(runSightings("correct", 3, "--departed", "7:00").out())
        .contains("22:00 to " + day.plusDays(1) + " 07:00");
  }

  @Test
  void oneUnknownIdDeletesNothing() {
    assertThat(runSightings("delete", "-y", 1, 7).err()).contains("No sighting has the id 7");
    assertThat(runSightings("--json").json()).hasSize(2);

    runSightings("delete", "-y", 1);
    assertThat(runSightings("--json").json())
        .map(r -> r.get("name").asString())
        .containsExactly("B");
  }

  @Test
  void aShorterRetentionDeletesOlderEntriesAtOnce() {
    assertThat(runSightings("retention", "-y", 7).out()).contains("Deleted 1 older", "for 7 days");
    assertThat(runSightings("--json", "--name", "A").json()).isEmpty();
    assertThat(runSightings("retention", "forever").out()).contains("kept forever");
  }

  @Test
  void anAmbiguousOrBackwardRangeIsWrongUsage() {
    assertThat(runSightings("--from", "3/4/2027").exit()).isEqualTo(2);
    assertThat(runSightings("--from", "today", "--to", day).exit()).isEqualTo(2);
  }
}
