package app.mien.attendance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.gallery.DateRange;
import app.mien.gallery.Holiday;
import app.mien.gallery.MemberDetails;
import app.mien.gallery.Person;
import app.mien.gallery.Schedule;
import app.mien.report.AttendanceFormat;
import app.mien.report.AttendanceWorkbook;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilderFactory;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.NodeList;

/** 4 May 2026 is a Monday. */
class AttendanceSheetTest extends AttendanceFixture {
  @BeforeEach
  void addMembers() {
    gallery.members().add(new MemberDetails("A", "007", "4B"));
    gallery.members().add(new MemberDetails("B", "1042", "4B"));
  }

  private void setSchedule(
      @Nullable String group, LocalDate since, String days, String start, int graceMinutes) {
    attendance
        .schedules()
        .setSchedule(
            new Schedule(
                group,
                since,
                DateTimeParser.parseDaysOfWeek(days),
                LocalTime.parse(start),
                graceMinutes));
  }

  @Test
  void withNoScheduleEveryDayCountsAndHoursRunFromFirstToLastSight() {
    logInterval("door", "05-03T08:00", "05-03T18:00");
    logVisit("A", "05-03T08:55:50", "05-03T08:55:55");
    logVisit("A", "05-03T17:04:58", "05-03T17:05:02");

    assertThat(describeDay("05-03")).containsExactly("A present 08:55 17:05 490", "B absent");
    assertThat(describeDay("05-04")).containsExactly("A unmonitored", "B unmonitored");
  }

  @Test
  void aCamerasVisitProvesThatADayWasMonitoredButAManualOneDoesNot() {
    logVisit("A", "05-04T09:00", "05-04T09:00");
    attendance.addVisit("007", parseTime("05-05T09:00"), parseTime("05-05T10:00"));

    assertThat(describeDay("05-04")).containsExactly("A present 09:00 09:00 0", "B absent");
    assertThat(describeDay("05-05"))
        .containsExactly("A present 09:00 10:00 60 edited", "B unmonitored");
  }

  @Test
  void anArrivalIsLateFromTheMinuteAfterTheGracePeriod() {
    setSchedule("4b", LocalDate.EPOCH, "mon-fri", "09:00", 5);
    logVisit("A", "05-04T09:05:59", "05-04T10:00");
    logVisit("B", "05-04T09:06:00", "05-04T10:00");

    assertThat(describeDay("05-04"))
        .containsExactly("A present 09:05 10:00 55", "B late 09:06 10:00 54");
  }

  @Test
  void daysOffAndHolidaysHaveRowsOnlyForThoseWhoCame() {
    gallery.members().add(new MemberDetails("C", null, "Staff"));
    setSchedule(null, LocalDate.EPOCH, "mon-sat", "08:00", 0);
    setSchedule("4B", LocalDate.EPOCH, "mon-fri", "09:00", 0);
    attendance
        .schedules()
        .addHoliday(
            new Holiday("4B", new DateRange(parseDate("05-04"), parseDate("05-06")), "Trip"));
    attendance.schedules().removeHolidays("4B", DateRange.ofDay(parseDate("05-05")));
    logInterval("door", "05-01T00:00", "05-08T00:00");
    logVisit("A", "05-02T11:00", "05-02T12:00");

    assertThat(describeDay("05-02")).containsExactly("A present 11:00 12:00 60", "C absent");
    assertThat(describeDay("05-03")).isEmpty();
    assertThat(describeDay("05-04")).containsExactly("C absent");
    assertThat(describeDay("05-05")).containsExactly("A absent", "B absent", "C absent");
    assertThat(describeDay("05-06")).containsExactly("C absent");
  }

  @Test
  void aNewScheduleLeavesEarlierDaysAsTheyWere() {
    setSchedule("4B", LocalDate.EPOCH, "daily", "10:00", 0);
    setSchedule("4B", parseDate("05-05"), "daily", "09:00", 0);
    logVisit("A", "05-04T09:30", "05-04T09:30");
    logVisit("A", "05-05T09:30", "05-05T09:30");

    assertThat(getSheet("05-04", "05-05").streamRows().map(row -> row.status().toString()))
        .containsExactly("present", "absent", "late", "absent");
  }

