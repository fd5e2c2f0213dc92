package app.mien.identity;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** One person's training data in a feature space. */
public final class SubjectSamples {
  final long personId;

  /** Whitened and augmented samples, by appearance. The first appearance is the primary one. */
  final List<List<FaceTemplate>> appearances;

  final List<FaceTemplate> negatives;

  /** The centroid of the primary appearance. */
  final FaceTemplate centroid;

  final int photoCount;

  /** A checksum of the photos' features. It is the same in every gallery. */
  final long checksum;

  /**
   * @param photosByAppearance feature vectors. There is more than one list only if the user gave
   *     one name to faces that look like different people
   * @param negativeSamples feature vectors of faces that the user said are not this person
   */
  public SubjectSamples(
      FeatureSpace space,
      long personId,
      List<List<float[]>> photosByAppearance,
      List<float[]> negativeSamples) {
    this.personId = personId;
    appearances =
        photosByAppearance.stream().map(photos -> createTemplates(space, photos)).toList();
    negatives = negativeSamples.stream().map(space::createTemplate).toList();
    centroid = space.computeCentroid(appearances.getFirst());
    photoCount = photosByAppearance.getFirst().size();
    checksum = computeChecksum(photosByAppearance.stream().flatMap(List::stream).toList());
  }

  private static List<FaceTemplate> createTemplates(FeatureSpace space, List<float[]> photos) {
    return photos.stream()
        .flatMap(photo -> space.extractor().augment(photo).stream())
        .map(space::createTemplate)
        .toList();
  }

  /** Identifies this person with these photos. */
  long getKey() {
    return checksum + personId;
  }

  static long computeChecksum(List<float[]> vectors) {
    var high = new CRC32();
    var low = new CRC32C();
    for (float[] vector : vectors) {
      ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * vector.length);
      bytes.asFloatBuffer().put(vector);
      high.update(bytes.array());
      low.update(bytes.array());
    }
    return high.getValue() << 32 | low.getValue();
  }
}
