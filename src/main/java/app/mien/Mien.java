package app.mien;

import app.mien.archive.Exporter;
import app.mien.archive.ImportReport;
import app.mien.archive.Importer;
import app.mien.archive.Tally;
import app.mien.attendance.AttendanceService;
import app.mien.attendance.RosterService;
import app.mien.enrolment.EnrolmentService;
import app.mien.enrolment.FaceService;
import app.mien.enrolment.GalleryEditor;
import app.mien.error.MienException;
import app.mien.evaluation.Evaluator;
import app.mien.events.EventPublisher;
import app.mien.gallery.Gallery;
import app.mien.gallery.Person;
import app.mien.identity.Evaluation;
import app.mien.identity.FeatureSpace;
import app.mien.library.LibraryService;
import app.mien.live.Event;
import app.mien.live.LiveService;
import app.mien.media.MediaFileScanner;
import app.mien.media.Photo;
import app.mien.media.VideoInput;
import app.mien.platform.OperatingSystem;
import app.mien.recognition.Enrolment;
import app.mien.recognition.FeatureSpaces;
import app.mien.recognition.Identification;
import app.mien.recognition.LabelledDirectories;
import app.mien.recognition.Progress;
import app.mien.recognition.Recogniser;
import app.mien.recognition.TrainingOptions;
import app.mien.recognition.TrainingReport;
import app.mien.training.TrainingMonitor;
import app.mien.training.TrainingService;
import app.mien.vision.FaceDetectionPipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Face identification on one gallery. The common operations are methods of this class, and further
 * features are services that it returns.
 *
 * {@snippet :
 * try (Mien mien = Mien.open(Path.of("gallery"))) {
 *   mien.enrol(Path.of("sample-faces/enrol"));
 *   for (Identification face : mien.identify(Path.of("sample-faces/unseen/A/2.png"))) {
 *     System.out.println(face.identity().label() + " " + face.identity().code());
 *   }
 * }
 * }
 *
 * <p>Threads may share one instance, and other processes may use the same gallery. An error that
 * the user can correct is thrown as a {@link MienException}, whose message is written for them.
 */
public final class Mien implements AutoCloseable {
  private final Gallery gallery;
  private final FeatureSpaces spaces;
  private final TrainingService training;
  private final GalleryEditor editor;
  private final EnrolmentService enrolment;
  private final FaceService faces;
  private final LiveService live;
  private final LibraryService library;
  private final AttendanceService attendance;
  private final RosterService roster;

  private Mien(Gallery gallery, FeatureSpace embeddingSpace) {
    this.gallery = gallery;
    spaces = new FeatureSpaces(embeddingSpace);
    training = new TrainingService(gallery, spaces);
    editor = new GalleryEditor(gallery, spaces);
    enrolment = new EnrolmentService(gallery, spaces, editor);
    faces = new FaceService(gallery, spaces, editor);
    live = new LiveService(gallery, training);
    library = new LibraryService(gallery, spaces, training, enrolment);
    attendance = new AttendanceService(gallery);
    roster =
        new RosterService(
            gallery, enrolment, person -> eraseAndVacuum(() -> eraseFaceData(person)));
  }

  /** The directory named by {@code MIEN_HOME}, or else the platform's per-user data directory. */
  public static Path defaultHome() {
    String configured = System.getenv("MIEN_HOME");
    return configured == null || configured.isBlank()
        ? OperatingSystem.current().getDataDirectory()
        : Path.of(configured);
  }

  /** Opens the gallery in a directory, creating an empty one if there is none. */
  public static Mien open(Path home) {
    var mien = new Mien(Gallery.open(home), FeatureSpace.createEmbeddingSpace());
    try {
      mien.runPendingMaintenance();
    } catch (MienException e) {
      // A gallery on a full or read-only disk can still be read. The next opening tries again.
    }
    return mien;
  }

  /** Applies retention and a change of embedder, and completes an interrupted erasure. */
  private void runPendingMaintenance() {
    attendance.applyRetention();
    training.upgradeEmbeddings();
    if (gallery.isVacuumPending()) {
      finishErasure();
    }
  }

  /**
   * Enrols one person for each subdirectory, under its name. Files that are in no person's
   * subdirectory are the skips of a last result, whose name is empty.
   */
  public List<Enrolment> enrol(Path directory) {
    LabelledDirectories found =
        LabelledDirectories.read(List.of(directory), MediaFileScanner::findPhotosAndVideos);
    if (found.people().isEmpty()) {
      throw new MienException(directory + " has no subfolders with photos.");
    }
    var results = new ArrayList<Enrolment>();
    enrolment.enrol(
        found.people(), FaceDetectionPipeline.STANDARD, false, results::add, Progress.NONE);
    if (!found.getSkips().isEmpty()) {
      results.add(new Enrolment("", 0, 0, found.getSkips()));
    }
    return results;
  }

  /**
   * Enrols photos, videos or directories of one person. Photos that they have are not added again.
   */
  public Enrolment enrol(String name, List<Path> photos) {
    List<Path> files =
        photos.stream()
            .flatMap(path -> MediaFileScanner.findPhotosAndVideos(path).stream())
            .toList();
    var results = new ArrayList<>(List.of(new Enrolment(name, 0, 0, List.of())));
    enrolment.enrol(
        new LinkedHashMap<>(Map.of(name, files)),
        FaceDetectionPipeline.STANDARD,
        false,
        results::add,
        Progress.NONE);
    return results.getLast();
  }

