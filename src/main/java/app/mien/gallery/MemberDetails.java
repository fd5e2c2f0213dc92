package app.mien.gallery;

import app.mien.error.MienException;
import java.text.Normalizer;
import org.jspecify.annotations.Nullable;

/** What a roster states about a member. Values are normalised, and a blank one becomes null. */
public record MemberDetails(String name, @Nullable String memberId, @Nullable String group) {
  private static final int MAX_FIELD_LENGTH = 100;

  public MemberDetails {
    name = PersonNameValidator.normalise(name);
    memberId = normaliseField(memberId, "member id");
    group = normaliseField(group, "group");
  }

  static @Nullable String normaliseField(@Nullable String value, String fieldName) {
    if (value == null || value.isBlank()) {
      return null;
    }
    String text = Normalizer.normalize(value.strip(), Normalizer.Form.NFC);
    if (text.length() > MAX_FIELD_LENGTH || text.chars().anyMatch(Character::isISOControl)) {
      throw new MienException(
          "A %s must be one line of at most %d characters.".formatted(fieldName, MAX_FIELD_LENGTH));
    }
    return text;
  }

  /** The label that tells this member from others with the same name. */
  public String toQualifiedName() {
    String qualifier = memberId == null ? group : memberId;
    return qualifier == null ? name : name + " (" + qualifier + ")";
  }
}
