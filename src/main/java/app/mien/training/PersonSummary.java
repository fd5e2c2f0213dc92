package app.mien.training;

import app.mien.identity.FaceTemplate;
import app.mien.identity.TrainingPlan;
import java.nio.ByteBuffer;

/**
 * What is stored beside a person's network, so that later trainings need not load their photos.
 *
 * @param sampleHash covers their photos, their negative samples and the kind of features
 */
record PersonSummary(long sampleHash, TrainingPlan.Subject subject, PhotoStatistics statistics) {
  /** Big-endian, in the order of the components; the centroid's length precedes its values. */
  byte[] toBytes() {
    float[] centroid = subject.centroid().vector();
    ByteBuffer bytes = ByteBuffer.allocate(2 * Long.BYTES + (5 + centroid.length) * Float.BYTES);
    bytes.putLong(sampleHash).putLong(subject.key()).putInt(centroid.length);
    for (float value : centroid) {
      bytes.putFloat(value);
    }
    return bytes
        .putFloat(subject.centroid().impostorLevel())
        .putInt(statistics.usedCount())
        .putInt(statistics.outlierCount())
        .putFloat(statistics.meanCosine())
        .array();
  }

  /** Reads what {@link #toBytes} wrote, and advances the position of {@code bytes}. */
  static PersonSummary read(ByteBuffer bytes) {
    long sampleHash = bytes.getLong();
    long key = bytes.getLong();
    float[] centroid = new float[bytes.getInt()];
    bytes.asFloatBuffer().get(centroid);
    bytes.position(bytes.position() + Float.BYTES * centroid.length);
    return new PersonSummary(
        sampleHash,
        new TrainingPlan.Subject(key, new FaceTemplate(centroid, bytes.getFloat())),
        new PhotoStatistics(bytes.getInt(), bytes.getInt(), bytes.getFloat()));
  }
}
