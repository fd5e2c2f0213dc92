package app.mien.identity;

import app.mien.math.Vectors;
import app.mien.network.Network;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * The result of {@link Classifier#decide} for one face.
 *
 * @param score the logit of the confidence: above 0 for a name
 * @param logits every output's net input, by bit
 * @param candidates the two best people, if the face is Unknown because they are within the margin;
 *     otherwise empty
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Decision(Identity identity, float score, float[] logits, List<String> candidates) {
  /** Still below 0.5 when rounded to five decimals. */
  private static final double MAX_UNNAMED_SIMILARITY = 0.49999;

  public Optional<String> getName() {
    return identity.knownName();
  }

  /**
   * This decision, given another face in the same image. Two different faces never share a name:
   * the one with the higher score keeps it. A mirror or a collage may show one person twice.
   *
   * @param isSamePerson asked only if both have the same name
   */
  public Decision resolveConflict(Decision other, BooleanSupplier isSamePerson) {
    if (getName().isEmpty()
        || other.score <= score
        || !other.getName().equals(getName())
        || isSamePerson.getAsBoolean()) {
      return this;
    }
    float deficit = score - other.score;
    var unknown =
        new Identity.Unknown(
            getName(), IdentityCode.unknown(identity.code().length()), Network.sigmoid(deficit));
    return new Decision(unknown, deficit, logits, List.of());
  }

  /**
   * The similarity to the person with this {@code bit}, from 0 to 1, for callers that apply their
   * own threshold. It is 0.5 or more only for the person who was named.
   */
  public double getSimilarity(int bit) {
    if (bit == identity.code().bit()) {
      return identity.confidence();
    }
    float best = logits[Vectors.argmax(logits)];
    return Math.min(
        Network.sigmoid(logits[bit] - best + Math.min(score, 0)), MAX_UNNAMED_SIMILARITY);
  }

  /** 0.5 or more if and only if this face and {@code other} were given the same name. */
  public double getSimilarityTo(Decision other) {
    double similarity = getSimilarity(Vectors.argmax(other.logits));
    return other.getName().isPresent() ? similarity : Math.min(similarity, MAX_UNNAMED_SIMILARITY);
  }
}
