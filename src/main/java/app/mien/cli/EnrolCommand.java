package app.mien.cli;

import app.mien.Mien;
import app.mien.error.MienException;
import app.mien.gallery.EnrolmentSample;
import app.mien.gallery.PersonNameValidator;
import app.mien.media.MediaFileScanner;
import app.mien.media.UnsupportedFiles;
import app.mien.media.VideoInput;
import app.mien.recognition.Enrolment;
import app.mien.recognition.LabelledDirectories;
import app.mien.vision.FaceDetectionPipeline;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "enrol",
    aliases = "enroll",
    description = "Add people and their photos to the gallery, then train.",
    footer = {
      "%nRunning it again adds only what is new.%n%nExamples:",
      "  mien enrol sample-faces/enrol",
      "  mien enrol --name A passport.jpg more-photos clip.mp4",
      "  mien enrol --name A --camera 0",
      "  mien enrol --tagged ~/Pictures"
    })
final class EnrolCommand extends GalleryCommand {
  @Parameters(
      paramLabel = "PATH",
      description =
          "Folders with one subfolder a person; or, with --name, that person's photos and videos.")
  List<String> arguments = List.of();

  @Option(names = "--name", paramLabel = "NAME", description = "Who every PATH shows.")
  @Nullable String name;

  @Option(
      names = "--camera",
      paramLabel = "N",
      description = "Take the photos now, with prompts: a camera's number, name or address.")
  @Nullable String camera;

  @Option(
      names = "--certificate",
      paramLabel = "FINGERPRINT_OR_FILE",
      description = "Accept this certificate of an rtsps or https camera.")
  @Nullable String certificate;

  @Option(
      names = "--force",
      description = "Also add faces that are too poor, or that seem to be someone else's.")
  boolean force;

  @Option(
      names = "--tagged",
      description =
          "Take the names from the photos' face tags, as digiKam, Lightroom and Picasa write them.")
  boolean tagged;

  @Option(names = "--no-train", description = "Leave training until it is needed.")
  boolean noTrain;

  @Mixin DetectionOptions detector;

  private final UnsupportedFiles unsupported = new UnsupportedFiles();
  private List<Path> paths = List.of();
  private boolean hasForceableSkips;

  @Override
  void prepare() {
    paths = arguments.stream().map(this::toPath).toList();
    if (paths.isEmpty() == (camera == null)) {
      throw createUsageError("Give either the photos, videos or folders to enrol, or --camera.");
    }
    if (tagged && (name != null || camera != null)) {
      throw createUsageError(
          "--tagged takes the names from the photos, so it excludes --name and --camera.");
    }
    if (certificate != null && camera == null) {
      throw createUsageError("--certificate needs --camera.");
    }
    if (camera != null && name == null) {
      throw createUsageError("Say who is at the camera, with --name.");
    }
    FaceDetectionPipeline.preload();
  }

  /** An address may hold a password, so it must never be shown as a missing file's name. */
  private Path toPath(String argument) {
    if (VideoInput.parse(argument) instanceof VideoInput.VideoFile file) {
      return file.path();
    }
    throw createUsageError("Give a network camera's address with --camera.");
  }

  @Override
  void run(Mien mien) {
    if (name != null && camera != null) {
      VideoInput input = VideoInput.camera(camera);
      enrolFromCamera(
          mien,
          PersonNameValidator.normalise(name),
          certificate == null ? input : input.withCertificate(certificate));
    } else if (tagged) {
      enrolFromTags(mien);
    } else {
      enrolFromFiles(mien, name == null ? findFilesBySubdirectory() : findFilesOfPerson(name));
    }
    if (hasForceableSkips) {
      err().println("To add photos that are too poor or show someone else, repeat with --force.");
    }
    if (!noTrain) {
      retrain(mien);
    }
  }

  /** Ctrl-C ends the capture, and the process exits only after the samples so far are stored. */
  private void enrolFromCamera(Mien mien, String person, VideoInput input) {
    try (var signalHandler = new ShutdownSignalHandler()) {
      var stopRequested = new AtomicBoolean();
      signalHandler.setStopAction(() -> stopRequested.set(true));
      storeCameraSamples(
          mien,
          person,
          mien.enrolment()
              .captureSamples(
                  input, detector.createDetector(), err()::println, stopRequested::get));
    }
  }

