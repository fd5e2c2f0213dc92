package app.mien.server;

import app.mien.Mien;
import app.mien.gallery.Person;
import java.util.List;
import java.util.Optional;

/**
 * CompreFace matches subjects without regard to case, whereas a gallery may hold both spellings.
 */
record SubjectResolver(Mien mien) {
  /** The person with exactly this {@code name}, or else the only one who has it in another case. */
  Optional<Person> find(String name) {
    return mien.faces()
        .findPerson(name)
        .or(() -> {
          List<Person> matches =
              mien.people().stream()
                  .filter(person -> person.name().equalsIgnoreCase(name))
                  .toList();
          if (matches.size() > 1) {
            throw ErrorCode.BAD_VALUE.createException(
                "Several subjects differ from \""
                    + name
                    + "\" only in letter case. Send the exact name.");
          }
          return matches.stream().findFirst();
        });
  }

  /** The stored spelling of a subject that must exist. */
  String getStoredName(String name) {
    return find(name)
        .orElseThrow(() ->
            ErrorCode.NO_SUCH_SUBJECT.createException("There is no subject \"" + name + "\"."))
        .name();
  }
}
