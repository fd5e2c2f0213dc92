package app.mien.gallery;

import java.time.Instant;

/**
 * A face that the user said is not this person. No image of it is stored, so it applies only to the
 * features that it was made with.
 *
 * @param embedder the version of the model that made {@code embedding}
 * @param pixels its pixel features if those were in use, and otherwise empty
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record NegativeSample(
    String id, long person, String embedder, float[] embedding, float[] pixels, Instant added) {}