  private void storeCameraSamples(Mien mien, String person, List<EnrolmentSample> faces) {
    List<String> warnings = mien.enrolment().findConflicts(person, faces);
    warnings.forEach(err()::println);
    if (!warnings.isEmpty() && !force && !isInteractive()) {
      throw new MienException(
          "Nothing was added. To add these photos anyway, repeat with --force.");
    }
    confirm(warnings.isEmpty() || force, "Add these photos to " + person + " anyway?");
    int added = mien.enrolment().confirm(person, faces).size();
    printEnrolment(new Enrolment(person, added, faces.size() - added, List.of()));
  }

  private void enrolFromFiles(Mien mien, SequencedMap<String, List<Path>> people) {
    try (var bar = new ProgressBar(err(), "Enrolling")) {
      mien.enrolment()
          .enrol(
              people,
              detector.createDetector(),
              force,
              enrolment -> {
                bar.clear();
                printEnrolment(enrolment);
              },
              bar);
    }
  }

  private void enrolFromTags(Mien mien) {
    List<Enrolment> enrolments;
    try (var bar = new ProgressBar(err(), "Enrolling")) {
      enrolments = mien.library().enrolTagged(paths, detector.createDetector(), force, bar);
    }
    enrolments.forEach(this::printEnrolment);
    if (enrolments.isEmpty()) {
      reportFailure(
          "No photo there has a named face tag. To group untagged photos: mien library scan FOLDER");
    }
  }

  private SequencedMap<String, List<Path>> findFilesOfPerson(String input) {
    var people = new LinkedHashMap<String, List<Path>>();
    List<Path> files =
        paths.stream()
            .flatMap(path -> MediaFileScanner.findPhotosAndVideos(path, unsupported).stream())
            .toList();
    unsupported.describe().ifPresent(err()::println);
    people.put(PersonNameValidator.normalise(input), files);
    if (files.isEmpty()) {
      reportFailure("No photos or videos were found there.");
    }
    return people;
  }

  private SequencedMap<String, List<Path>> findFilesBySubdirectory() {
    LabelledDirectories found =
        LabelledDirectories.read(
            paths, path -> MediaFileScanner.findPhotosAndVideos(path, unsupported));
    unsupported.describe().ifPresent(err()::println);
    if (found.people().isEmpty() && found.invalidNames().isEmpty()) {
      throw createUsageError(
          """
          %s Either name the one person shown:
            mien enrol --name NAME "%2$s"
          or sort the photos into one subfolder for each person, such as
          "%3$s", and run:
            mien enrol FOLDER\
          """
              .formatted(
                  found.unlabelled().isEmpty()
                      ? "No photos were found."
                      : "These photos have no name.",
                  paths.getFirst(),
                  Path.of("FOLDER", "NAME", "1.jpg")));
    }
    found.invalidNames().forEach((directory, reason) -> reportFailure(directory + ": " + reason));
    for (Path file : found.unlabelled()) {
      err().println(file + ": skipped: it is in no person's subfolder");
    }
    return found.people();
  }

  private void printEnrolment(Enrolment enrolment) {
    for (Enrolment.Skip skip : enrolment.skipped()) {
      if (skip.cause() == Enrolment.Cause.UNREADABLE) {
        // The readers of videos and metadata name the file themselves.
        boolean named = skip.reason().contains(skip.file() + ": ");
        reportFailure(named ? skip.reason() : skip.file() + ": " + skip.reason());
      } else if (skip.cause() == Enrolment.Cause.DIFFERENT_PERSON) {
        reportFailure(skip.file() + ": skipped: " + skip.reason());
      } else {
        err().println(skip.file() + ": skipped: " + skip.reason());
      }
    }
    hasForceableSkips |= enrolment.skipped().stream().anyMatch(skip -> skip.cause().isForceable());
    if (enrolment.name().isEmpty()) {
      return;
    }
    if (enrolment.added() + enrolment.known() == 0) {
      reportFailure(enrolment.name() + ": no photo could be enrolled");
    } else {
      String known = enrolment.known() == 0 ? "" : ", " + enrolment.known() + " enrolled already";
      out()
          .println(
              enrolment.name() + ": " + formatCount(enrolment.added(), "photo") + " added" + known);
    }
  }
}
