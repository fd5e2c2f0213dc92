package app.mien.enrolment;

import app.mien.gallery.Gallery;
import app.mien.gallery.Person;
import app.mien.gallery.StoredFace;
import app.mien.recognition.FeatureSpaces;
import app.mien.recognition.SampleFactory;
import app.mien.vision.FaceCrop;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads and edits the stored people, their photos and their negative samples. No method trains. */
public final class FaceService {
  private final Gallery gallery;
  private final FeatureSpaces spaces;
  private final GalleryEditor editor;
  private final UndoHistory undoHistory;

  public FaceService(Gallery gallery, FeatureSpaces spaces, GalleryEditor editor) {
    this.gallery = gallery;
    this.spaces = spaces;
    this.editor = editor;
    undoHistory = new UndoHistory(gallery, InstantSource.system());
  }

  public UndoHistory undoHistory() {
    return undoHistory;
  }

  public Optional<Person> findPerson(String name) {
    return gallery.people().find(name);
  }

  /** The person with this name, who must exist. */
  public Person getPerson(String name) {
    return gallery.people().getByName(name);
  }

  public Person getOwner(StoredFace photo) {
    return gallery.people().find(photo.person()).orElseThrow();
  }

  /** The person with this name, who is added without photos if new. */
  public Person addPerson(String name) {
    return gallery.people().findOrAdd(name);
  }

  public PersonDetails getDetails(Person person) {
    return PersonDetails.read(gallery, spaces, person);
  }

  public List<StoredFace> findAllPhotos() {
    return gallery.faces().findAll();
  }

  /** The id of each person's oldest photo, by person id. */
  public Map<Long, String> findFirstPhotoIds() {
    return gallery.faces().findFirstOfEach().stream()
        .collect(Collectors.toMap(StoredFace::person, StoredFace::id));
  }

  public List<StoredFace> findPhotos(Person person) {
    return gallery.faces().findByPerson(person);
  }

  public Optional<StoredFace> findPhoto(String id) {
    return gallery.faces().find(id);
  }

  /** The photo that {@code person} has from the file with this {@code digest}. */
  public Optional<StoredFace> findPhoto(Person person, String digest) {
    return gallery.faces().find(person.id(), digest);
  }

  public Optional<byte[]> readJpeg(String photoId) {
    return gallery.faces().readJpeg(photoId);
  }

  public Optional<FaceCrop> loadCrop(String photoId) {
    return findPhoto(photoId).flatMap(photo -> SampleFactory.loadCrop(gallery, photo));
  }

  /** Records that a photo shows its person, so that training never leaves it out. */
  public StoredFace confirmPhoto(String id) {
    editor.confirmPhoto(id);
    return gallery.faces().getById(id);
  }

  /** Removes a photo, which must exist. */
  public StoredFace removePhoto(String id) {
    return gallery.faces().remove(id);
  }

  /** Removes a negative sample, and returns whether there was one. */
  public boolean removeNegativeSample(String id) {
    return gallery.negativeSamples().remove(id);
  }

  /** Gives a photo to the person with this {@code name}, who is added if new. */
  public Person movePhoto(String photoId, String name) {
    return editor.movePhoto(photoId, name);
  }
}
