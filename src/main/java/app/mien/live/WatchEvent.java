package app.mien.live;

import app.mien.gallery.Person;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/**
 * Something that happened at a source.
 *
 * @param seconds time in the video
 * @param face empty for the camera's own events
 * @param person empty for those too, and for Unknown
 */
public record WatchEvent(
    Kind kind,
    Source source,
    Instant time,
    double seconds,
    Optional<Event> face,
    Optional<Person> person) {
  /** What happened. */
  public enum Kind {
    ARRIVED,
    /** A face that arrived unverified has shown that it is not a still photo. */
    VERIFIED,
    LEFT,
    CAMERA_CONNECTED,
    CAMERA_DISCONNECTED;

    /** The value in JSON and text output. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Whether it is printed and sent. An unnamed source reports only arrivals and departures. */
  public boolean isPublished() {
    return source.isNamed() || kind == Kind.ARRIVED || kind == Kind.LEFT;
  }
}