  /** Trains everyone with these options, and stores them. Other methods train when necessary. */
  public TrainingReport train(TrainingOptions options) {
    return training.retrain(options, new TrainingMonitor());
  }

  /** The faces in a photo, from left to right, and who they are. */
  public List<Identification> identify(Path photo) {
    try {
      return identify(Photo.read(photo));
    } catch (MienException e) {
      throw new MienException(photo + ": " + e.getMessage(), e);
    }
  }

  /** As {@link #identify(Path)}, for a photo in memory; see {@link Photo#of}. */
  public List<Identification> identify(Photo photo) {
    return recogniser().identify(FaceDetectionPipeline.STANDARD.find(photo));
  }

  /**
   * Reports each arrival and departure, on another thread, until the video ends or the calling
   * thread is interrupted.
   */
  public void watch(VideoInput input, Consumer<Event> events) {
    live.watch(input, events);
  }

  /**
   * Scores the gallery on one subdirectory of unseen photos a person, and on photos of strangers.
   */
  public Evaluation evaluate(Path known, Path strangers) {
    return createEvaluator(FaceDetectionPipeline.STANDARD)
        .evaluate(
            LabelledDirectories.read(List.of(known)).people(),
            MediaFileScanner.findPhotos(strangers),
            Progress.NONE);
  }

  public Evaluator createEvaluator(FaceDetectionPipeline detector) {
    return new Evaluator(gallery, recogniser(), detector);
  }

  /** Everyone enrolled, in the order of their bits. */
  public List<Person> people() {
    return gallery.people().findAll();
  }

  public Person rename(String from, String to) {
    return gallery.people().rename(from, to);
  }

  /** Merges two people into one, who keeps the second name. */
  public Person merge(String from, String into) {
    return editor.merge(from, into);
  }

  /** Erases every trace of a person from the gallery's directory, and retrains without them. */
  public void forget(String name) {
    eraseAndVacuum(() -> erase(gallery.people().getByName(name)));
  }

  /** Erases everyone, and returns how many people that was. */
  public int forgetEveryone() {
    return eraseAndVacuum(() -> people().stream().map(this::erase).toList()).size();
  }

  private Person erase(Person person) {
    attendance.eraseMentionsOf(person);
    eraseFaceData(person);
    gallery.people().remove(person);
    return person;
  }

  private Person eraseFaceData(Person person) {
    library.eraseFacesOf(person);
    editor.eraseFaceData(person);
    return person;
  }

  private <T> T eraseAndVacuum(Supplier<T> erasure) {
    T result = gallery.write(erasure);
    try {
      finishErasure();
    } catch (MienException e) {
      throw new MienException(
          "The data was removed, but traces may remain in the file. Mien will clear them when it next opens the gallery. That step failed because: "
              + e.getMessage(),
          e);
    }
    EventPublisher.clearErasedPeople(live);
    return result;
  }

  private void finishErasure() {
    training.update(new TrainingMonitor());
    gallery.vacuum();
  }

  /**
   * Writes the whole gallery as one archive, which only this user can read.
   *
   * @param replace whether an earlier archive of that name may be replaced; if not, it is an error
   * @param progress counts people; cancelling leaves no file
   */
  public Tally exportTo(Path file, boolean replace, Progress progress) {
    return new Exporter(gallery).writeArchive(file, replace, progress);
  }

  /** Writes the up-to-date network as a network file, which only this user can read. */
  public void exportNetworkTo(Path file, boolean replace) {
    new Exporter(gallery).writeNetwork(recogniser().classifier(), file, replace);
  }

  /**
   * Adds what an archive holds and the gallery lacks: all of it, or on any error nothing.
   *
   * @param progress cancelling changes nothing
   */
  public ImportReport importFrom(Path file, Progress progress) {
    return Importer.run(gallery, spaces, file, progress);
  }

  /** The network, trained first if the gallery has changed. */
  public Recogniser recogniser() {
    return training.getTrainedRecogniser();
  }

  public TrainingService training() {
    return training;
  }

  public EnrolmentService enrolment() {
    return enrolment;
  }

  public FaceService faces() {
    return faces;
  }

  public LiveService live() {
    return live;
  }

  public LibraryService library() {
    return library;
  }

  public AttendanceService attendance() {
    return attendance;
  }

  public RosterService roster() {
    return roster;
  }

  /** Runs several changes in one transaction. {@code changes} must not train. */
  public <T> T write(Supplier<T> changes) {
    return gallery.write(changes);
  }

  /** Runs several reads on one state of the gallery. {@code reads} must not train. */
  public <T> T read(Supplier<T> reads) {
    return gallery.read(reads);
  }

  /** Differs after any change to the gallery, by any process. It is cheap enough to poll. */
  public long getChangeCounter() {
    return gallery.getChangeCounter();
  }

  /** The repositories, for tests and benchmarks. Changes made here bypass the services' rules. */
  public Gallery gallery() {
    return gallery;
  }

  @Override
  public void close() {
    gallery.close();
  }
}
