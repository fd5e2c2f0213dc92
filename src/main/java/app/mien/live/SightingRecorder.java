package app.mien.live;

import app.mien.error.DeduplicatingErrorReporter;
import app.mien.gallery.Gallery;
import app.mien.gallery.Person;
import app.mien.gallery.Sighting;
import app.mien.gallery.SightingRepository;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes one source's visits and monitoring intervals to the attendance log, on a thread of its
 * own. Each is stored as it begins and then extended, so a killed process loses only seconds. No
 * method but {@link #close} waits for the disk.
 */
final class SightingRecorder implements AutoCloseable {
  /** A shorter absence does not end a visit. */
  private static final Duration MAX_VISIT_GAP = Duration.ofSeconds(30);

  /** A longer gap between frames is an outage, such as when the computer was suspended. */
  private static final Duration MAX_FRAME_GAP = Duration.ofSeconds(10);

  private static final long WRITE_INTERVAL_SECONDS = 5;
  private static final long NOT_STORED = -1;

  /** A visit, or a monitoring interval if it has no person. The recorder's lock guards it. */
  private static final class Interval {
    final @Nullable Person person;
    final Instant start;
    Instant end;
    boolean verified;
    boolean storedAsVerified;
    byte[] snapshot = {};
    long rowId = NOT_STORED;

    Interval(@Nullable Person person, Instant start) {
      this.person = person;
      this.start = start;
      end = start;
    }

    boolean continuesAt(Instant time, Duration maxGap) {
      return !time.isBefore(start) && time.isBefore(end.plus(maxGap));
    }
  }

  private final Gallery gallery;
  private final String sourceLabel;
  private final InstantSource clock;
  private final DeduplicatingErrorReporter errorReporter;
  private final ScheduledExecutorService writer =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("sightings").daemon().factory());

  /** By person id, so that a rename does not interrupt a visit. */
  private final Map<Long, Interval> latestVisits = new HashMap<>();

  private final Set<Interval> unwritten = new LinkedHashSet<>();
  private @Nullable Interval monitoring;
  private boolean hasRecorded;
  private boolean connected = true;

  /** {@code errorListener} is notified, once for each cause, when the log cannot be written. */
  SightingRecorder(
      Gallery gallery, String sourceLabel, InstantSource clock, Consumer<String> errorListener) {
    this.gallery = gallery;
    this.sourceLabel = sourceLabel;
    this.clock = clock;
    errorReporter = new DeduplicatingErrorReporter(errorListener);
    var _ =
        writer.scheduleWithFixedDelay(
            this::flush, WRITE_INTERVAL_SECONDS, WRITE_INTERVAL_SECONDS, TimeUnit.SECONDS);
  }

  /** The source delivered a frame at this time. */
  synchronized void recordFrame(Instant time) {
    if (!connected) {
      // A buffered frame of the connection that was lost.
      return;
    }
    if (monitoring == null || !monitoring.continuesAt(time, MAX_FRAME_GAP)) {
      monitoring = new Interval(null, time);
      scheduleFlush();
    }
    extend(monitoring, time);
  }

  synchronized void setConnected(boolean connected) {
    this.connected = connected;
    if (!connected) {
      recordOutage();
    }
  }

  /** Ends the monitoring interval at its last frame. */
  synchronized void recordOutage() {
    monitoring = null;
  }

  /** {@code snapshot} is called only if this begins a visit. It gives a JPEG, or no bytes. */
  synchronized void recordPresence(
      Person person, Instant time, boolean verified, Supplier<byte[]> snapshot) {
    Interval visit = latestVisits.get(person.id());
    if (visit == null || !visit.continuesAt(time, MAX_VISIT_GAP)) {
      visit = new Interval(person, time);
      visit.snapshot = snapshot.get();
      latestVisits.put(person.id(), visit);
      scheduleFlush();
    } else if (verified && !visit.verified) {
      scheduleFlush();
    }
    visit.verified |= verified;
    extend(visit, time);
  }

  private void extend(Interval interval, Instant time) {
    interval.end = time.isAfter(interval.end) ? time : interval.end;
    unwritten.add(interval);
    hasRecorded = true;
  }

  synchronized Optional<Instant> findRecordedArrival(Person person) {
    return Optional.ofNullable(latestVisits.get(person.id()))
        .filter(visit -> visit.storedAsVerified)
        .map(visit -> visit.start);
  }

  private synchronized void scheduleFlush() {
    if (!writer.isShutdown()) {
      writer.execute(this::flush);
    }
  }

  /** What cannot be written now stays for the next call. */
  private void flush() {
    List<Interval> intervals;
    synchronized (this) {
      if (!hasRecorded) {
        return;
      }
      intervals = List.copyOf(unwritten);
    }
    errorReporter.run(() -> {
      intervals.forEach(this::write);
      gallery.sightings().purge(clock.instant());
    });
  }

  private void write(Interval interval) {
    Instant end;
    boolean verified;
    synchronized (this) {
      end = interval.end;
      verified = interval.verified;
    }
    Person person = interval.person;
    long rowId =
        gallery.write(() ->
            person == null
                ? storeMonitoring(interval, end)
                : storeVisit(person, interval, end, verified));
    synchronized (this) {
      interval.rowId = rowId;
      interval.snapshot = new byte[0];
      interval.storedAsVerified = verified && rowId != NOT_STORED;
      if (interval.end.equals(end) && interval.verified == verified) {
        unwritten.remove(interval);
      }
    }
  }

  private long storeMonitoring(Interval interval, Instant end) {
    long rowId =
        interval.rowId == NOT_STORED
            ? gallery.monitoring().start(sourceLabel, interval.start)
            : interval.rowId;
    gallery.monitoring().extend(rowId, end);
    return rowId;
  }

  private long storeVisit(Person person, Interval visit, Instant end, boolean verified) {
    SightingRepository sightings = gallery.sightings();
    if (visit.rowId != NOT_STORED && sightings.extend(visit.rowId, end)) {
      if (verified && !visit.storedAsVerified) {
        sightings.setVerified(visit.rowId, true);
      }
      return visit.rowId;
    }
    // The time that the user has deleted from the log is not written again.
    Instant start = visit.rowId == NOT_STORED ? visit.start : end;
    Optional<Long> added = sightings.add(person, start, end, sourceLabel).map(Sighting::id);
    added.ifPresent(rowId -> {
      sightings.setVerified(rowId, verified);
      if (visit.snapshot.length > 0) {
        sightings.putSnapshot(rowId, visit.snapshot);
      }
    });
    return added.orElse(NOT_STORED);
  }

  /** Writes what is left, and waits for that. Close the gallery afterwards. */
  @Override
  public void close() {
    synchronized (this) {
      scheduleFlush();
      writer.shutdown();
    }
    writer.close();
  }
}
