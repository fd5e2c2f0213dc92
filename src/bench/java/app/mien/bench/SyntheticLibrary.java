package app.mien.bench;

import app.mien.gallery.Gallery;
import app.mien.gallery.LibraryFace;
import app.mien.gallery.LibraryPhoto;
import app.mien.gallery.LibraryRepository;
import app.mien.identity.FeatureSpace;
import app.mien.identity.SyntheticEmbeddings;
import app.mien.media.BgrImage;
import app.mien.media.Photo;
import app.mien.vision.Box;
import app.mien.vision.FaceDetectionPipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Map;
import java.util.Random;

/**
 * Fills a gallery's photo index with synthetic faces. Each file's directory is its person's number.
 */
final class SyntheticLibrary {
  private static final int MAX_PHOTOS_PER_PERSON = 1000;

  private SyntheticLibrary() {}

  /** A person has n or more photos with probability 1/n, so half of the people are seen once. */
  static void create(Path home, int faceCount) {
    var random = new Random(1);
    var population = new SyntheticEmbeddings();
    var faces = new ArrayList<Map.Entry<Integer, float[]>>();
    for (int person = 0; faces.size() < faceCount; person++) {
      int photoCount =
          (int)
              Math.min(
                  1 / random.nextDouble(),
                  Math.min(MAX_PHOTOS_PER_PERSON, faceCount - faces.size()));
      for (float[] embedding : population.createPerson(photoCount)) {
        faces.add(Map.entry(person, embedding));
      }
    }
    Collections.shuffle(faces, random);
    byte[] thumbnail = createThumbnail();
    var face =
        new LibraryFace(
            0,
            0,
            new Box(0, 0, 100, 100),
            1,
            true,
            LibraryFace.Label.NONE,
            LibraryFace.Assignment.NONE);
    String embedder = FeatureSpace.createEmbeddingSpace().extractor().getVersion();
    try (Gallery gallery = Gallery.open(home)) {
      LibraryRepository library = gallery.library();
      long root = library.findOrAddRoot(home);
      gallery.write(() -> {
        for (int index = 0; index < faces.size(); index++) {
          String location = home.toUri() + "" + faces.get(index).getKey() + "/" + index + ".jpg";
          long photo =
              library.addPhoto(
                  new LibraryPhoto(
                      0, root, location, 1, 1, 1, "%064d".formatted(index), 100, 100, embedder));
          library.faces().add(photo, face, faces.get(index).getValue(), thumbnail);
        }
        library.incrementContentRevision();
        return root;
      });
    }
  }

  private static byte[] createThumbnail() {
    Photo photo = Photo.read(Path.of("sample-faces/enrol/A/1.png"));
    try (BgrImage face = FaceDetectionPipeline.STANDARD.find(photo).getFirst().crop().cropFace()) {
      return face.toJpeg(60);
    }
  }
}
