package app.mien.gallery;

import app.mien.error.MienException;
import app.mien.identity.Identity;
import java.text.Normalizer;

/** The rules for a person's name: any text on one line. */
public final class PersonNameValidator {
  public static final int MAX_LENGTH = 255;

  private PersonNameValidator() {}

  /** As {@link #normalise}, for a name that is being given to someone. */
  public static String validateNew(String input) {
    String name = normalise(input);
    if (isReserved(name)) {
      throw new MienException(
          "A person cannot be called \"" + name + "\": that is the label of faces with no name.");
    }
    return name;
  }

  public static boolean isReserved(String name) {
    return name.equalsIgnoreCase(Identity.UNKNOWN_LABEL);
  }

  /** The name as it is stored. macOS writes accents as separate characters, which NFC joins. */
  public static String normalise(String input) {
    String name = Normalizer.normalize(input.strip(), Normalizer.Form.NFC);
    if (name.isEmpty()) {
      throw new MienException("A name cannot be empty.");
    }
    if (name.length() > MAX_LENGTH) {
      throw new MienException("A name cannot be longer than " + MAX_LENGTH + " characters.");
    }
    if (name.chars().anyMatch(Character::isISOControl)) {
      throw new MienException("A name cannot hold line breaks or other control characters.");
    }
    return name;
  }
}
