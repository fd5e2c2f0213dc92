package app.mien.ui.sightings;

import app.mien.Mien;
import app.mien.attendance.DateTimeParser;
import app.mien.gallery.Sighting;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Function;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The text of the dialog that adds or corrects a visit on {@code day}. */
final class VisitForm {
  final StringProperty member = new SimpleStringProperty("");
  final StringProperty arrived = new SimpleStringProperty("");
  final StringProperty departed = new SimpleStringProperty("");

  private final LocalDate day;
  private final ZoneId zone;
  private final @Nullable Sighting original;

  /** {@code original} is the visit to correct, or null to add one. */
  VisitForm(LocalDate day, ZoneId zone, @Nullable Sighting original) {
    this.day = day;
    this.zone = zone;
    this.original = original;
    if (original != null) {
      member.set(original.name());
      arrived.set(formatInstant(original.arrived()));
      departed.set(formatInstant(original.departed()));
    }
  }

  /** The change that stores the current text. It may run on any thread. */
  Function<Mien, Sighting> createChange() {
    String name = member.get();
    String arrivedText = arrived.get();
    String departedText = departed.get().isBlank() ? arrivedText : departed.get();
    if (original == null) {
      return mien ->
          mien.attendance().addVisit(name, parseInstant(arrivedText), parseInstant(departedText));
    }
    boolean keepsArrival = arrivedText.equals(formatInstant(original.arrived()));
    boolean keepsDeparture = departedText.equals(formatInstant(original.departed()));
    long id = original.id();
    return mien ->
        mien.write(() -> {
          // An untouched time keeps its stored value, which advances while the member stays.
          Sighting stored = mien.attendance().getVisit(id);
          return mien.attendance()
              .correctVisit(
                  id,
                  name,
                  keepsArrival ? stored.arrived() : parseInstant(arrivedText),
                  keepsDeparture ? stored.departed() : parseInstant(departedText));
        });
  }

  private Instant parseInstant(String text) {
    return DateTimeParser.parseInstant(text, day, zone);
  }

  private String formatInstant(Instant instant) {
    return formatTime(instant, day, zone, "HH:mm:ss");
  }

  /** A time in {@code pattern}, with its date only if that is not {@code day}. */
  static String formatTime(Instant instant, LocalDate day, ZoneId zone, String pattern) {
    ZonedDateTime local = instant.atZone(zone);
    return DateTimeFormatter.ofPattern(
            local.toLocalDate().equals(day) ? pattern : "uuuu-MM-dd " + pattern, Locale.ROOT)
        .format(local);
  }
}
