package app.mien.attendance;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.gallery.DateRange;
import app.mien.gallery.Gallery;
import app.mien.gallery.Sighting;
import java.time.Duration;
import java.time.Instant;
import java.util.OptionalInt;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RetentionTest extends AttendanceFixture {
  private static final Duration TWO_YEARS = Duration.ofDays(730);

  @BeforeEach
  void logOneDay() {
    gallery
        .sightings()
        .putSnapshot(logVisit("A", "11-30T09:00", "11-30T10:00").id(), new byte[] {1});
    logInterval("door", "11-30T08:00", "11-30T18:00");
    attendance.schedules().excuse("A", DateRange.ofDay(parseDate("11-29")), "ill");
  }

  /** Opens the gallery as a command does, with the clock ahead, and counts the stored visits. */
  private int runWithClockAhead(Duration offset) {
    try (Gallery run = Gallery.open(home)) {
      new AttendanceService(run, () -> now.plus(offset)).applyRetention();
      return run.sightings().findAll().size();
    }
  }

  @Test
  void severalCommandsWithOneWrongClockLoseNothing() {
    assertThat(runWithClockAhead(TWO_YEARS)).isOne();
    assertThat(runWithClockAhead(TWO_YEARS.plusHours(11))).isOne();
  }

  @Test
  void aCorrectRunDiscardsAWrongReadingAndRowsWrittenUnderItConfirmNothing() {
    runWithClockAhead(TWO_YEARS);
    gallery
        .sightings()
        .add(gallery.people().getByName("A"), now.plus(TWO_YEARS), now.plus(TWO_YEARS), "door");
    runWithClockAhead(Duration.ofDays(1));

    assertThat(runWithClockAhead(TWO_YEARS.plusDays(2))).isEqualTo(2);
  }

  @Test
  void aWrongRunConfirmsOnlyTheEarlierReading() {
    logVisit("B", "12-01T11:00", "12-01T11:00");
    runWithClockAhead(Duration.ofDays(364).plusHours(12));

    assertThat(runWithClockAhead(TWO_YEARS)).isOne();
    assertThat(gallery.sightings().findAll()).extracting(Sighting::name).containsExactly("B");
  }

  @Test
  void anUnusedGalleryHidesExpiredVisitsAtOnceAndIsPurgedByALaterRun() {
    now = now.plus(TWO_YEARS);
    runWithClockAhead(Duration.ZERO);
    assertThat(attendance.findVisits(null, null, null, PARIS)).isEmpty();
    assertThat(describeDay("11-30")).containsExactly("A unmonitored");

    assertThat(runWithClockAhead(Duration.ofHours(13))).isZero();
    assertThat(gallery.sightings().deleteAllSnapshots()).isZero();
    assertThat(gallery.monitoring().findBetween(Instant.EPOCH, now)).isEmpty();
    assertThat(attendance.schedules().findExcuses()).isEmpty();
  }

  @Test
  void aProcessThatIsNeverRestartedPurgesAfterAWeek() {
    now = now.plus(TWO_YEARS);
    for (int day = 0; day < 7; day++) {
      attendance.applyRetention();
      now = now.plus(Duration.ofDays(1));
    }
    assertThat(gallery.sightings().findAll()).hasSize(1);

    attendance.applyRetention();
    assertThat(gallery.sightings().findAll()).isEmpty();
  }

  @Test
  void purgedDaysDoNotBecomeAbsencesWhenThePeriodIsExtended() {
    logInterval("door", "10-01T00:00", "11-29T00:00");
    logVisit("A", "10-05T09:00", "10-05T09:00");

    assertThat(attendance.setRetentionDays(OptionalInt.of(30))).isOne();
    attendance.setRetentionDays(OptionalInt.empty());

    assertThat(describeDay("10-05")).containsExactly("A unmonitored");
    assertThat(describeDay("11-05")).containsExactly("A absent");
  }
}
