package app.mien.attendance;

import app.mien.gallery.Gallery;
import app.mien.gallery.MonitoringRepository;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** When the cameras were logging on one day, and so whether "not seen" means "not there". */
final class DayCoverage {
  /** A recorder extends its interval every few seconds, so a shorter gap is no outage. */
  private static final Duration MIN_OUTAGE = Duration.ofSeconds(30);

  /** Members arrive in this period before their start time. */
  private static final Duration ARRIVAL_PERIOD = Duration.ofMinutes(30);

  /** A reconnection or restart that is shorter than this leaves the day's statuses as they are. */
  private static final Duration MIN_MISSED_ARRIVALS = Duration.ofMinutes(2);

  /** A desk may open this long after the start time, and still count absences. */
  private static final Duration MAX_OPENING_DELAY = Duration.ofMinutes(15);

  private final List<Outage> outages = new ArrayList<>();
  private final boolean monitored;

  /** When logging began on this day. It is null on the first day ever, which has no expectation. */
  private final @Nullable Instant opened;

  DayCoverage(Gallery gallery, ZonedDateTime dayStart, Instant dayEnd, Instant now) {
    Instant start = dayStart.toInstant();
    List<MonitoringRepository.Interval> intervals = gallery.monitoring().findBetween(start, dayEnd);
    var lastEnds = new LinkedHashMap<String, Instant>();
    for (MonitoringRepository.Interval interval : intervals) {
      Instant previousEnd = lastEnds.get(interval.source());
      if (previousEnd != null) {
        addOutage(
            interval.source(), previousEnd.atZone(dayStart.getZone()), interval.started(), true);
      }
      lastEnds.merge(interval.source(), interval.ended(), (a, b) -> a.isAfter(b) ? a : b);
    }
    Instant end = now.isBefore(dayEnd) ? now : dayEnd;
    lastEnds.forEach(
        (source, last) -> addOutage(source, last.atZone(dayStart.getZone()), end, false));
    outages.sort(Comparator.comparing(Outage::started));
    // A version 1 gallery has visits, but no intervals. A day that is partly purged proves nothing.
    monitored =
        !start.isBefore(gallery.sightings().retention().getCutoff(now))
            && (!intervals.isEmpty() || gallery.sightings().hasCameraSighting(start, dayEnd));
    opened =
        !intervals.isEmpty() && gallery.monitoring().hasIntervalBefore(start)
            ? intervals.getFirst().started()
            : null;
  }

  private void addOutage(String source, ZonedDateTime started, Instant ended, boolean resumed) {
    if (!ended.isBefore(started.toInstant().plus(MIN_OUTAGE))) {
      outages.add(new Outage(source, started, ended.atZone(started.getZone()), resumed));
    }
  }

  List<Outage> getOutages() {
    return List.copyOf(outages);
  }

  boolean isMonitored() {
    return monitored;
  }

  /**
   * Whether members who were due at {@code start}, and in time by {@code deadline}, went unseen.
   */
  boolean hasMissedArrivals(Instant start, Instant deadline) {
    if (opened != null && opened.isAfter(deadline.plus(MAX_OPENING_DELAY))) {
      return true;
    }
    for (Outage outage : outages) {
      Instant from =
          Collections.max(List.of(outage.started().toInstant(), start.minus(ARRIVAL_PERIOD)));
      Instant to = Collections.min(List.of(outage.ended().toInstant(), deadline));
      if (!to.isBefore(from.plus(MIN_MISSED_ARRIVALS))) {
        return true;
      }
    }
    return false;
  }
}
