package app.mien.gallery;

import org.jspecify.annotations.Nullable;

/** Days on which the person with this {@link Person#id} is neither absent nor late. */
public record Excuse(long person, DateRange dates, @Nullable String reason) {
  public Excuse {
    reason = MemberDetails.normaliseField(reason, "reason");
  }
}
