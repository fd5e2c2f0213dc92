package app.mien;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosticsTest {
  @ParameterizedTest
  @CsvSource({
    "A’s iPhone Camera, a phone or tablet",
    "iPhone von A, a phone or tablet",
    "HD Pro Webcam C920, HD Pro Webcam C920"
  })
  void hidesACameraNameThatHoldsItsOwnersName(String name, String expected) {
    assertThat(Diagnostics.removeOwnerName(name)).isEqualTo(expected);
  }
}
