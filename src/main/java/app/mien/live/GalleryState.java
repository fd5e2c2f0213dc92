package app.mien.live;

import app.mien.gallery.Gallery;
import app.mien.gallery.Person;
import app.mien.recognition.Recogniser;
import app.mien.training.TrainingService;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What sessions need of the gallery, read in one transaction so that names and ids agree. */
record GalleryState(
    Recogniser recogniser,
    Map<String, Person> peopleByName,
    boolean isLogging,
    boolean takesSnapshots,
    boolean checksPhotos) {
  static GalleryState read(Gallery gallery, TrainingService training) {
    return gallery.read(() ->
        new GalleryState(
            training.getStoredRecogniser(),
            gallery.people().findAll().stream()
                .collect(Collectors.toMap(Person::name, person -> person)),
            gallery.sightings().isLogging(),
            gallery.sightings().isTakingSnapshots(),
            new DeskSettings(gallery).isPhotoCheckEnabled()));
  }

  Optional<Person> findPerson(Optional<String> name) {
    return name.map(peopleByName::get);
  }
}
