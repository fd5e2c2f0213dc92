package app.mien.live;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.Mien;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PinGuardTest {
  private Instant now = Instant.EPOCH;

  @Test
  void fiveWrongPinsLockEvenTheRightOneOutForAMinute(@TempDir Path home) {
    try (Mien mien = Mien.open(home)) {
      mien.live().getSettings().setPin("0042");
      var guard = new PinGuard(mien.live().getSettings(), () -> now);
      for (String pin : List.of("", "42", "0041", "00420", "x")) {
        assertThatThrownBy(() -> guard.requirePin(pin)).hasMessage("That PIN is wrong.");
      }
      now = now.plusSeconds(59);
      assertThatThrownBy(() -> guard.requirePin("0042")).hasMessageContaining("Too many");
      now = now.plusSeconds(2);
      guard.requirePin("0042");
    }
  }
}
