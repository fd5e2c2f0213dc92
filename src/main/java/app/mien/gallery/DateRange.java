package app.mien.gallery;

import app.mien.error.MienException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The days from {@code first} to {@code last}, both included. */
public record DateRange(LocalDate first, LocalDate last) {
  public DateRange {
    if (first.isAfter(last)) {
      throw new MienException("The first day, " + first + ", is after the last, " + last + ".");
    }
    if (first.getYear() < 1970 || last.getYear() > 2199) {
      throw new MienException("The dates " + first + " and " + last + " must be in 1970 to 2199.");
    }
  }

  public static DateRange ofDay(LocalDate day) {
    return new DateRange(day, day);
  }

  public boolean contains(LocalDate day) {
    return !day.isBefore(first) && !day.isAfter(last);
  }

  public boolean overlaps(DateRange other) {
    return !other.last.isBefore(first) && !other.first.isAfter(last);
  }

  /** What is left of this range without {@code other}, which overlaps it: up to two ranges. */
  public List<DateRange> subtract(DateRange other) {
    var parts = new ArrayList<DateRange>();
    if (first.isBefore(other.first)) {
      parts.add(new DateRange(first, other.first.minusDays(1)));
    }
    if (last.isAfter(other.last)) {
      parts.add(new DateRange(other.last.plusDays(1), last));
    }
    return List.copyOf(parts);
  }

  public Stream<LocalDate> streamDays() {
    return first.datesUntil(last.plusDays(1));
  }

  @Override
  public String toString() {
    return first.equals(last) ? first.toString() : first + " to " + last;
  }
}
