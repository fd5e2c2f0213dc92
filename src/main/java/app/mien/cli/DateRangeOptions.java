package app.mien.cli;

import app.mien.attendance.AttendanceQuery;
import app.mien.attendance.DateTimeParser;
import app.mien.error.MienException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code --from} and {@code --to} options. A value that does not parse is a usage error. */
final class DateRangeOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(
      names = "--from",
      paramLabel = "DATE",
      description = "The first day, such as 2027-01-25, today or yesterday.")
  @Nullable String from;

  @Option(names = "--to", paramLabel = "DATE", description = "The last day, which is included.")
  @Nullable String to;

  static LocalDate getToday() {
    return LocalDate.now(ZoneId.systemDefault());
  }

  @Nullable LocalDate getFirst() {
    return from == null ? null : parse(from);
  }

  @Nullable LocalDate getLast() {
    return to == null ? null : parse(to);
  }

  void validate() {
    LocalDate first = getFirst();
    LocalDate last = getLast();
    if (first != null && last != null && first.isAfter(last)) {
      throw new ParameterException(
          spec.commandLine(), "--from " + first + " is after --to " + last + ".");
    }
  }

  /** The days asked for: by default today, and with {@code --from} alone up to today. */
  AttendanceQuery toQuery() {
    LocalDate first =
        Objects.requireNonNullElse(getFirst(), Objects.requireNonNullElse(getLast(), getToday()));
    return AttendanceQuery.between(
        first, Objects.requireNonNullElse(getLast(), Collections.max(List.of(first, getToday()))));
  }

  private LocalDate parse(String input) {
    try {
      return DateTimeParser.parseDate(input, getToday());
    } catch (MienException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }
}
