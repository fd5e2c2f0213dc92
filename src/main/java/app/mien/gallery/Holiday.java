package app.mien.gallery;

import org.jspecify.annotations.Nullable;

/**
 * Days on which a group is not expected.
 *
 * @param group null for everyone
 */
public record Holiday(@Nullable String group, DateRange dates, @Nullable String name) {
  public Holiday {
    group = MemberDetails.normaliseField(group, "group");
    name = MemberDetails.normaliseField(name, "holiday's name");
  }

  public boolean appliesTo(@Nullable String memberGroup) {
    return group == null || group.equalsIgnoreCase(memberGroup);
  }
}
