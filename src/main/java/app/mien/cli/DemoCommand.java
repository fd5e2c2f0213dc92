package app.mien.cli;

import app.mien.Mien;
import app.mien.error.MienException;
import app.mien.identity.Identity;
import app.mien.media.BgrImage;
import app.mien.media.MediaFileScanner;
import app.mien.media.Photo;
import app.mien.platform.TempSampleDirectory;
import app.mien.recognition.Identification;
import app.mien.recognition.TrainingOptions;
import app.mien.report.Annotator;
import app.mien.report.ImageMontage;
import app.mien.report.ReportFiles;
import app.mien.vision.FaceDetectionPipeline;
import app.mien.vision.FeatureKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Try Mien on the sample faces. Your gallery is not touched.",
    footer = {"%nExample:", "  mien demo --picture result.png"})
final class DemoCommand extends Subcommand {
  private static final String ROW = "%-18s %-24s %s%n";

  @Option(
      names = "--picture",
      paramLabel = "FILE.png",
      description = "Where to write the annotated picture. The default is ${DEFAULT-VALUE}.")
  Path image = Path.of("mien-demo.png");

  @Override
  void run() {
    ReportFiles.ofPng(image).check();
    FaceDetectionPipeline.preload();
    try (var samples = TempSampleDirectory.unpack();
        Mien mien = Mien.open(samples.directory().resolve("gallery"))) {
      mien.enrol(samples.directory().resolve("enrol"))
          .forEach(e -> out().println("Enrolled " + e.name() + " from " + e.added() + " photos."));
      var photos =
          new ArrayList<>(MediaFileScanner.findPhotos(samples.directory().resolve("unseen")));
      photos.addAll(MediaFileScanner.findPhotos(samples.directory().resolve("strangers")));
      List<String> byPixels = identifyAll(mien, FeatureKind.PIXELS, photos);
      List<String> byEmbedding = identifyAll(mien, FeatureKind.EMBEDDING, photos);
      out().printf("%n" + ROW, "Photo", "Embedding features", "Pixel features");
      for (int n = 0; n < photos.size(); n++) {
        Path file = samples.directory().relativize(photos.get(n));
        out().printf(ROW, file, byEmbedding.get(n), byPixels.get(n));
      }
      draw(mien, photos);
      out().printf("%nEach answer is a name, its code and the confidence. Wrote %s%n", image);
    } catch (IOException e) {
      throw MienException.of("Cannot write the demo's files", e);
    }
  }

  private static List<String> identifyAll(Mien mien, FeatureKind kind, List<Path> photos) {
    mien.train(TrainingOptions.DEFAULT.withFeatures(kind));
    return photos.parallelStream().map(photo -> describe(mien.identify(photo))).toList();
  }

  private static String describe(List<Identification> faces) {
    if (faces.isEmpty()) {
      return "no face";
    }
    Identity identity = faces.getFirst().identity();
    return String.format(
        Locale.ROOT, "%-7s  %s  %.2f", identity.label(), identity.code(), identity.confidence());
  }

  /** Identifies everyone again, this time in one image. */
  private void draw(Mien mien, List<Path> photos) {
    try (BgrImage montage = ImageMontage.of(photos.stream().map(Photo::read).toList(), 5)) {
      Annotator.draw(
          montage, mien.recogniser().identify(FaceDetectionPipeline.STANDARD.find(montage)));
      ReportFiles.ofPng(image).write(ReportFiles.markPng(montage.toPng()));
    }
  }
}
