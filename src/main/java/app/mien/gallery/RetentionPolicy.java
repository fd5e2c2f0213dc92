package app.mien.gallery;

import app.mien.error.MienException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalInt;

/** How long sightings are kept, with their snapshots, monitoring intervals and excuses. */
public final class RetentionPolicy {
  public static final int DEFAULT_DAYS = 365;
  public static final int MAX_DAYS = 36_500;

  private static final String KEY = "sightings.retention-days";
  private static final String FOREVER = "forever";

  /**
   * Each table's expired rows, for a cutoff in milliseconds. A day ends by noon UTC on the next.
   */
  private static final List<String> EXPIRED_ROWS =
      List.of(
          "sighting WHERE departed < ?",
          "retraction WHERE departed < ?",
          "monitoring WHERE ended < ?",
          "excuse WHERE 1000 * unixepoch(last_day, '+36 hours') < ?");

  private final Database database;
  private final SettingsRepository settings;
  private final ConfirmedClock clock;

  RetentionPolicy(Database database, SettingsRepository settings) {
    this.database = database;
    this.settings = settings;
    clock = new ConfirmedClock(settings);
  }

  /** For how many days after its end a sighting is kept; empty if for ever. */
  public OptionalInt getDays() {
    String days = settings.getAll().getOrDefault(KEY, String.valueOf(DEFAULT_DAYS));
    return days.equals(FOREVER) ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(days));
  }

  /** Whether the user has set a period. */
  public boolean isConfigured() {
    return settings.getAll().containsKey(KEY);
  }

  /** Sets the period, and deletes nothing. */
  public void setDays(OptionalInt days) {
    if (days.orElse(1) < 1 || days.orElse(1) > MAX_DAYS) {
      throw new MienException("Sightings can be kept from 1 to " + MAX_DAYS + " days, or forever.");
    }
    settings.put(KEY, days.isPresent() ? String.valueOf(days.getAsInt()) : FOREVER);
  }

  /** Rows that ended before this time are expired at {@code now}. */
  public Instant getCutoff(Instant now) {
    return computeCutoff(getDays(), now);
  }

  private static Instant computeCutoff(OptionalInt days, Instant now) {
    return days.isPresent() ? now.minus(Duration.ofDays(days.getAsInt())) : Instant.EPOCH;
  }

  /** How many sightings a period of {@code days} would delete. */
  public int countExpired(OptionalInt days, Instant now) {
    return (int)
        database.queryLong(
            "SELECT count(*) FROM sighting WHERE departed < ?",
            computeCutoff(days, now).toEpochMilli());
  }

  /** Deletes what has expired by the {@link ConfirmedClock}, and returns the sighting count. */
  int purge(Instant now) {
    clock.discardReadingsAfter(now);
    return hasExpiredRows(now) ? deleteExpired(clock.advance(now)) : 0;
  }

  /** Deletes what has expired at {@code now}, which is trusted, and returns the sighting count. */
  public int deleteExpired(Instant now) {
    if (!hasExpiredRows(now)) {
      return 0;
    }
    return database.write(() -> {
      int count = countExpired(getDays(), now);
      long cutoff = getCutoff(now).toEpochMilli();
      EXPIRED_ROWS.forEach(rows -> database.update("DELETE FROM " + rows, cutoff));
      // Days whose sightings are gone must not count as monitored if the period is extended later.
      database.update("UPDATE monitoring SET started = ?1 WHERE started < ?1", cutoff);
      return count;
    });
  }

  private boolean hasExpiredRows(Instant now) {
    long cutoff = getCutoff(now).toEpochMilli();
    return EXPIRED_ROWS.stream()
        .anyMatch(
            rows -> database.queryLong("SELECT EXISTS (SELECT 1 FROM " + rows + ")", cutoff) > 0);
  }
}
