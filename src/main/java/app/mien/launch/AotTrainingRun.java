package app.mien.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.mien.cli.MienCommand;
import app.mien.platform.OutputFile;
import app.mien.platform.TempSampleDirectory;
import app.mien.ui.DesktopApplication;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;

/**
 * Runs the common commands once on the sample faces, so that the JDK can record its start-up cache.
 */
final class AotTrainingRun {
  /** The argument with which the launchers and the packager ask for it. */
  static final String ARGUMENT = "--rehearse";

  private AotTrainingRun() {}

  static void run() throws IOException {
    try (var samples = TempSampleDirectory.unpack()) {
      Path directory = samples.directory();
      Path home = directory.resolve("gallery");
      Path jpeg = directory.resolve("photo.jpg");
      write(jpeg, createCameraSizedJpeg(directory.resolve("unseen/A/2.png")));
      runCommand("--help");
      runCommand("--home", home, "enrol", directory.resolve("enrol"));
      runCommand("--home", home, "train");
      runCommand("--home", home, "people", "list");
      runCommand("--home", home, "identify", jpeg);
      runCommand(
          "--home",
          home,
          "identify",
          jpeg,
          directory.resolve("strangers"),
          directory.resolve("unseen/A"));
      runCommand("--home", home, "identify", "--json", directory.resolve("unseen"));
      runCommand("--home", home, "identify", "--csv", directory.resolve("strangers"));
      runCommand("--home", home, "evaluate", "--known", directory.resolve("unseen"));

      Path table =
          write(
              directory.resolve("xor.csv"), "a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n".getBytes(UTF_8));
      Path network = directory.resolve("xor.json");
      for (String trainer : List.of("online", "batch", "lm")) {
        runCommand("net", "train", table, "--trainer", trainer, "--save", network);
      }
      runCommand("net", "predict", network, table);

      // One second of sample-faces/unseen/A/2.png, as H.264.
      Path video = directory.resolve("video.mp4");
      try (InputStream in = AotTrainingRun.class.getResourceAsStream("rehearsal.mp4")) {
        write(video, in.readAllBytes());
      }
      runCommand("--home", home, "watch", "--video", video);
      DesktopApplication.runForAotTraining(home, video);
    }
  }

  /** Small JPEGs take another decoder than photos do. */
  private static byte[] createCameraSizedJpeg(Path face) throws IOException {
    var photo = new BufferedImage(640, 480, BufferedImage.TYPE_3BYTE_BGR);
    photo.createGraphics().drawImage(ImageIO.read(face.toFile()), 200, 100, 184, 224, null);
    var file = new ByteArrayOutputStream();
    ImageIO.write(photo, "jpg", file);
    return file.toByteArray();
  }

  private static Path write(Path file, byte[] content) {
    new OutputFile(file, OutputFile.Kind.NEW_FILE).write(content);
    return file;
  }

  private static void runCommand(Object... args) {
    var nowhere = new PrintWriter(Writer.nullWriter());
    String[] words = Arrays.stream(args).map(String::valueOf).toArray(String[]::new);
    if (MienCommand.run(new DefaultFrontEndLauncher(), nowhere, nowhere, words) != 0) {
      throw new IllegalStateException("The rehearsal failed at " + String.join(" ", words));
    }
  }
}
