package app.mien.recognition;

import java.nio.file.Path;
import java.util.List;

/**
 * The result of enrolling one person's photos.
 *
 * @param known photos that the person had already
 */
public record Enrolment(String name, int added, int known, List<Skip> skipped) {
  /**
   * A file that was not enrolled.
   *
   * @param reason for the user, without the file's name
   */
  public record Skip(Path file, Cause cause, String reason) {}

  /** Why a file was not enrolled. */
  public enum Cause {
    UNREADABLE,
    NO_FACE,
    /** Only the user can say which face is meant. */
    SEVERAL_FACES,
    /** The file is in no subdirectory whose name can be a person's. The result's name is empty. */
    NO_NAME,
    /** The face is too small, dark, noisy or blurred. A forced enrolment adds it. */
    LOW_QUALITY,
    /** The face clearly is not this person's. A forced enrolment adds it. */
    DIFFERENT_PERSON;

    public boolean isForceable() {
      return this == LOW_QUALITY || this == DIFFERENT_PERSON;
    }
  }
}
