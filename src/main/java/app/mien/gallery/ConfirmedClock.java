package app.mien.gallery;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The time by which expired rows may be deleted. It follows the system clock in small steps. A
 * forward jump counts only once a later reading confirms it, so a run with a wrong clock deletes
 * nothing. It reads no row's time, because those may come from a wrong clock too.
 */
final class ConfirmedClock {
  private static final String CONFIRMED_KEY = "clock.confirmed";
  private static final String PENDING_KEY = "clock.pending";
  private static final Duration WRITE_INTERVAL = Duration.ofMinutes(30);
  private static final Duration MAX_STEP = Duration.ofHours(1);

  /** Commands that follow each other share one wrong clock, so they confirm nothing. */
  private static final Duration LATER_RUN_DELAY = Duration.ofHours(12);

  /** A kiosk that is never restarted must confirm its own reading. */
  private static final Duration SAME_RUN_DELAY = Duration.ofDays(7);

  private final SettingsRepository settings;
  private volatile @Nullable Instant ownPending;

  ConfirmedClock(SettingsRepository settings) {
    this.settings = settings;
  }

  /** Discards stored readings that are later than {@code now}: one of the clocks was wrong. */
  void discardReadingsAfter(Instant now) {
    for (String key : List.of(CONFIRMED_KEY, PENDING_KEY)) {
      if (read(key).filter(now::isBefore).isPresent()) {
        settings.put(key, null);
      }
    }
  }

  /** Records the reading {@code now}, and returns the latest time that is confirmed. */
  Instant advance(Instant now) {
    Instant confirmed = read(CONFIRMED_KEY).orElse(Instant.EPOCH);
    if (now.isBefore(confirmed.plus(MAX_STEP))) {
      return now.isBefore(confirmed.plus(WRITE_INTERVAL)) ? confirmed : confirm(now, null);
    }
    Optional<Instant> pending = read(PENDING_KEY);
    if (pending.isEmpty()) {
      setPending(now);
      return confirmed;
    }
    Duration age = Duration.between(pending.get(), now);
    if (!pending.get().equals(ownPending)) {
      return age.compareTo(LATER_RUN_DELAY) < 0 ? confirmed : confirm(pending.get(), now);
    }
    if (age.compareTo(SAME_RUN_DELAY) < 0) {
      return confirmed;
    }
    // A greater age is a second jump within this run.
    return age.compareTo(SAME_RUN_DELAY.plus(MAX_STEP)) < 0
        ? confirm(now, null)
        : confirm(pending.get(), now);
  }

  private Instant confirm(Instant time, @Nullable Instant nextPending) {
    settings.put(CONFIRMED_KEY, time);
    setPending(nextPending);
    return time;
  }

  private void setPending(@Nullable Instant time) {
    settings.put(PENDING_KEY, time);
    ownPending = time;
  }

  private Optional<Instant> read(String key) {
    return Optional.ofNullable(settings.getAll().get(key)).map(Instant::parse);
  }
}
