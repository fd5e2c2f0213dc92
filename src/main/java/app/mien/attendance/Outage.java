package app.mien.attendance;

import java.time.Duration;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;

/**
 * A part of one day in which a camera that had been logging on that day was not.
 *
 * @param resumed false if it has not logged again on that day, as after closing time
 */
public record Outage(String source, ZonedDateTime started, ZonedDateTime ended, boolean resumed) {
  /** The length of the whole minutes that it touches, so that a short outage is never 0. */
  public long getMinutes() {
    return Duration.between(started.truncatedTo(ChronoUnit.MINUTES), ended)
        .plusMillis(59_999)
        .toMinutes();
  }

  /** The start, rounded down to a minute. */
  public LocalTime getStartTime() {
    return started.toLocalTime().truncatedTo(ChronoUnit.MINUTES);
  }

  /** The end, rounded up to a minute. */
  public LocalTime getEndTime() {
    return started.truncatedTo(ChronoUnit.MINUTES).plusMinutes(getMinutes()).toLocalTime();
  }
}
