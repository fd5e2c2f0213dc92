package app.mien.gallery;

import org.jspecify.annotations.Nullable;

/**
 * An enrolled person, who is also a member of the roster.
 *
 * @param id never changes, and is never reused
 * @param name unique in the gallery: {@code plainName}, or while another person shares that, a
 *     label such as "Jane Doe (1042)"
 * @param memberId the roster's id, which is text and unique
 * @param archived whether they have left, and their face data has been erased
 */
public record Person(
    long id,
    String name,
    int photos,
    String plainName,
    @Nullable String memberId,
    @Nullable String group,
    boolean archived) {

  public MemberDetails toDetails() {
    return new MemberDetails(plainName, memberId, group);
  }
}
