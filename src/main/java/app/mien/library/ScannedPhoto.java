package app.mien.library;

import app.mien.gallery.LibraryPhoto;
import app.mien.media.BgrImage;
import app.mien.vision.Box;
import app.mien.vision.FaceQuality;
import app.mien.vision.FeatureExtractor;
import app.mien.vision.FoundFace;
import java.util.List;

/** A file that was read, and the faces that were detected in it. */
record ScannedPhoto(LibraryPhoto photo, List<ScannedPhoto.Face> faces) {
  /** Enough to recognise a face by eye, in about 2 KB. */
  private static final int THUMBNAIL_QUALITY = 60;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Face(Box box, FaceQuality quality, float[] embedding, byte[] thumbnail) {
    static Face create(FoundFace face, FeatureExtractor embedder) {
      try (BgrImage thumbnail = face.crop().cropFace()) {
        return new Face(
            face.box(),
            FaceQuality.of(face.crop()),
            embedder.extract(face.crop()),
            thumbnail.toJpeg(THUMBNAIL_QUALITY));
      }
    }
  }
}
