package app.mien.attendance;

import app.mien.gallery.DateRange;
import app.mien.gallery.Excuse;
import app.mien.gallery.Gallery;
import app.mien.gallery.Holiday;
import app.mien.gallery.Schedule;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Each group's days and start time, holidays, and excused absences. */
public final class ScheduleService {
  private final Gallery gallery;

  ScheduleService(Gallery gallery) {
    this.gallery = gallery;
  }

  /** Every schedule, by group and then by the day from which it applies. */
  public List<Schedule> findSchedules() {
    return gallery.schedules().findSchedules();
  }

  /** The schedule that applies to {@code group} on {@code date}: its own, or else everyone's. */
  public Schedule getSchedule(@Nullable String group, LocalDate date) {
    return selectSchedule(findSchedules(), group, date);
  }

  static Schedule selectSchedule(List<Schedule> schedules, @Nullable String group, LocalDate date) {
    return schedules.stream()
        .filter(schedule -> schedule.group() == null || isSameGroup(schedule.group(), group))
        .filter(schedule -> !schedule.since().isAfter(date))
        .max(
            Comparator.comparing((Schedule schedule) -> schedule.group() != null)
                .thenComparing(Schedule::since))
        .orElse(Schedule.EVERY_DAY);
  }

  /** Sets a group's schedule from {@link Schedule#since} on. Earlier days keep theirs. */
  public Schedule setSchedule(Schedule schedule) {
    return gallery.write(() -> {
      var stored =
          new Schedule(
              resolveGroup(schedule.group()),
              schedule.since(),
              schedule.days(),
              schedule.start(),
              schedule.graceMinutes());
      removeSchedules(stored.group(), stored.since());
      gallery.schedules().put(stored);
      return stored;
    });
  }

  public void removeSchedule(Schedule schedule) {
    gallery.schedules().remove(schedule);
  }

  /** Removes a group's schedules that start on or after {@code since}, and returns their count. */
  public int removeSchedules(@Nullable String group, LocalDate since) {
    return removeAll(
        this::findSchedules,
        schedule -> isSameGroup(schedule.group(), group) && !schedule.since().isBefore(since),
        gallery.schedules()::remove);
  }

  public List<Holiday> findHolidays() {
    return gallery.schedules().findHolidays();
  }

  public Holiday addHoliday(Holiday holiday) {
    var stored = new Holiday(resolveGroup(holiday.group()), holiday.dates(), holiday.name());
    gallery.schedules().put(stored);
    return stored;
  }

  /** Makes {@code dates} no holiday of this group. A longer holiday keeps its other days. */
  public int removeHolidays(@Nullable String group, DateRange dates) {
    return removeAll(
        this::findHolidays,
        holiday -> isSameGroup(holiday.group(), group) && holiday.dates().overlaps(dates),
        holiday -> {
          gallery.schedules().remove(holiday);
          holiday
              .dates()
              .subtract(dates)
              .forEach(rest ->
                  gallery.schedules().put(new Holiday(holiday.group(), rest, holiday.name())));
        });
  }

  public List<Excuse> findExcuses() {
    return gallery.schedules().findExcuses();
  }

  /** Excuses a member, given by name or member id. It replaces earlier excuses for those days. */
  public Excuse excuse(String member, DateRange dates, @Nullable String reason) {
    return gallery.write(() -> {
      var excuse = new Excuse(gallery.people().getByName(member).id(), dates, reason);
      removeExcuses(member, dates);
      gallery.schedules().put(excuse);
      return excuse;
    });
  }

  /** Withdraws a member's excuses for {@code dates}. A longer excuse keeps its other days. */
  public int removeExcuses(String member, DateRange dates) {
    return removeAll(
        () -> gallery.schedules().findExcuses(gallery.people().getByName(member)),
        excuse -> excuse.dates().overlaps(dates),
        excuse -> {
          gallery.schedules().remove(excuse);
          excuse
              .dates()
              .subtract(dates)
              .forEach(rest ->
                  gallery.schedules().put(new Excuse(excuse.person(), rest, excuse.reason())));
        });
  }

  private <T> int removeAll(
      Supplier<List<T>> candidates, Predicate<T> filter, Consumer<T> remover) {
    return gallery.write(() -> {
      List<T> matches = candidates.get().stream().filter(filter).toList();
      matches.forEach(remover);
      return matches.size();
    });
  }

  private @Nullable String resolveGroup(@Nullable String group) {
    return group == null ? null : RosterService.resolveGroup(gallery, group);
  }

  private static boolean isSameGroup(@Nullable String first, @Nullable String second) {
    return first == null ? second == null : first.equalsIgnoreCase(second);
  }
}
