package app.mien.attendance;

import app.mien.gallery.Excuse;
import app.mien.gallery.Person;
import java.time.LocalDate;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/**
 * One member on one calendar day.
 *
 * @param firstSeen of the verified visits if there are any; null if the member was not seen
 * @param minutes from first to last sight; 0 unless the member was present or late
 * @param edited whether a user added, corrected, confirmed or deleted a visit of this day
 * @param excuse the excuse that covers this day, if any
 */
public record AttendanceRow(
    LocalDate date,
    Person person,
    AttendanceStatus status,
    @Nullable LocalTime firstSeen,
    @Nullable LocalTime lastSeen,
    long minutes,
    boolean edited,
    @Nullable Excuse excuse) {}
