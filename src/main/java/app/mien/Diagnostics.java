package app.mien;

import static java.util.Objects.requireNonNullElse;

import app.mien.error.Messages;
import app.mien.error.MienException;
import app.mien.gallery.Person;
import app.mien.identity.FeatureSpace;
import app.mien.media.Cameras;
import app.mien.media.OpenCvLoader;
import app.mien.media.Photo;
import app.mien.media.VideoInput;
import app.mien.media.ffmpeg.FfmpegLoader;
import app.mien.platform.TempSampleDirectory;
import app.mien.vision.FaceDetectionPipeline;
import app.mien.vision.FoundFace;
import app.mien.vision.OnnxRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Consumer;

/** Checks the installation. No result holds a face, a person's name or a password. */
public final class Diagnostics {
  /**
   * The result of one check.
   *
   * @param failed whether Mien cannot work until this is fixed
   * @param detail one or more lines
   */
  public record Finding(String subject, boolean failed, String detail) {}

  private final Consumer<Finding> listener;

  private Diagnostics(Consumer<Finding> listener) {
    this.listener = listener;
  }

  /** Runs every check, and reports each as it ends. Each camera is started for one frame. */
  public static void run(Path home, Consumer<Finding> listener) {
    var diagnostics = new Diagnostics(listener);
    diagnostics.check(
        "Mien",
        () ->
            requireNonNullElse(
                Mien.class.getPackage().getImplementationVersion(), "development build"));
    diagnostics.check("Java", () -> Runtime.version() + ", " + System.getProperty("java.vendor"));
    diagnostics.check("System", Diagnostics::describeSystem);
    diagnostics.check("OpenCV", () -> OpenCvLoader.getVersion() + ", loads");
    diagnostics.check("FFmpeg", () -> FfmpegLoader.getVersion() + ", loads");
    diagnostics.check("ONNX Runtime", () -> OnnxRuntime.getVersion() + ", loads");
    diagnostics.check("SQLite", Diagnostics::testDatabase);
    diagnostics.check("Models", Diagnostics::testModels);
    diagnostics.check("Gallery", () -> describeGallery(home));
    diagnostics.check("Cameras", Diagnostics::describeCameras);
  }

  private void check(String subject, Callable<String> check) {
    String detail;
    boolean failed = false;
    try {
      detail = check.call();
    } catch (Exception | LinkageError e) {
      detail = Messages.describe(e);
      failed = true;
    }
    // The home directory usually holds the user's name.
    String userHome = System.getProperty("user.home");
    listener.accept(
        new Finding(
            subject, failed, userHome.length() > 1 ? detail.replace(userHome, "~") : detail));
  }

  private static String describeSystem() {
    return "%s %s, %s, %d processors, %s"
        .formatted(
            System.getProperty("os.name"),
            System.getProperty("os.version"),
            System.getProperty("os.arch"),
            Runtime.getRuntime().availableProcessors(),
            System.getProperty("native.encoding"));
  }

  private static String testDatabase() throws IOException {
    try (var samples = TempSampleDirectory.unpack();
        var _ = Mien.open(samples.directory().resolve("gallery"))) {
      return "loads";
    }
  }

  private static String testModels() throws IOException {
    try (var samples = TempSampleDirectory.unpack()) {
      List<FoundFace> faces =
          FaceDetectionPipeline.STANDARD.find(
              Photo.read(samples.directory().resolve("unseen/A/2.png")));
      if (faces.size() != 1) {
        throw new MienException("They find " + faces.size() + " faces in a sample photo of one.");
      }
      var _ = FeatureSpace.createEmbeddingSpace().extractor().extract(faces.getFirst().crop());
      return "run, and find the face in a sample photo";
    }
  }

  private static String describeGallery(Path home) throws IOException {
    Path database = home.resolve("gallery.db");
    if (Files.notExists(database)) {
      return home + "\nnot created yet";
    }
    try (Mien mien = Mien.open(home)) {
      List<Person> people = mien.people();
      return String.format(
          Locale.ROOT,
          "%s\npeople: %,d, photos: %,d, network: %s\n%,.1f MB, %s, %,d MB free",
          home,
          people.size(),
          people.stream().mapToLong(Person::photos).sum(),
          mien.training().isUpToDate() ? "up to date" : "needs training",
          Files.size(database) / 1e6,
          Files.isWritable(database) && Files.isWritable(home) ? "writable" : "read-only",
          home.toFile().getUsableSpace() / 1_000_000);
    }
  }

  private static String describeCameras() {
    return Cameras.list().stream()
        .map(Diagnostics::describeCamera)
        .reduce((first, second) -> first + "\n" + second)
        .orElse("none found");
  }

  private static String describeCamera(VideoInput.Camera camera) {
    Cameras.Diagnosis diagnosis = Cameras.diagnose(camera);
    var lines = new ArrayList<String>();
    lines.add(
        camera.index()
            + ": "
            + removeOwnerName(camera.name())
            + " (--camera "
            + camera.selector()
            + ")");
    lines.add(
        "   "
            + (diagnosis.deliversFrames() ? "a frame arrives: " : "no frame: ")
            + diagnosis.result());
    diagnosis.formats().forEach(format -> lines.add("   offers " + format));
    return String.join("\n", lines);
  }

  /** A phone that serves as a camera is named after its owner. */
  static String removeOwnerName(String cameraName) {
    return cameraName.matches("(?i).*(iPhone|iPad|['’]s |Desk View|Windows Virtual Camera).*")
        ? "a phone or tablet"
        : cameraName;
  }
}
