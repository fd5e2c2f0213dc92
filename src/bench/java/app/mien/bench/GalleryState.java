package app.mien.bench;

import app.mien.Mien;
import app.mien.gallery.Gallery;
import app.mien.gallery.Person;
import app.mien.gallery.PersonRecord;
import app.mien.recognition.SampleFactory;
import app.mien.recognition.TrainingOptions;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a gallery holds, without the ids and dates that differ from run to run.
 *
 * @param people for each name, their crops, vectors and sightings
 */
record GalleryState(Map<String, List<String>> people, TrainingOptions options) {
  /** Opens a gallery as any command does, and fails unless its network is a full training's. */
  static GalleryState readVerified(Path home) {
    try (Mien mien = Mien.open(home)) {
      Gallery gallery = mien.gallery();
      var people = new HashMap<String, List<String>>();
      mien.people().forEach(person -> people.put(person.name(), readContents(gallery, person)));
      mien.recogniser();
      List<String> stored = readWeights(gallery);
      mien.train(mien.training().getOptions());
      if (!stored.equals(readWeights(gallery))) {
        throw new IllegalStateException("The stored network does not fit the stored photos");
      }
      return new GalleryState(people, mien.training().getOptions());
    }
  }

  private static List<String> readContents(Gallery gallery, Person person) {
    PersonRecord personRecord = gallery.records().read(person);
    return List.of(
        personRecord.photos().stream()
            .map(photo ->
                photo.digest()
                    + Arrays.hashCode(photo.embedding())
                    + SampleFactory.computeDigest(
                        gallery.faces().readJpeg(photo.id()).orElseThrow()))
            .toList()
            .toString(),
        personRecord.visits().toString());
  }

  private static List<String> readWeights(Gallery gallery) {
    return gallery.networks().findAllWeights().stream()
        .map(part -> part.person() + " " + SampleFactory.computeDigest(part.weights()))
        .toList();
  }
}