  @Test
  void anExcusedMemberIsNeitherAbsentNorLate() {
    setSchedule(null, LocalDate.EPOCH, "daily", "09:00", 0);
    logInterval("door", "05-04T00:00", "05-07T00:00");
    attendance
        .schedules()
        .excuse("007", new DateRange(parseDate("05-04"), parseDate("05-06")), "ill");
    attendance.schedules().removeExcuses("A", DateRange.ofDay(parseDate("05-05")));
    logVisit("A", "05-06T11:00", "05-06T11:00");

    assertThat(Stream.of("05-04", "05-05", "05-06").map(day -> describeDay(day).getFirst()))
        .containsExactly("A excused", "A absent", "A present 11:00 11:00 0");
  }

  @Test
  void anUnverifiedVisitCountsOnlyOnceConfirmedAndNeverHidesALateArrival() {
    setSchedule(null, LocalDate.EPOCH, "daily", "09:00", 0);
    long photoOfA = logVisit("A", "05-04T08:50", "05-04T08:51").id();
    gallery.sightings().setVerified(photoOfA, false);
    gallery.sightings().setVerified(logVisit("B", "05-04T08:50", "05-04T08:51").id(), false);
    logVisit("B", "05-04T11:00", "05-04T12:00");
    assertThat(describeDay("05-04"))
        .containsExactly("A unverified 08:50 08:51 0", "B late 11:00 12:00 60");

    attendance.confirmVisit(photoOfA);
    assertThat(describeDay("05-04")).contains("A present 08:50 08:51 1 edited");
  }

  @Test
  void reassigningOrDeletingAVisitMarksEveryDayThatChanged() {
    logInterval("door", "05-04T00:00", "05-06T00:00");
    attendance.reassignVisit(logVisit("A", "05-04T09:00", "05-04T09:00").id(), "1042");
    attendance.removeVisit(logVisit("A", "05-05T09:00", "05-05T09:00").id());

    assertThat(describeDay("05-04"))
        .containsExactly("A absent edited", "B present 09:00 09:00 0 edited");
    assertThat(describeDay("05-05")).containsExactly("A absent edited", "B absent");
  }

  @ParameterizedTest
  @CsvSource({
    "08:40, 09:20, present, unmonitored",
    "08:40, 08:50, present, unmonitored",
    "08:59, 09:00, late, absent",
    "06:00, 08:00, late, absent",
    "12:00, 15:00, late, absent"
  })
  void anOutageOfOneDoorWhileMembersArriveIsNeitherAbsenceNorLateness(
      String down, String up, String seen, String unseen) {
    setSchedule(null, LocalDate.EPOCH, "daily", "09:00", 0);
    logInterval("front", "05-04T05:00", "05-05T01:00");
    logInterval("side", "05-04T05:00", "05-04T" + down);
    logInterval("side", "05-04T" + up, "05-05T01:00");
    logVisit("A", "05-04T11:00", "05-04T11:00");

    assertThat(describeDay("05-04")).containsExactly("A " + seen + " 11:00 11:00 0", "B " + unseen);
    assertThat(getSheet("05-04", "05-04").findOutages())
        .map(AttendanceFormat::toText)
        .containsExactly("side was down from " + down + " to " + up);
  }

  @Test
  void aShortOutageIsRoundedOutwardsAndAReconnectionIsNone() {
    logInterval("door", "05-04T00:00", "05-04T11:26:04");
    logInterval("door", "05-04T11:26:49", "05-04T12:00:00");
    logInterval("door", "05-04T12:00:10", "05-05T00:00");

    assertThat(getSheet("05-04", "05-04").findOutages())
        .map(AttendanceFormat::toText)
        .containsExactly("door was down from 11:26 to 11:27");
  }

