package app.mien.gallery;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;

/**
 * One person's visits on one day. A visit across midnight counts on both days.
 *
 * @param present how long they were in view; two cameras at once count once
 * @param verified whether any of the visits is
 * @param edited whether any of the visits is
 */
public record DailyAttendance(
    long person,
    String name,
    ZonedDateTime firstSeen,
    ZonedDateTime lastSeen,
    int visits,
    Duration present,
    boolean verified,
    boolean edited) {

  public LocalDate getDay() {
    return firstSeen.toLocalDate();
  }

  /** How long they were in view, to the nearest minute. */
  public long getMinutes() {
    return present.plusSeconds(30).toMinutes();
  }

  /** Aggregates {@code visits}, which are in order of arrival, by day and then by first sight. */
  public static List<DailyAttendance> of(List<Sighting> visits, ZoneId zone) {
    record PersonDayKey(LocalDate day, long person) {}
    var days = new HashMap<PersonDayKey, DailyAttendance>();
    for (Sighting visit : visits) {
      for (DailyAttendance part : splitAtMidnights(visit, zone)) {
        days.merge(new PersonDayKey(part.getDay(), part.person), part, DailyAttendance::plus);
      }
    }
    return days.values().stream()
        .sorted(
            Comparator.comparing(DailyAttendance::firstSeen)
                .thenComparingLong(DailyAttendance::person))
        .toList();
  }

  private static List<DailyAttendance> splitAtMidnights(Sighting visit, ZoneId zone) {
    var parts = new ArrayList<DailyAttendance>();
    Instant start = visit.arrived();
    do {
      Instant midnight =
          LocalDate.ofInstant(start, zone).plusDays(1).atStartOfDay(zone).toInstant();
      // Clocks that go back across midnight repeat the end of a day.
      Instant next = midnight.isAfter(start) ? midnight : visit.departed().plusMillis(1);
      Instant last = visit.departed().isBefore(next) ? visit.departed() : next.minusMillis(1);
      parts.add(
          new DailyAttendance(
              visit.person(),
              visit.name(),
              start.atZone(zone),
              last.atZone(zone),
              1,
              Duration.between(start, last),
              visit.verified(),
              visit.edited()));
      start = next;
    } while (start.isBefore(visit.departed()));
    return parts;
  }

  private DailyAttendance plus(DailyAttendance later) {
    ZonedDateTime from = later.firstSeen.isAfter(lastSeen) ? later.firstSeen : lastSeen;
    ZonedDateTime last = later.lastSeen.isAfter(lastSeen) ? later.lastSeen : lastSeen;
    return new DailyAttendance(
        person,
        name,
        firstSeen,
        last,
        visits + 1,
        present.plus(Duration.between(from, last)),
        verified || later.verified,
        edited || later.edited);
  }
}
