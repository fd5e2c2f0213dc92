package app.mien.archive;

import app.mien.gallery.DateRange;
import app.mien.gallery.Holiday;
import app.mien.gallery.Schedule;
import app.mien.gallery.ScheduleRepository;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** An archive's schedules and holidays. An absent group, start time or name is empty. */
record CalendarRecord(List<ScheduleRecord> schedules, List<HolidayRecord> holidays) {
  static final CalendarRecord EMPTY = new CalendarRecord(List.of(), List.of());

  record ScheduleRecord(
      String group, LocalDate since, List<DayOfWeek> days, String start, int graceMinutes) {
    Schedule toSchedule() {
      return new Schedule(
          group,
          DateRange.ofDay(since).first(),
          Set.copyOf(days),
          start.isEmpty() ? null : LocalTime.parse(start),
          graceMinutes);
    }
  }

  record HolidayRecord(String group, LocalDate first, LocalDate last, String name) {
    Holiday toHoliday() {
      return new Holiday(group, new DateRange(first, last), name);
    }
  }

  /** Converts every item, so that an invalid one fails while the file is parsed. */
  CalendarRecord {
    schedules.forEach(ScheduleRecord::toSchedule);
    holidays.forEach(HolidayRecord::toHoliday);
  }

  static CalendarRecord read(ScheduleRepository repository) {
    return new CalendarRecord(
        repository.findSchedules().stream()
            .map(item ->
                new ScheduleRecord(
                    toText(item.group()),
                    item.since(),
                    List.copyOf(item.days()),
                    toText(item.start()),
                    item.graceMinutes()))
            .toList(),
        repository.findHolidays().stream()
            .map(item ->
                new HolidayRecord(
                    toText(item.group()),
                    item.dates().first(),
                    item.dates().last(),
                    toText(item.name())))
            .toList());
  }

  private static String toText(@Nullable Object value) {
    return Objects.toString(value, "");
  }

  /** Adds the holidays, and the schedules of each group that has none in {@code repository}. */
  void mergeInto(ScheduleRepository repository) {
    var scheduledGroups = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    repository.findSchedules().forEach(schedule -> scheduledGroups.add(toText(schedule.group())));
    schedules.stream()
        .filter(schedule -> !scheduledGroups.contains(schedule.group))
        .forEach(schedule -> repository.put(schedule.toSchedule()));
    holidays.forEach(holiday -> repository.put(holiday.toHoliday()));
  }
}
