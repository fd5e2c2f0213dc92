package app.mien.attendance;

import app.mien.gallery.Excuse;
import app.mien.gallery.Gallery;
import app.mien.gallery.Holiday;
import app.mien.gallery.MemberRepository;
import app.mien.gallery.Person;
import app.mien.gallery.Schedule;
import app.mien.gallery.SightingRepository;
import java.text.CollationKey;
import java.text.Collator;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who was present, late or absent in a period. Rows are computed one day at a time, so a long
 * period neither fills the memory nor keeps the gallery locked against the cameras.
 */
public final class AttendanceSheet {
  private final Gallery gallery;
  private final AttendanceQuery query;
  private final Instant now;
  private final List<Person> members;
  private final List<Schedule> schedules;
  private final List<Holiday> holidays;
  private final Map<Long, List<Excuse>> excuses;
  private final Map<Long, List<MemberRepository.InactivePeriod>> inactivePeriods;

  /**
   * What a day asks of one group.
   *
   * @param lateFrom the earliest arrival that is late; null if nobody is
   * @param absenceKnown whether a member who was not seen was absent
   */
  private record Expectation(boolean scheduled, @Nullable Instant lateFrom, boolean absenceKnown) {}

  AttendanceSheet(Gallery gallery, AttendanceQuery query, Instant now) {
    this.gallery = gallery;
    this.query = query;
    this.now = now;
    members = selectMembers();
    schedules = gallery.schedules().findSchedules();
    holidays = gallery.schedules().findHolidays();
    excuses =
        gallery.schedules().findExcuses().stream()
            .filter(excuse -> excuse.dates().overlaps(query.dates()))
            .collect(Collectors.groupingBy(Excuse::person));
    inactivePeriods =
        gallery.members().findInactivePeriods().stream()
            .collect(Collectors.groupingBy(MemberRepository.InactivePeriod::person));
  }

  private List<Person> selectMembers() {
    String group =
        query.group() == null ? null : RosterService.resolveGroup(gallery, query.group());
    Collator collator = Collator.getInstance(Locale.ROOT);
    var sortKeys = new HashMap<String, CollationKey>();
    return (query.member() == null
            ? gallery.people().findAll().stream()
            : Stream.of(gallery.people().getByName(query.member())))
        .filter(person -> group == null || group.equalsIgnoreCase(person.group()))
        .sorted(
            Comparator.comparing(
                    (Person person) -> Objects.toString(person.group(), ""),
                    String.CASE_INSENSITIVE_ORDER)
                .thenComparing(
                    person -> sortKeys.computeIfAbsent(person.name(), collator::getCollationKey)))
        .toList();
  }

  public AttendanceQuery getQuery() {
    return query;
  }

  /** The selected members, by group and then by name. */
  public List<Person> getMembers() {
    return members;
  }

  /** A row for each member on each day on which they were expected or seen, in order of date. */
  public Stream<AttendanceRow> streamRows() {
    return query
        .dates()
        .streamDays()
        .flatMap(date -> gallery.read(() -> new Day(date).computeRows()).stream());
  }

  /** The totals of each member who has a row. */
  public SequencedMap<Person, AttendanceTotals> summarise() {
    return summarise(_ -> {});
  }

  /** As {@link #summarise()}, and passes each row to {@code rowListener} in the same pass. */
  public SequencedMap<Person, AttendanceTotals> summarise(Consumer<AttendanceRow> rowListener) {
    var totals = new HashMap<Long, AttendanceTotals>();
    streamRows()
        .forEach(
            rowListener.andThen(row ->
                totals.computeIfAbsent(row.person().id(), _ -> new AttendanceTotals()).add(row)));
    var ordered = new LinkedHashMap<Person, AttendanceTotals>();
    members.forEach(person -> ordered.computeIfAbsent(person, _ -> totals.get(person.id())));
    return ordered;
  }

  public List<Outage> findOutages() {
    return query
        .dates()
        .streamDays()
        .flatMap(date -> readCoverage(date).getOutages().stream())
        .toList();
  }

  /** Whether any camera was logging on {@code date}. */
  public boolean isMonitored(LocalDate date) {
    return readCoverage(date).isMonitored();
  }

  private DayCoverage readCoverage(LocalDate date) {
    return new DayCoverage(
        gallery, date.atStartOfDay(query.zone()), getStart(date.plusDays(1)), now);
  }

  private Instant getStart(LocalDate date) {
    return date.atStartOfDay(query.zone()).toInstant();
  }

