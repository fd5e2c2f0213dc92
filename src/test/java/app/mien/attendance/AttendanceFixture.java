package app.mien.attendance;

import app.mien.gallery.DateRange;
import app.mien.gallery.Gallery;
import app.mien.gallery.Sighting;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A gallery in Paris, with a clock that the test sets. Times are local, such as "05-04T09:00". */
abstract class AttendanceFixture {
  static final ZoneId PARIS = ZoneId.of("Europe/Paris");

  @TempDir Path home;
  Gallery gallery;
  AttendanceService attendance;
  Instant now = parseTime("12-01T12:00");

  @BeforeEach
  void openGallery() {
    gallery = Gallery.open(home);
    attendance = new AttendanceService(gallery, () -> now);
  }

  @AfterEach
  void closeGallery() {
    gallery.close();
  }

  static Instant parseTime(String local) {
    return LocalDateTime.parse("2026-" + local).atZone(PARIS).toInstant();
  }

  static LocalDate parseDate(String monthAndDay) {
    return LocalDate.parse("2026-" + monthAndDay);
  }

  Sighting logVisit(String name, String arrived, String departed) {
    return gallery
        .sightings()
        .add(gallery.people().findOrAdd(name), parseTime(arrived), parseTime(departed), "door")
        .orElseThrow();
  }

  void logInterval(String source, String started, String ended) {
    gallery
        .monitoring()
        .extend(gallery.monitoring().start(source, parseTime(started)), parseTime(ended));
  }

  AttendanceSheet getSheet(String first, String last) {
    return attendance.getSheet(
        new AttendanceQuery(new DateRange(parseDate(first), parseDate(last)), null, null, PARIS));
  }

  /** A day's rows, each such as "A late 09:10 17:00 470 edited". */
  List<String> describeDay(String day) {
    return getSheet(day, day)
        .streamRows()
        .map(row ->
            row.person().name()
                + " "
                + row.status()
                + (row.firstSeen() == null
                    ? ""
                    : " " + row.firstSeen() + " " + row.lastSeen() + " " + row.minutes())
                + (row.edited() ? " edited" : ""))
        .toList();
  }
}
