package app.mien.attendance;

import app.mien.error.MienException;
import app.mien.gallery.DateRange;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * Selects the rows of an {@link AttendanceSheet}.
 *
 * @param group in any letter case; null for all groups
 * @param member a name or member id; null for all members
 * @param zone the time zone of the days and schedules
 */
public record AttendanceQuery(
    DateRange dates, @Nullable String group, @Nullable String member, ZoneId zone) {
  private static final int MAX_DAYS = 7500;

  public AttendanceQuery {
    if (ChronoUnit.DAYS.between(dates.first(), dates.last()) >= MAX_DAYS) {
      throw new MienException(
          "The period " + dates + " is over the limit of " + MAX_DAYS + " days.");
    }
  }

  /** Everyone from {@code first} to {@code last}, both included, in this computer's time zone. */
  public static AttendanceQuery between(LocalDate first, LocalDate last) {
    return new AttendanceQuery(new DateRange(first, last), null, null, ZoneId.systemDefault());
  }

  public AttendanceQuery withGroup(@Nullable String name) {
    return new AttendanceQuery(dates, name, member, zone);
  }

  public AttendanceQuery withMember(@Nullable String nameOrMemberId) {
    return new AttendanceQuery(dates, group, nameOrMemberId, zone);
  }
}
