package app.mien.gallery;

import app.mien.vision.Box;
import java.util.HashSet;
import java.util.Set;

/**
 * An indexed face's row. An id of a person, pin or group is 0 where there is none.
 *
 * @param weight its quality, from 0 to 1
 * @param enrollable whether it has none of the defects that prevent enrolment
 */
public record LibraryFace(
    long id,
    long photo,
    Box box,
    double weight,
    boolean enrollable,
    Label label,
    Assignment assignment) {

  /** Why the user pinned a face to a group. */
  public enum PinKind {
    NONE,
    MERGED,
    SPLIT,
    IGNORED;

    /** Whether the network may name a face that is pinned like this. */
    public boolean allowsRecognition() {
      return this == NONE || this == MERGED;
    }
  }

  /**
   * The user's decisions about a face.
   *
   * @param person who the user says it is
   * @param pin unnamed faces with equal pins are in one group, and those with different pins are
   *     not
   * @param rejectedPeople who the user says it is not
   */
  public record Label(long person, long pin, PinKind pinKind, Set<Long> rejectedPeople) {
    public static final Label NONE = new Label(0, 0, PinKind.NONE, Set.of());

    public Label withPin(long newPin, PinKind kind) {
      return new Label(0, newPin, kind, rejectedPeople);
    }

    public Label confirm(long confirmedPerson) {
      var rejected = new HashSet<>(rejectedPeople);
      rejected.remove(confirmedPerson);
      return new Label(confirmedPerson, 0, PinKind.NONE, rejected);
    }

    public Label reject(long rejectedPerson) {
      var rejected = new HashSet<>(rejectedPeople);
      rejected.add(rejectedPerson);
      return new Label(person == rejectedPerson ? 0 : person, pin, pinKind, rejected);
    }
  }

  /**
   * What was computed from the embeddings, the labels and the network.
   *
   * @param person who it was confirmed or recognised as
   * @param suggestedPerson whom an unnamed face resembles, with {@code suggestionScore}
   */
  public record Assignment(long group, long person, long suggestedPerson, float suggestionScore) {
    public static final Assignment NONE = new Assignment(0, 0);

    public Assignment(long group, long person) {
      this(group, person, 0, 0);
    }
  }

  public LibraryFace with(Label newLabel, Assignment newAssignment) {
    return new LibraryFace(id, photo, box, weight, enrollable, newLabel, newAssignment);
  }
}
