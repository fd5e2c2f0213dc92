package app.mien.gallery;

import app.mien.error.MienException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * When a group is expected.
 *
 * @param group null for everyone whose group has no schedule of its own
 * @param since the first day to which it applies; {@link LocalDate#EPOCH} for all days
 * @param start null if nobody is ever late
 * @param graceMinutes for how long after {@code start} an arrival is not yet late
 */
public record Schedule(
    @Nullable String group,
    LocalDate since,
    Set<DayOfWeek> days,
    @Nullable LocalTime start,
    int graceMinutes) {
  private static final int MAX_GRACE_MINUTES = 720;

  /** What applies when there is no schedule. */
  public static final Schedule EVERY_DAY =
      new Schedule(null, LocalDate.EPOCH, EnumSet.allOf(DayOfWeek.class), null, 0);

  public Schedule {
    group = MemberDetails.normaliseField(group, "group");
    days = Collections.unmodifiableSet(new TreeSet<>(days));
    if (days.isEmpty()) {
      throw new MienException("A schedule needs at least one day of the week.");
    }
    if (graceMinutes < 0 || graceMinutes > MAX_GRACE_MINUTES) {
      throw new MienException(
          "The grace period must be 0 to %d minutes, not %d."
              .formatted(MAX_GRACE_MINUTES, graceMinutes));
    }
  }
}
