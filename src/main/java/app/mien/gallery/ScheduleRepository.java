package app.mien.gallery;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.Collectors;

/** Schedules, holidays and excuses. Dates are stored as ISO 8601 text, and no group as "". */
public final class ScheduleRepository {
  static final List<String> MIGRATION =
      List.of(
          """
          CREATE TABLE schedule (
            member_group TEXT NOT NULL COLLATE NOCASE,
            since TEXT NOT NULL,
            days TEXT NOT NULL,
            start TEXT,
            grace_minutes INTEGER NOT NULL,
            PRIMARY KEY (member_group, since)) STRICT
          """,
          """
          CREATE TABLE holiday (
            member_group TEXT NOT NULL COLLATE NOCASE,
            first_day TEXT NOT NULL,
            last_day TEXT NOT NULL,
            name TEXT,
            PRIMARY KEY (member_group, first_day, last_day)) STRICT
          """,
          """
          CREATE TABLE excuse (
            person INTEGER NOT NULL REFERENCES person ON DELETE CASCADE,
            first_day TEXT NOT NULL,
            last_day TEXT NOT NULL,
            reason TEXT,
            PRIMARY KEY (person, first_day, last_day)) STRICT
          """);

  private final Database database;

  ScheduleRepository(Database database) {
    this.database = database;
  }

  /** Every schedule, by group and then by the day from which it applies. */
  public List<Schedule> findSchedules() {
    return database.query(
        "SELECT * FROM schedule ORDER BY member_group, since",
        row ->
            new Schedule(
                row.getString("member_group"),
                LocalDate.parse(row.getString("since")),
                row.getString("days")
                    .chars()
                    .mapToObj(digit -> DayOfWeek.of(digit - '0'))
                    .collect(Collectors.toSet()),
                row.getString("start") == null ? null : LocalTime.parse(row.getString("start")),
                row.getInt("grace_minutes")));
  }

  public void put(Schedule schedule) {
    database.update(
        "REPLACE INTO schedule VALUES (ifnull(?, ''), ?, ?, ?, ?)",
        schedule.group(),
        schedule.since().toString(),
        schedule.days().stream().map(day -> "" + day.getValue()).collect(Collectors.joining()),
        schedule.start() == null ? null : schedule.start().toString(),
        schedule.graceMinutes());
  }

  public void remove(Schedule schedule) {
    database.update(
        "DELETE FROM schedule WHERE member_group = ifnull(?, '') AND since = ?",
        schedule.group(),
        schedule.since().toString());
  }

  public List<Holiday> findHolidays() {
    return database.query(
        "SELECT * FROM holiday ORDER BY first_day, member_group",
        row -> new Holiday(row.getString("member_group"), readDates(row), row.getString("name")));
  }

  public void put(Holiday holiday) {
    database.update(
        "REPLACE INTO holiday VALUES (ifnull(?, ''), ?, ?, ?)",
        holiday.group(),
        holiday.dates().first().toString(),
        holiday.dates().last().toString(),
        holiday.name());
  }

  public void remove(Holiday holiday) {
    database.update(
        "DELETE FROM holiday WHERE member_group = ifnull(?, '') AND first_day = ? AND last_day = ?",
        holiday.group(),
        holiday.dates().first().toString(),
        holiday.dates().last().toString());
  }

  public List<Excuse> findExcuses() {
    return selectExcuses("");
  }

  public List<Excuse> findExcuses(Person person) {
    return selectExcuses("WHERE person = ?", person.id());
  }

  private List<Excuse> selectExcuses(String clause, Object... values) {
    return database.query(
        "SELECT * FROM excuse " + clause + " ORDER BY first_day, person",
        row -> new Excuse(row.getLong("person"), readDates(row), row.getString("reason")),
        values);
  }

  public void put(Excuse excuse) {
    database.update(
        "REPLACE INTO excuse VALUES (?, ?, ?, ?)",
        excuse.person(),
        excuse.dates().first().toString(),
        excuse.dates().last().toString(),
        excuse.reason());
  }

  public void remove(Excuse excuse) {
    database.update(
        "DELETE FROM excuse WHERE person = ? AND first_day = ? AND last_day = ?",
        excuse.person(),
        excuse.dates().first().toString(),
        excuse.dates().last().toString());
  }

  private static DateRange readDates(ResultSet row) throws SQLException {
    return new DateRange(
        LocalDate.parse(row.getString("first_day")), LocalDate.parse(row.getString("last_day")));
  }
}
