package app.mien.gallery;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What moves with a person from one gallery to another, apart from their crops. Each id is a UUID
 * that is the same in every gallery. Archives use the components' names as JSON keys, and a key
 * that version 1 lacks has a default.
 *
 * @param name see {@link Person#name}
 * @param visits the first page of their visits; in version 1, all of them
 * @param visitFiles the number of further pages
 * @param member null in version 1
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record PersonRecord(
    String name,
    List<FaceRecord> photos,
    List<NegativeSampleRecord> patterns,
    List<SightingRecord> visits,
    @JsonSetter(nulls = Nulls.AS_EMPTY) int visitFiles,
    @JsonSetter(nulls = Nulls.SET) @Nullable MemberRecord member) {

  public MemberDetails toDetails() {
    return member == null
        ? new MemberDetails(name, null, null)
        : new MemberDetails(member.name, member.id, member.group);
  }

  public PersonRecord withPhotos(List<FaceRecord> faces) {
    return new PersonRecord(name, faces, patterns, visits, visitFiles, member);
  }

  /** See {@link StoredFace}. */
  public record FaceRecord(
      String id,
      String digest,
      int size,
      Instant added,
      String embedder,
      float[] embedding,
      @JsonSetter(nulls = Nulls.AS_EMPTY) boolean confirmed) {
    public FaceRecord withEmbedding(String model, float[] vector) {
      return new FaceRecord(id, digest, size, added, model, vector, confirmed);
    }
  }

  /** See {@link NegativeSample}. */
  public record NegativeSampleRecord(
      String id, Instant added, String embedder, float[] embedding, float[] pixels) {}

  /**
   * See {@link Sighting}.
   *
   * @param changed when it was last extended or corrected
   */
  public record SightingRecord(
      String id,
      Instant arrived,
      Instant departed,
      String source,
      Instant changed,
      @JsonSetter(nulls = Nulls.AS_EMPTY) boolean unverified,
      @JsonSetter(nulls = Nulls.AS_EMPTY) boolean edited) {}

  /**
   * A person's roster entry. An absent id or group is empty.
   *
   * @param inactive see {@link MemberRepository.InactivePeriod}
   * @param retractions the times of their visits that were deleted or corrected
   */
  public record MemberRecord(
      String name,
      String id,
      String group,
      List<PeriodRecord> inactive,
      List<PeriodRecord> retractions,
      List<ExcuseRecord> excuses) {}

  /** A period, which is open if {@code ended} is null. */
  public record PeriodRecord(
      Instant started, @JsonSetter(nulls = Nulls.SET) @Nullable Instant ended) {}

  /** See {@link Excuse}. An absent reason is empty. */
  public record ExcuseRecord(LocalDate first, LocalDate last, String reason) {
    public Excuse toExcuse(long person) {
      return new Excuse(person, new DateRange(first, last), reason);
    }
  }
}
