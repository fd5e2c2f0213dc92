package app.mien.attendance;

import app.mien.error.MienException;
import app.mien.gallery.DailyAttendance;
import app.mien.gallery.Gallery;
import app.mien.gallery.Person;
import app.mien.gallery.RetentionPolicy;
import app.mien.gallery.Sighting;
import app.mien.gallery.SightingRepository;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The log of visits, and the attendance that follows from it. A {@code member} parameter takes a
 * name or a member id. Visits past the retention period are never returned, even before they are
 * deleted.
 */
public final class AttendanceService {
  public static final int DEFAULT_RETENTION_DAYS = RetentionPolicy.DEFAULT_DAYS;

  /** Today's departure may be entered in advance. A later time is a typing error. */
  private static final Duration MAX_FUTURE_OFFSET = Duration.ofDays(1);

  private static final Duration MAX_MANUAL_DURATION = Duration.ofDays(31);

  private final Gallery gallery;
  private final SightingRepository sightings;
  private final InstantSource clock;

  public AttendanceService(Gallery gallery) {
    this(gallery, InstantSource.system());
  }

  AttendanceService(Gallery gallery, InstantSource clock) {
    this.gallery = gallery;
    this.clock = clock;
    sightings = gallery.sightings();
  }

  public AttendanceSheet getSheet(AttendanceQuery query) {
    return gallery.read(() -> new AttendanceSheet(gallery, query, clock.instant()));
  }

  public ScheduleService schedules() {
    return new ScheduleService(gallery);
  }

  /** The visits on these days, in order of arrival. A null parameter does not filter. */
  public List<Sighting> findVisits(
      @Nullable LocalDate first, @Nullable LocalDate last, @Nullable String member, ZoneId zone) {
    Instant start = first == null ? Instant.EPOCH : first.atStartOfDay(zone).toInstant();
    Instant end =
        last == null
            ? Instant.ofEpochMilli(Long.MAX_VALUE)
            : last.plusDays(1).atStartOfDay(zone).toInstant();
    return findVisits(start, end, member);
  }

  /** The visits that overlap {@code start} to {@code end}, in order of arrival. */
  public List<Sighting> findVisits(Instant start, Instant end, @Nullable String member) {
    Instant cutoff = sightings.retention().getCutoff(clock.instant());
    return sightings
        .findBetween(start, end, member == null ? null : gallery.people().getByName(member))
        .stream()
        .filter(visit -> !visit.departed().isBefore(cutoff))
        .toList();
  }

  /** As {@link #findVisits}, aggregated to one row for each person on each day they were seen. */
  public List<DailyAttendance> summariseVisits(
      @Nullable LocalDate first, @Nullable LocalDate last, @Nullable String member, ZoneId zone) {
    return DailyAttendance.of(findVisits(first, last, member, zone), zone).stream()
        .filter(row -> first == null || !row.getDay().isBefore(first))
        .filter(row -> last == null || !row.getDay().isAfter(last))
        .toList();
  }

  /** The visit with this id, which must exist. */
  public Sighting getVisit(long id) {
    return sightings.getById(id);
  }

  /** Adds a visit that a user entered, unless its times are in the future or past retention. */
  public Sighting addVisit(String member, Instant arrived, Instant departed) {
    return gallery.write(() -> {
      validateTimes(arrived, departed);
      return sightings
          .add(
              gallery.people().getByName(member),
              arrived,
              departed,
              SightingRepository.MANUAL_SOURCE)
          .orElseThrow();
    });
  }

  /** Changes a visit's member and times, with the checks of {@link #addVisit}. */
  public Sighting correctVisit(long id, String member, Instant arrived, Instant departed) {
    return gallery.write(() -> {
      validateTimes(arrived, departed);
      sightings.correct(id, gallery.people().getByName(member), arrived, departed);
      return getVisit(id);
    });
  }

  /** Gives a visit to another member. Its times stay. */
  public Sighting reassignVisit(long id, String member) {
    return gallery.write(() -> {
      Sighting visit = getVisit(id);
      sightings.correct(id, gallery.people().getByName(member), visit.arrived(), visit.departed());
      return getVisit(id);
    });
  }

  /** Makes an unverified visit count, and marks it as edited. A verified visit is unchanged. */
  public Sighting confirmVisit(long id) {
    return gallery.write(() -> {
      if (!getVisit(id).verified()) {
        sightings.confirm(id);
      }
      return getVisit(id);
    });
  }

  public Sighting removeVisit(long id) {
    return sightings.remove(id);
  }

  private void validateTimes(Instant arrived, Instant departed) {
    Instant now = clock.instant();
    if (departed.isBefore(arrived)) {
      throw new MienException(
          "A visit cannot end before it begins. If it ended on a later day, give that date too.");
    }
    if (departed.isAfter(now.plus(MAX_FUTURE_OFFSET))) {
      throw new MienException("That visit is in the future. Check its date.");
    }
    if (departed.isAfter(arrived.plus(MAX_MANUAL_DURATION))) {
      throw new MienException(
          "That visit lasts over " + MAX_MANUAL_DURATION.toDays() + " days. Check its dates.");
    }
    if (arrived.isBefore(Instant.EPOCH)) {
      throw new MienException("That visit is before 1970. Check its date.");
    }
    if (departed.isBefore(sightings.retention().getCutoff(now))) {
      throw new MienException(
          "Sightings are kept for %d days, and that visit is older. Check its date."
              .formatted(getRetentionDays().orElseThrow()));
    }
  }

  /** Whether the window logs arrivals. It is off in a new gallery. */
  public boolean isLogging() {
    return sightings.isLogging();
  }

  public void setLogging(boolean enabled) {
    sightings.setLogging(enabled);
  }

  /** Whether a snapshot of each enrolled person's arrival is stored. It is off in a new gallery. */
  public boolean isTakingSnapshots() {
    return sightings.isTakingSnapshots();
  }

  public void setTakingSnapshots(boolean enabled) {
    sightings.setTakingSnapshots(enabled);
  }

  /** A visit's snapshot as a JPEG file. */
  public Optional<byte[]> readSnapshot(long visitId) {
    return sightings.readSnapshot(visitId);
  }

  /** Deletes every snapshot, and returns their count. The visits stay. */
  public int deleteSnapshots() {
    return sightings.deleteAllSnapshots();
  }

  /** For how many days after its end a visit is kept; empty if for ever. */
  public OptionalInt getRetentionDays() {
    return sightings.retention().getDays();
  }

  /** How many visits {@link #setRetentionDays} would delete. */
  public int countExpired(OptionalInt days) {
    return sightings.retention().countExpired(days, clock.instant());
  }

  /** Sets the retention period, deletes what is past it, and returns the count of those visits. */
  public int setRetentionDays(OptionalInt days) {
    return gallery.write(() -> {
      sightings.retention().setDays(days);
      return sightings.retention().deleteExpired(clock.instant());
    });
  }

  /** Deletes expired rows, as far as the clock is confirmed. It runs when a gallery is opened. */
  public void applyRetention() {
    sightings.purge(clock.instant());
  }

  /** Erases a person's name from other rows. It runs in the transaction that deletes them. */
  public void eraseMentionsOf(Person person) {
    new MentionEraser(gallery, person).erase();
  }
}
