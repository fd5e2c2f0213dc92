package app.mien.library;

import static java.util.Objects.requireNonNull;

import app.mien.gallery.LibraryFace;
import app.mien.identity.FaceTemplate;
import org.jspecify.annotations.Nullable;

/** One face during a computation of the assignments. */
final class FaceState {
  final LibraryFace stored;

  /** Null if another embedder indexed the face. It then keeps its group until it is rescanned. */
  final @Nullable FaceTemplate template;

  // The new assignment; 0 for none.
  long person;
  long group;
  long suggestedPerson;
  float suggestionScore;

  FaceState(LibraryFace stored, @Nullable FaceTemplate template) {
    this.stored = stored;
    this.template = template;
  }

  FaceTemplate getTemplate() {
    return requireNonNull(template);
  }

  boolean isRejectedAs(long personId) {
    return stored.label().rejectedPeople().contains(personId);
  }

  /** The stored group, if it was an unnamed one; otherwise 0. */
  long getPreviousUnnamedGroup() {
    return stored.assignment().person() == 0 ? stored.assignment().group() : 0;
  }

  LibraryFace.Assignment toAssignment() {
    return new LibraryFace.Assignment(group, person, suggestedPerson, suggestionScore);
  }
}
