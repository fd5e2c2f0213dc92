package app.mien.attendance;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/** The sums of some {@link AttendanceRow}s: one member's days, or one day's members. */
public final class AttendanceTotals {
  private final Map<AttendanceStatus, Integer> counts = new EnumMap<>(AttendanceStatus.class);
  private long minutes;
  private int editedCount;

  public void add(AttendanceRow row) {
    counts.merge(row.status(), 1, Integer::sum);
    minutes += row.minutes();
    editedCount += row.edited() ? 1 : 0;
  }

  public int getCount(AttendanceStatus status) {
    return counts.getOrDefault(status, 0);
  }

  public long getMinutes() {
    return minutes;
  }

  public int getEditedCount() {
    return editedCount;
  }

  /** Such as "142 of 150 here, 3 late, 6 absent, 2 excused". */
  public String formatHeadcount() {
    var text =
        new StringBuilder(
            String.format(
                Locale.ROOT,
                "%,d of %,d here",
                getCount(AttendanceStatus.PRESENT) + getCount(AttendanceStatus.LATE),
                counts.values().stream().mapToInt(Integer::intValue).sum()));
    counts.forEach((status, count) -> {
      if (status != AttendanceStatus.PRESENT) {
        text.append(String.format(Locale.ROOT, ", %,d %s", count, status));
      }
    });
    return text.toString();
  }
}
