package app.mien.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.attendance.AttendanceQuery;
import app.mien.attendance.AttendanceSheet;
import app.mien.attendance.ScheduleService;
import app.mien.gallery.DateRange;
import app.mien.gallery.Holiday;
import app.mien.gallery.MemberDetails;
import app.mien.gallery.MonitoringRepository;
import app.mien.gallery.Person;
import app.mien.gallery.Schedule;
import app.mien.media.VideoInput;
import app.mien.recognition.Progress;
import app.mien.report.AttendanceFormat;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AttendanceArchiveTest {
  private final LocalDate today = LocalDate.now(ZoneId.systemDefault());
  private final Instant start =
      today.minusDays(5).atTime(9, 30).atZone(ZoneId.systemDefault()).toInstant();

  @TempDir Path directory;
  private Mien source;
  private Mien target;
  private Path archive;

  @BeforeEach
  void openTwoGalleries() {
    source = Mien.open(directory.resolve("source"));
    target = Mien.open(directory.resolve("target"));
    archive = directory.resolve("export.zip");
  }

  @AfterEach
  void closeGalleries() {
    source.close();
    target.close();
  }

  private ImportReport transfer() {
    source.exportTo(archive, true, Progress.NONE);
    return target.importFrom(archive, Progress.NONE);
  }

  private List<String> formatSheet(Mien mien) {
    AttendanceSheet sheet =
        mien.attendance().getSheet(AttendanceQuery.between(today.minusDays(6), today.plusDays(2)));
    return Stream.concat(
            sheet.streamRows().map(AttendanceFormat::toText),
            sheet.findOutages().stream().map(AttendanceFormat::toText))
        .toList();
  }

  private long logVisit(Person person, Instant time, String camera) {
    return source.gallery().sightings().add(person, time, time, camera).orElseThrow().id();
  }

  @Test
  void theSheetIsTheSameAfterOneImportAndAfterTwo() {
    Person first = source.roster().add(new MemberDetails("Jane Doe", "007", "4B"));
    Person second = source.roster().add(new MemberDetails("Jane Doe", null, "5A"));
    Person third = source.roster().add(new MemberDetails("Jane Doe", null, null));
    ScheduleService schedules = source.attendance().schedules();
    schedules.setSchedule(
        new Schedule("4B", LocalDate.EPOCH, EnumSet.allOf(DayOfWeek.class), LocalTime.of(9, 0), 5));
    schedules.addHoliday(new Holiday("5A", DateRange.ofDay(today.minusDays(3)), "Trip"));
    schedules.excuse("007", DateRange.ofDay(today.minusDays(2)), "ill");
    source
        .gallery()
        .monitoring()
        .merge(new MonitoringRepository.Interval("door", start.minusSeconds(7200), start));
    source
        .gallery()
        .monitoring()
        .merge(
            new MonitoringRepository.Interval(
                "door", start.plusSeconds(600), start.plus(Duration.ofDays(4))));
    logVisit(first, start, "door");
    source.gallery().sightings().setVerified(logVisit(second, start, "door"), false);
    source.attendance().removeVisit(logVisit(third, start, "door"));
    source
        .attendance()
        .addVisit(third.name(), start.plus(Duration.ofDays(1)), start.plus(Duration.ofDays(1)));
    source.roster().add(new MemberDetails("Joined today", "8", null));
    source.roster().archive("007");

    transfer();
    assertThat(formatSheet(target)).isEqualTo(formatSheet(source));
    assertThat(String.join("\n", formatSheet(target)))
        .contains("late", "unverified", "excused", "[edited]", "was down");
    assertThat(GalleryFixtures.readContents(target.gallery()))
        .isEqualTo(GalleryFixtures.readContents(source.gallery()));

    assertThat(transfer().added()).isEqualTo(Tally.NOTHING);
    assertThat(formatSheet(target)).isEqualTo(formatSheet(source));
  }

  @Test
  void visitsAreSplitIntoBoundedFilesAndAMissingOneIsRefused() {
    Person person = source.faces().addPerson("A");
    source.write(() ->
        IntStream.range(0, 3000)
            .mapToLong(index -> logVisit(person, start.plusSeconds(index), "door"))
            .sum());

    assertThat(transfer().added().sightings()).isEqualTo(3000);
    Map<String, byte[]> entries = ZipFixtures.read(archive);
    assertThat(entries.keySet())
        .filteredOn(path -> path.startsWith("visits/"))
        .containsExactly("visits/1-1.json", "visits/1-2.json");

    entries.remove("visits/1-2.json");
    assertThatThrownBy(() -> target.importFrom(ZipFixtures.write(archive, entries), Progress.NONE))
        .hasMessageContaining("visits/1-2.json is missing");
  }

  @Test
  void noPasswordOrSnapshotIsExported() {
    String url = "rtsp://admin:secret@127.0.0.1/door";
    long id = logVisit(source.faces().addPerson("A"), start, url);
    source.gallery().sightings().putSnapshot(id, "secret".getBytes(UTF_8));
    source.gallery().monitoring().start(url, start);
    source.live().addSource("Front door", VideoInput.parse(url), OptionalInt.empty(), false);

    transfer();

    assertThat(ZipFixtures.read(archive).values())
        .noneMatch(bytes -> new String(bytes, UTF_8).contains("secret"));
  }

  @Test
  void anIdThatAnotherRosterUsesForSomeoneElseMergesNobody() {
    source.roster().add(new MemberDetails("Ann", "1", "4B"));
    source.roster().add(new MemberDetails("Cy", "2", "4B"));
    target.roster().add(new MemberDetails("Bob", "1", null));
    target.faces().addPerson("Cy");

    assertThat(transfer().notes())
        .singleElement()
        .asString()
        .contains("did not get the member id 1");
    assertThat(transfer().added()).isEqualTo(Tally.NOTHING);
    assertThat(target.people())
        .map(AttendanceFormat::formatMember)
        .containsExactly("Bob (1)", "Cy (2, 4B)", "Ann (4B)");
  }

  @Test
  void anOlderExportDoesNotBringBackAnArchivedMembersFace() {
    source.enrolment().confirm("A", GalleryFixtures.loadSamples("enrol/A/1.png"));
    transfer();
    target.roster().archive("A");

    assertThat(transfer().notes()).singleElement().asString().contains("archived");
    assertThat(target.faces().findAllPhotos()).isEmpty();
  }
}
