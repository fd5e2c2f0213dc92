package app.mien.attendance;

import java.util.Locale;

/** A member's attendance on one day. */
public enum AttendanceStatus {
  PRESENT,
  LATE,
  ABSENT,
  EXCUSED,
  /** Seen only as a face that may have been a still photo. */
  UNVERIFIED,
  /** Not seen, because no camera was logging, or one was down when the group was due. */
  UNMONITORED;

  public boolean isHere() {
    return this == PRESENT || this == LATE;
  }

  /** The value in JSON and CSV. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
