package app.mien.attendance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.gallery.DateRange;
import app.mien.gallery.Excuse;
import app.mien.gallery.Gallery;
import app.mien.gallery.Person;
import app.mien.report.CsvTable;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VisitLogTest extends AttendanceFixture {
  private List<String> formatDays(String first, String last) {
    var csv = new StringWriter();
    CsvTable.ofDays(attendance.summariseVisits(parseDate(first), parseDate(last), null, PARIS))
        .writeTo(csv);
    return csv.toString().replace(",true,false", "").lines().skip(1).toList();
  }

  @Test
  void aNewGalleryLogsNothingAndKeepsVisitsForAYear() {
    assertThat(attendance.isLogging()).isFalse();
    assertThat(attendance.isTakingSnapshots()).isFalse();
    assertThat(attendance.getRetentionDays()).hasValue(365);
  }

  @Test
  void aDayShowsFirstAndLastSightAndCountsOverlapsOnce() {
    logVisit("A", "05-04T16:00", "05-04T17:00");
    logVisit("B", "05-04T08:00", "05-04T08:00");
    logVisit("A", "05-04T09:00", "05-04T10:00");
    logVisit("A", "05-04T09:10", "05-04T09:20");
    logVisit("A", "05-04T09:30", "05-04T10:30");

    assertThat(formatDays("05-04", "05-04"))
        .containsExactly(
            "2026-05-04,B,08:00:00,08:00:00,1,0", "2026-05-04,A,09:00:00,17:00:00,4,150");
  }

  @Test
  void aVisitAcrossMidnightCountsOnBothDaysUnlessItEndsExactlyThen() {
    logVisit("A", "05-04T23:00", "05-05T00:30");
    logVisit("B", "05-04T23:30", "05-05T00:00");

    assertThat(formatDays("05-04", "05-04"))
        .containsExactly(
            "2026-05-04,A,23:00:00,23:59:59,1,60", "2026-05-04,B,23:30:00,23:59:59,1,30");
    assertThat(formatDays("05-05", "05-06")).containsExactly("2026-05-05,A,00:00:00,00:30:00,1,30");
  }

  @Test
  void daysOnWhichTheClocksChangeHave23And25Hours() {
    logVisit("A", "03-28T22:00", "03-30T00:10");
    logVisit("A", "10-24T22:00", "10-26T00:10");

    assertThat(formatDays("03-29", "03-29"))
        .containsExactly("2026-03-29,A,00:00:00,23:59:59,1,1380");
    assertThat(formatDays("10-25", "10-25"))
        .containsExactly("2026-10-25,A,00:00:00,23:59:59,1,1500");
  }

  @Test
  void aVisitOnlyGrowsAndADeletedOneStaysDeleted() {
    long id = logVisit("A", "05-04T09:00", "05-04T09:05").id();
    gallery.sightings().extend(id, parseTime("05-04T09:30"));
    gallery.sightings().extend(id, parseTime("05-04T09:10"));

    assertThat(attendance.removeVisit(id).departed()).isEqualTo(parseTime("05-04T09:30"));
    assertThat(gallery.sightings().extend(id, parseTime("05-04T10:00"))).isFalse();
    assertThat(logVisit("A", "05-04T11:00", "05-04T11:00").id()).isNotEqualTo(id);
  }

  @Test
  void aForgottenPersonLosesTheirVisitsAndGainsNone() {
    logVisit("A", "05-04T09:00", "05-04T09:05");
    Person person = gallery.people().getByName("A");
    gallery.people().remove(person);

    assertThat(gallery.sightings().add(person, now, now, "door")).isEmpty();
    assertThat(gallery.sightings().findAll()).isEmpty();
  }

  @Test
  void impossibleManualTimesAreRefused() {
    gallery.people().findOrAdd("A");
    Instant old = now.minus(Duration.ofDays(400));

    assertThatThrownBy(() -> attendance.addVisit("A", now, now.minusSeconds(1)))
        .hasMessageContaining("before it begins");
    assertThatThrownBy(() -> attendance.addVisit("A", now, now.plus(Duration.ofDays(2))))
        .hasMessageContaining("future");
    assertThatThrownBy(() -> attendance.addVisit("A", old, now))
        .hasMessageContaining("over 31 days");
    assertThatThrownBy(() -> attendance.addVisit("A", old, old)).hasMessageContaining("365 days");
    assertThat(gallery.sightings().findAll()).isEmpty();
  }

  @Test
  void theChangeCounterAdvancesOnlyWithChangesByAnyConnection() {
    long initial = gallery.getChangeCounter();
    gallery.sightings().findAll();
    assertThat(gallery.getChangeCounter()).isEqualTo(initial);

    long id = logVisit("A", "05-04T09:00", "05-04T09:05").id();
    long afterOwnChange = gallery.getChangeCounter();
    try (Gallery other = Gallery.open(home)) {
      other.sightings().remove(id);
    }
    assertThat(afterOwnChange).isGreaterThan(initial);
    assertThat(gallery.getChangeCounter()).isGreaterThan(afterOwnChange);
  }

  @Test
  void aSavedFileMarksItsEncodingAndEditsAndKeepsFormulasAsText() throws IOException {
    long id = logVisit("=É", "05-04T09:00", "05-04T09:05").id();
    attendance.correctVisit(id, "=É", parseTime("05-04T08:00"), parseTime("05-04T09:05"));
    Path file = home.resolve("visits.csv");
    CsvTable.ofVisits(attendance.findVisits(null, null, null, PARIS), PARIS).save(file);

    assertThat(Files.readAllBytes(file)).startsWith(0xef, 0xbb, 0xbf);
    assertThat(Files.readAllLines(file).getLast())
        .isEqualTo("1,'=É,2026-05-04 08:00:00,2026-05-04 09:05:00,door,true,true");
  }

  @ParameterizedTest
  @CsvSource({
    "Zoë Martin, /videos/Zoë Martin and Bob.mp4, (erased)",
    "Zoë Martin, C:\\clips\\zoe_martin\\1.mp4, (erased)",
    "Zoë Martin, ZOEMARTIN2.mov, (erased)",
    "Zoë Martin, party/zoe.mp4, (erased)",
    "Zoë Martin, rtsp://127.0.0.1/martin-zoe, (erased)",
    "李明, 我和李明的视频.mp4, (erased)",
    "Zoë Martin, Martin Street door, Martin Street door",
    "Zoë Martin, /videos/martini.mp4, /videos/martini.mp4",
    "By Hand, by hand, by hand"
  })
  void aForgottenNameIsErasedFromOtherPeoplesSources(String name, String source, String expected) {
    Person forgotten = gallery.people().findOrAdd(name);
    gallery.sightings().add(gallery.people().findOrAdd("Bob"), now, now, source);
    gallery.monitoring().start(source, now);

    attendance.eraseMentionsOf(forgotten);

    assertThat(gallery.sightings().findSources()).containsExactly(expected);
  }

  @Test
  void theVideoThatShowedAForgottenPersonIsErasedButTheirCameraIsNot() {
    for (String name : List.of("Robert", "Ann")) {
      gallery.sightings().add(gallery.people().findOrAdd(name), now, now, "clips/bobby.mp4");
      gallery.sightings().add(gallery.people().findOrAdd(name), now, now, "Front door");
    }
    attendance.schedules().excuse("Ann", DateRange.ofDay(parseDate("05-04")), "Robert's wedding");

    attendance.eraseMentionsOf(gallery.people().getByName("Robert"));

    assertThat(gallery.sightings().findSources()).containsExactly("(erased)", "Front door");
    assertThat(attendance.schedules().findExcuses())
        .singleElement()
        .extracting(Excuse::reason)
        .isNull();
  }
}
