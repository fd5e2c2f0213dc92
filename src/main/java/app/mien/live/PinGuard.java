package app.mien.live;

import app.mien.error.MienException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** Checks the kiosk's PIN, and refuses every attempt for a while after several wrong ones. */
public final class PinGuard {
  private static final int MAX_FAILURE_COUNT = 5;
  private static final Duration LOCKOUT = Duration.ofMinutes(1);

  private final DeskSettings settings;
  private final InstantSource clock;
  private int failureCount;
  private Instant lockedUntil = Instant.MIN;

  PinGuard(DeskSettings settings, InstantSource clock) {
    this.settings = settings;
    this.clock = clock;
  }

  /** Throws a {@code MienException} unless {@code pin} is right, or no PIN is set. */
  public synchronized void requirePin(String pin) {
    if (clock.instant().isBefore(lockedUntil)) {
      throw new MienException("Too many wrong PINs. Try again in a minute.");
    }
    if (!settings.acceptsPin(pin)) {
      if (++failureCount >= MAX_FAILURE_COUNT) {
        lockedUntil = clock.instant().plus(LOCKOUT);
      }
      throw new MienException("That PIN is wrong.");
    }
    failureCount = 0;
  }
}
