package app.mien.gallery;

/**
 * The embedding of the stored face with this {@code id}.
 *
 * @param confirmed whether the user stated who it shows, so that training never leaves it out
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record StoredEmbedding(String id, long person, float[] embedding, boolean confirmed) {}