  @Test
  void aCameraThatDiesOvernightOrStartsHoursLateCausesNoAbsence() {
    setSchedule(null, LocalDate.EPOCH, "daily", "09:00", 0);
    logInterval("door", "05-03T07:00", "05-04T03:00");
    logInterval("door", "05-05T11:00", "05-05T18:00");
    logInterval("door", "05-06T08:45", "05-06T18:00");

    assertThat(
            Stream.of("05-03", "05-04", "05-05", "05-06").map(day -> describeDay(day).getFirst()))
        .containsExactly("A absent", "A unmonitored", "A unmonitored", "A absent");
  }

  @Test
  void aVisitAcrossMidnightCountsOnBothDaysUnlessItEndsExactlyThen() {
    logInterval("door", "05-04T00:00", "05-06T00:00");
    logVisit("A", "05-04T22:00", "05-05T06:00");
    logVisit("B", "05-04T23:30", "05-05T00:00");

    assertThat(describeDay("05-04"))
        .containsExactly("A present 22:00 23:59 120", "B present 23:30 23:59 30");
    assertThat(describeDay("05-05")).containsExactly("A present 00:00 06:00 360", "B absent");
  }

  @ParameterizedTest
  @CsvSource({"03-27, 03-29, 03-30, 04-02, 1380", "10-23, 10-25, 10-26, 10-29, 1500"})
  void clockChangesAlterTheHoursButNotTheStartTime(
      String before, String day, String dayAfter, String after, int minutes) {
    setSchedule(null, LocalDate.EPOCH, "daily", "09:00", 0);
    logVisit("A", before + "T12:00", after + "T12:00");
    logVisit("B", day + "T09:00", day + "T09:00");
    logVisit("B", dayAfter + "T09:01", dayAfter + "T09:01");

    assertThat(describeDay(day))
        .containsExactly("A present 00:00 23:59 " + minutes, "B present 09:00 09:00 0");
    assertThat(describeDay(dayAfter)).contains("B late 09:01 09:01 0");
  }

  @Test
  void aMemberIsNotAbsentBeforeJoiningOrWhileArchived() {
    logInterval("door", "05-01T00:00", "05-10T00:00");
    gallery.members().add(new MemberDetails("Joined later", null, null));
    gallery.members().archive(gallery.people().getByName("B"), parseTime("05-02T15:00"));
    gallery.members().restore(gallery.people().getByName("B"), parseTime("05-08T15:00"));

    SequencedMap<Person, AttendanceTotals> totals = getSheet("05-01", "05-09").summarise();

    assertThat(totals.keySet()).map(Person::name).containsExactly("A", "B");
    assertThat(totals.values())
        .map(sums -> sums.getCount(AttendanceStatus.ABSENT))
        .containsExactly(9, 4);
  }

  @Test
  void theWorkbookHasTypedCellsAndReplacesOnlyItsOwnKind() throws Exception {
    gallery.members().add(new MemberDetails("=1+1 <&>", null, "Staff"));
    logVisit("A", "05-04T06:00", "05-04T12:00");
    Path file = home.resolve("may.xlsx");
    AttendanceWorkbook.save(getSheet("05-04", "05-04"), file);

    assertThat(AttendanceWorkbook.save(getSheet("05-04", "05-05"), file)).isEqualTo(6);
    try (var zip = new ZipFile(file.toFile())) {
      NodeList rows =
          DocumentBuilderFactory.newInstance()
              .newDocumentBuilder()
              .parse(zip.getInputStream(zip.getEntry("xl/worksheets/mien3.xml")))
              .getElementsByTagName("row");
      NodeList cells = rows.item(1).getChildNodes();
      assertThat(IntStream.range(0, 8).mapToObj(index -> cells.item(index).getTextContent()))
          .containsExactly("46146", "007", "A", "4B", "present", "0.25", "0.5", "360");
      assertThat(rows.item(3).getTextContent()).contains("=1+1 <&>");
    }
    Path other = Files.writeString(home.resolve("budget.xlsx"), "PK budget");
    assertThatThrownBy(() -> AttendanceWorkbook.save(getSheet("05-04", "05-04"), other))
        .hasMessageContaining("is not a workbook from Mien");
  }
}
