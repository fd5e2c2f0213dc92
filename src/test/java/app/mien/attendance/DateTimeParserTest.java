package app.mien.attendance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.error.MienException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DateTimeParserTest {
  private static final LocalDate TODAY = LocalDate.of(2027, 1, 26);
  private static final ZoneId PARIS = ZoneId.of("Europe/Paris");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2027-01-25",
        " 2027/1/25 ",
        "20270125",
        "25/01/2027",
        "1/25/2027",
        "25.1.2027",
        "25 Jan 2027",
        "25-jan-2027",
        "January 25th, 2027",
        "Yesterday"
      })
  void aDateIsReadHoweverItIsWritten(String input) {
    assertThat(DateTimeParser.parseDate(input, TODAY)).isEqualTo(LocalDate.of(2027, 1, 25));
  }

  @ParameterizedTest
  @CsvSource({
    "9:05, 2027-01-26T08:05:00Z",
    "17.30, 2027-01-26T16:30:00Z",
    "5pm, 2027-01-26T16:00:00Z",
    "12:10\u202fAM, 2027-01-25T23:10:00Z",
    "2026-07-01 09:00:07, 2026-07-01T07:00:07Z",
    "2026-07-01T09:00:00Z, 2026-07-01T09:00:00Z",
    "1 August 2026 at 5:30 p.m., 2026-08-01T15:30:00Z",
    "2026-10-25 02:30+01:00, 2026-10-25T01:30:00Z"
  })
  void aTimeIsReadHoweverItIsWritten(String input, Instant expected) {
    assertThat(DateTimeParser.parseInstant(input, TODAY, PARIS)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"mon-fri, 12345", "'Tuesday, Thursday', 24", "fri to mon, 1567", "daily, 1234567"})
  void daysOfTheWeekAreListsAndRanges(String input, String expectedNumbers) {
    assertThat(
            DateTimeParser.parseDaysOfWeek(input).stream()
                .map(day -> "" + day.getValue())
                .collect(Collectors.joining()))
        .isEqualTo(expectedNumbers);
  }

  @ParameterizedTest
  @CsvSource({
    "3/4/2027 9:00, could be 2027-04-03 or 2027-03-04",
    "2027-02-30 9:00, no such date",
    "soon 9:00, not a date",
    "25:00, no such time",
    "14pm, no such time",
    "9, not a time",
    "2027-01-25, not a time",
    "2026-03-29 02:30, clocks went forward",
    "2026-10-25 02:30, 02:30+02:00 for the first"
  })
  void whatIsAmbiguousOrImpossibleIsExplained(String input, String message) {
    assertThatThrownBy(() -> DateTimeParser.parseInstant(input, TODAY, PARIS))
        .isInstanceOf(MienException.class)
        .hasMessageContaining(message);
  }
}
