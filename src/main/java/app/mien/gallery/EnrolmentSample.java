package app.mien.gallery;

/** A face that is ready to be stored. See {@link StoredFace} and {@link StoredEmbedding}. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record EnrolmentSample(
    String digest,
    int sourceSize,
    byte[] jpeg,
    String embedder,
    float[] embedding,
    boolean confirmed) {
  public EnrolmentSample asConfirmed() {
    return new EnrolmentSample(digest, sourceSize, jpeg, embedder, embedding, true);
  }
}
