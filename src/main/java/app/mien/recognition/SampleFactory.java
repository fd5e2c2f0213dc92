package app.mien.recognition;

import app.mien.gallery.EnrolmentSample;
import app.mien.gallery.Gallery;
import app.mien.gallery.StoredFace;
import app.mien.vision.FaceCrop;
import app.mien.vision.FeatureExtractor;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;

/**
 * Converts between crops and what a gallery stores. Embeddings are computed from the stored JPEG,
 * so recomputing them gives the same values.
 */
public record SampleFactory(FeatureExtractor embedder) {
  /** A sample from the file with this {@code digest}. */
  public EnrolmentSample create(FaceCrop crop, String digest) {
    return create(crop.toJpeg(), crop.sourceSize(), digest);
  }

  /** A sample that came from no file, such as a camera frame. */
  public EnrolmentSample create(FaceCrop crop) {
    byte[] jpeg = crop.toJpeg();
    return create(jpeg, crop.sourceSize(), computeDigest(jpeg));
  }

  private EnrolmentSample create(byte[] jpeg, int sourceSize, String digest) {
    float[] embedding = embedder.extractRefined(FaceCrop.fromJpeg(jpeg, sourceSize));
    return new EnrolmentSample(digest, sourceSize, jpeg, embedder.getVersion(), embedding, false);
  }

  /** A stored photo's crop, unless it has been removed. */
  public static Optional<FaceCrop> loadCrop(Gallery gallery, StoredFace face) {
    return gallery
        .faces()
        .readJpeg(face.id())
        .map(jpeg -> FaceCrop.fromJpeg(jpeg, face.sourceSize()));
  }

  /** Recomputes every embedding that another model made. */
  public void refreshEmbeddings(Gallery gallery) {
    OrderedParallelExecutor.run(
        gallery.faces().findByOtherEmbedder(embedder.getVersion()),
        face ->
            loadCrop(gallery, face)
                .map(crop -> Map.entry(face.id(), embedder.extractRefined(crop))),
        result ->
            result.ifPresent(entry ->
                gallery
                    .faces()
                    .replaceEmbedding(entry.getKey(), entry.getValue(), embedder.getVersion())),
        Progress.NONE);
  }

  /** The SHA-256 by which a file is recognised under any name. */
  public static String computeDigest(byte[] content) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
