package app.mien.cli;

import app.mien.Mien;
import app.mien.attendance.DateTimeParser;
import app.mien.attendance.Outage;
import app.mien.attendance.ScheduleService;
import app.mien.error.MienException;
import app.mien.gallery.DateRange;
import app.mien.gallery.Excuse;
import app.mien.gallery.Holiday;
import app.mien.gallery.Person;
import app.mien.gallery.Schedule;
import app.mien.report.AttendanceFormat;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code attendance} commands for schedules, holidays, excuses and outages. */
final class AttendanceSubcommands {
  private AttendanceSubcommands() {}

  private static DateRange parseDates(List<String> dates) {
    return DateTimeParser.parseDateRange(
        dates.getFirst(), dates.getLast(), DateRangeOptions.getToday());
  }

  private static void requireRemoved(int count, String noun) {
    if (count == 0) {
      throw new MienException("There is no such " + noun + ". Nothing was changed.");
    }
  }

  /** A command that changes or lists what groups are expected to attend. */
  abstract static class GroupCommand extends GalleryCommand {
    @Option(names = "--group", paramLabel = "GROUP", description = "The default is everyone.")
    @Nullable String group;

    @Option(names = "--remove", description = "Remove it.")
    boolean remove;

    final void printCalendar(ScheduleService schedules) {
      if (schedules.findSchedules().isEmpty()) {
        out().println("There is no schedule: every day counts, and nobody is late.");
      }
      schedules
          .findSchedules()
          .forEach(schedule -> out().println(AttendanceFormat.toText(schedule)));
      schedules.findHolidays().forEach(holiday -> out().println(AttendanceFormat.toText(holiday)));
    }
  }

  @Command(
      name = "schedule",
      description = "Set a group's days and start time, or list the schedules and holidays.")
  static final class ScheduleCommand extends GroupCommand {
    @Option(
        names = "--days",
        paramLabel = "DAYS",
        description = "Such as mon-fri, tue,thu or daily.")
    @Nullable String days;

    @Option(
        names = "--start",
        paramLabel = "TIME",
        description = "Such as 9:00; or none, so that nobody is late.")
    @Nullable String start;

    @Option(
        names = "--grace",
        paramLabel = "MINUTES",
        description = "For how long after the start an arrival is in time.")
    @Nullable Integer graceMinutes;

    @Option(
        names = "--from",
        paramLabel = "DATE",
        description = "Earlier days keep their schedule. By default it applies to past days too.")
    @Nullable String from;

    @Override
    void run(Mien mien) {
      ScheduleService schedules = mien.attendance().schedules();
      LocalDate since =
          from == null
              ? LocalDate.EPOCH
              : DateTimeParser.parseDate(from, DateRangeOptions.getToday());
      if (remove) {
        requireRemoved(schedules.removeSchedules(group, since), "schedule");
      } else if (days != null || start != null || graceMinutes != null) {
        Schedule current =
            schedules.getSchedule(group, from == null ? DateRangeOptions.getToday() : since);
        schedules.setSchedule(
            new Schedule(
                group,
                since,
                days == null ? current.days() : DateTimeParser.parseDaysOfWeek(days),
                start == null ? current.start() : parseStart(start),
                graceMinutes == null ? current.graceMinutes() : graceMinutes));
      }
      printCalendar(schedules);
    }

    private static @Nullable LocalTime parseStart(String input) {
      return input.equalsIgnoreCase("none") ? null : DateTimeParser.parseTime(input);
    }
  }

  @Command(name = "holiday", description = "Add days on which a group is not expected.")
  static final class HolidayCommand extends GroupCommand {
    @Parameters(
        arity = "1..2",
        paramLabel = "DATE",
        description = "The day, or the first and the last.")
    List<String> dates;

    @Option(names = "--name", paramLabel = "TEXT", description = "Such as \"Half term\".")
    @Nullable String name;

    @Override
    void run(Mien mien) {
      ScheduleService schedules = mien.attendance().schedules();
      if (remove) {
        requireRemoved(schedules.removeHolidays(group, parseDates(dates)), "holiday");
      } else {
        schedules.addHoliday(new Holiday(group, parseDates(dates), name));
      }
      printCalendar(schedules);
    }
  }

  @Command(name = "excuse", description = "Excuse a member's absence, or list the excuses.")
  static final class ExcuseCommand extends GalleryCommand {
    @Parameters(
        index = "0",
        arity = "0..1",
        paramLabel = "NAME",
        description = "A name or member id.")
    @Nullable String name;

    @Parameters(
        index = "1",
        arity = "0..1",
        paramLabel = "FIRST",
        description = "The default is today.")
    String first = "today";

    @Parameters(
        index = "2",
        arity = "0..1",
        paramLabel = "LAST",
        description = "The last of several days.")
    @Nullable String last;

    @Option(
        names = "--reason",
        paramLabel = "TEXT",
        description = "Shown in the window and the workbook.")
    @Nullable String reason;

    @Option(names = "--remove", description = "Withdraw the excuse for those days.")
    boolean remove;

    @Override
    void prepare() {
      if (name == null && (remove || reason != null)) {
        throw createUsageError("Give the member's name or id.");
      }
    }

    @Override
    void run(Mien mien) {
      ScheduleService schedules = mien.attendance().schedules();
      DateRange dates = DateTimeParser.parseDateRange(first, last, DateRangeOptions.getToday());
      if (name == null) {
        Map<Long, Person> people =
            mien.people().stream().collect(Collectors.toMap(Person::id, person -> person));
        schedules
            .findExcuses()
            .forEach(excuse -> print(Objects.requireNonNull(people.get(excuse.person())), excuse));
      } else if (remove) {
        requireRemoved(schedules.removeExcuses(name, dates), "excuse");
        out().println(mien.faces().getPerson(name).name() + ": not excused " + dates);
      } else {
        print(mien.faces().getPerson(name), schedules.excuse(name, dates, reason));
      }
    }

    private void print(Person person, Excuse excuse) {
      out()
          .println(
              person.name()
                  + ": excused "
                  + excuse.dates()
                  + (excuse.reason() == null ? "" : " (" + excuse.reason() + ")"));
    }
  }

  @Command(name = "outages", description = "List when cameras were not logging: by default, today.")
  static final class OutagesCommand extends GalleryCommand {
    @Mixin DateRangeOptions dates;

    @Option(names = "--json", description = "Print one JSON object an outage.")
    boolean json;

    @Override
    void prepare() {
      dates.validate();
    }

    @Override
    void run(Mien mien) {
      List<Outage> outages = mien.attendance().getSheet(dates.toQuery()).findOutages();
      if (outages.isEmpty()) {
        err().println("No outages are logged in that period.");
      }
      for (Outage outage : outages) {
        out()
            .println(
                json
                    ? AttendanceFormat.toJson(
                        AttendanceFormat.OUTAGE_COLUMNS, AttendanceFormat.toCells(outage))
                    : outage.started().toLocalDate() + "  " + AttendanceFormat.toText(outage));
      }
    }
  }
}
