package app.mien.live;

import java.util.Locale;
import java.util.Optional;

/**
 * Someone arrived or left. A track that gains or changes its name arrives again, and a name that it
 * loses leaves first.
 *
 * @param name empty for Unknown
 * @param seconds time in the video: when the arrival was decided, or when the face was last seen
 * @param confidence that of the arrival, from 0 to 1
 * @param verified whether the face has shown by now that it is not a still photo
 */
public record Event(
    Kind kind,
    int track,
    Optional<String> name,
    double seconds,
    double confidence,
    boolean verified) {
  /** What happened. */
  public enum Kind {
    ARRIVED,
    LEFT;

    /** The value in JSON and text output. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