  /** One day's visits and coverage. */
  private final class Day {
    private final LocalDate date;
    private final Instant start;
    private final Instant end;
    private final DayCoverage coverage;
    private final Set<Long> editedPeople;
    private final Map<Long, SightingRepository.VisitSpan> spans = new HashMap<>();
    private final Map<@Nullable String, Expectation> expectations = new HashMap<>();

    Day(LocalDate date) {
      this.date = date;
      start = getStart(date);
      end = getStart(date.plusDays(1));
      coverage = readCoverage(date);
      editedPeople = new HashSet<>(gallery.sightings().findPeopleWithRetractions(start, end));
      Instant cutoff = gallery.sightings().retention().getCutoff(now);
      for (SightingRepository.VisitSpan span : gallery.sightings().findSpans(start, end)) {
        if (!span.departed().isBefore(cutoff)) {
          spans.put(span.person(), span);
        }
        if (span.edited()) {
          editedPeople.add(span.person());
        }
      }
    }

    List<AttendanceRow> computeRows() {
      var rows = new ArrayList<AttendanceRow>();
      for (Person person : members) {
        Expectation expectation =
            expectations.computeIfAbsent(person.group(), this::computeExpectation);
        SightingRepository.VisitSpan span = spans.get(person.id());
        Excuse excuse =
            excuses.getOrDefault(person.id(), List.of()).stream()
                .filter(candidate -> candidate.dates().contains(date))
                .findFirst()
                .orElse(null);
        if (span != null) {
          rows.add(createSeenRow(person, span, expectation, excuse));
        } else if (expectation.scheduled && isMember(person)) {
          AttendanceStatus unexcused =
              expectation.absenceKnown ? AttendanceStatus.ABSENT : AttendanceStatus.UNMONITORED;
          AttendanceStatus status = excuse == null ? unexcused : AttendanceStatus.EXCUSED;
          rows.add(
              new AttendanceRow(
                  date, person, status, null, null, 0, editedPeople.contains(person.id()), excuse));
        }
      }
      return rows;
    }

    private Expectation computeExpectation(@Nullable String group) {
      Schedule schedule = ScheduleService.selectSchedule(schedules, group, date);
      boolean scheduled =
          schedule.days().contains(date.getDayOfWeek())
              && holidays.stream()
                  .noneMatch(holiday -> holiday.appliesTo(group) && holiday.dates().contains(date));
      if (!scheduled || schedule.start() == null) {
        return new Expectation(scheduled, null, coverage.isMonitored());
      }
      Instant due = date.atTime(schedule.start()).atZone(query.zone()).toInstant();
      // Times are shown in whole minutes, so 09:00:59 is in time for 09:00.
      Instant lateFrom = due.plus(Duration.ofMinutes(schedule.graceMinutes() + 1L));
      return coverage.hasMissedArrivals(due, lateFrom)
          ? new Expectation(true, null, false)
          : new Expectation(true, lateFrom, coverage.isMonitored());
    }

    /** The days on which a member joins and leaves both count. */
    private boolean isMember(Person person) {
      return inactivePeriods.getOrDefault(person.id(), List.of()).stream()
          .noneMatch(period ->
              period.started().isBefore(start)
                  && (period.ended() == null || !period.ended().isBefore(end)));
    }

    private AttendanceRow createSeenRow(
        Person person,
        SightingRepository.VisitSpan span,
        Expectation expectation,
        @Nullable Excuse excuse) {
      Instant first =
          span.arrived().isBefore(start) ? start : span.arrived().truncatedTo(ChronoUnit.MINUTES);
      Instant last =
          span.departed().isBefore(end) ? span.departed().truncatedTo(ChronoUnit.MINUTES) : end;
      boolean late =
          excuse == null && expectation.lateFrom != null && !first.isBefore(expectation.lateFrom);
      AttendanceStatus verifiedStatus = late ? AttendanceStatus.LATE : AttendanceStatus.PRESENT;
      return new AttendanceRow(
          date,
          person,
          span.verified() ? verifiedStatus : AttendanceStatus.UNVERIFIED,
          LocalTime.ofInstant(first, query.zone()),
          LocalTime.ofInstant(last.equals(end) ? end.minusSeconds(60) : last, query.zone()),
          span.verified() ? Duration.between(first, last).toMinutes() : 0,
          editedPeople.contains(person.id()),
          excuse);
    }
  }
}
