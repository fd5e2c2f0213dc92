package app.mien.events;

import app.mien.gallery.Person;
import app.mien.identity.Identity;
import app.mien.live.Event;
import app.mien.live.Source;
import app.mien.live.WatchEvent;
import app.mien.report.JsonLine;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;

/** An event as JSON, and as text. */
public final class EventFormatter {
  private static final DateTimeFormatter TIME_OF_DAY =
      DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);
  private static final DateTimeFormatter TIMESTAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSxxx", Locale.ROOT);

  private EventFormatter() {}

  /** Every kind of event has the same keys. Those that do not apply are null. */
  public static String toJson(WatchEvent event) {
    Optional<Event> face = event.face();
    return JsonLine.of(json -> {
      json.writeStringProperty("event", event.kind().toString()).writeName("track");
      face.ifPresentOrElse(present -> json.writeNumber(present.track()), json::writeNull);
      json.writeStringProperty("name", face.flatMap(Event::name).orElse(null))
          .writeNumberProperty("seconds", Math.round(1000 * event.seconds()) / 1000.0)
          .writeStringProperty("source", event.source().isNamed() ? event.source().name() : null)
          .writeStringProperty("time", formatTimestamp(event.time()))
          .writeName("confidence");
      // Rounded down, so that it never reaches 1, nor 0.5 for Unknown.
      face.ifPresentOrElse(
          present ->
              json.writeNumber(Math.min(9999, (int) (10_000 * present.confidence())) / 10_000.0),
          json::writeNull);
      json.writeStringProperty("member_id", event.person().map(Person::memberId).orElse(null))
          .writeName("verified");
      face.ifPresentOrElse(present -> json.writeBoolean(present.verified()), json::writeNull);
    });
  }

  static String formatTimestamp(Instant time) {
    return TIMESTAMP.format(time.atZone(ZoneId.systemDefault()));
  }

  /** Names come after the fixed columns, so that those line up in any script. */
  public static String toText(WatchEvent event) {
    Source source = event.source();
    String time =
        source.input().isLive()
            ? TIME_OF_DAY.format(event.time().atZone(ZoneId.systemDefault()))
            : formatPosition(event.seconds());
    if (event.face().isEmpty()) {
      return time + "  " + event.kind() + "  " + source.name();
    }
    Event face = event.face().get();
    String name = face.name().orElse(Identity.UNKNOWN_LABEL);
    if (!source.isNamed()) {
      return String.format(
          Locale.ROOT, "%s  %-7s  %s  (track %d)", time, event.kind(), name, face.track());
    }
    String note = face.verified() || face.name().isEmpty() ? "" : ", unverified";
    return String.format(
        Locale.ROOT,
        "%s  %-8s  %s  (%s, track %d%s)",
        time,
        event.kind(),
        name,
        source.name(),
        face.track(),
        note);
  }

  /** The time in the video, such as {@code 0:01:02.5}. */
  private static String formatPosition(double seconds) {
    long tenths = Math.round(10 * seconds);
    return String.format(
        Locale.ROOT, "%d:%02d:%04.1f", tenths / 36_000, tenths / 600 % 60, tenths % 600 / 10.0);
  }
}
