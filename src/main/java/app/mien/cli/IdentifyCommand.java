package app.mien.cli;

import app.mien.Mien;
import app.mien.error.MienException;
import app.mien.media.MediaFileScanner;
import app.mien.media.Photo;
import app.mien.media.UnsupportedFiles;
import app.mien.recognition.Identification;
import app.mien.recognition.OrderedParallelExecutor;
import app.mien.recognition.Recogniser;
import app.mien.report.AnnotatedImageWriter;
import app.mien.report.IdentificationFormat;
import app.mien.vision.FaceDetectionPipeline;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "identify",
    description = "Say who is in photos.",
    footer = {
      "%nExamples:",
      "  mien identify sample-faces/unseen sample-faces/strangers",
      "  mien identify --json party.jpg",
      "  mien identify holiday --annotate labelled"
    })
final class IdentifyCommand extends GalleryCommand {
  /** Up to this many photos, loading the fast JPEG decoder costs more time than it saves. */
  private static final int MAX_FAST_START_FILES = 4;

  @Parameters(arity = "1..*", paramLabel = "PATH", description = "Photos, or folders of them.")
  List<Path> paths;

  @Option(names = "--json", description = "Print one JSON object a photo.")
  boolean json;

  @Option(names = "--csv", description = "Print one CSV row a face.")
  boolean csv;

  @Option(
      names = "--annotate",
      paramLabel = "DIR",
      description = "Write copies with boxes and names here. Nothing is overwritten.")
  @Nullable Path annotate;

  @Mixin DetectionOptions finderOptions;

  /** {@code faces} is null if the file could not be read; {@code problem} is null on success. */
  private record FileResult(
      Path file, @Nullable List<Identification> faces, @Nullable String problem) {}

  @Override
  void prepare() {
    if (json && csv) {
      throw createUsageError("Choose either --json or --csv.");
    }
    FaceDetectionPipeline.preload();
  }

  @Override
  void run(Mien mien) {
    FaceDetectionPipeline detector = finderOptions.createDetector();
    Recogniser recogniser = requireRecogniser(mien);
    var unsupported = new UnsupportedFiles();
    List<Path> files =
        paths.stream()
            .flatMap(path -> MediaFileScanner.findPhotos(path, unsupported).stream())
            .toList();
    unsupported.describe().ifPresent(err()::println);
    if (files.isEmpty()) {
      err().println("No photos were found there.");
    }
    AnnotatedImageWriter copies =
        annotate == null ? null : new AnnotatedImageWriter(annotate, paths);
    IdentificationFormat format =
        json
            ? IdentificationFormat.JSON
            : csv ? IdentificationFormat.CSV : IdentificationFormat.TEXT;
    format.getHeader().forEach(out()::println);
    try (var bar = new ProgressBar(err(), "Identifying")) {
      OrderedParallelExecutor.run(
          files,
          file ->
              identify(file, files.size() <= MAX_FAST_START_FILES, detector, recogniser, copies),
          result -> {
            bar.clear();
            print(result, format);
          },
          bar);
    }
  }

  private static FileResult identify(
      Path file,
      boolean prefersFastStart,
      FaceDetectionPipeline detector,
      Recogniser recogniser,
      @Nullable AnnotatedImageWriter copies) {
    List<Identification> faces = null;
    try {
      Photo photo = prefersFastStart ? Photo.read(file).preferFastStart() : Photo.read(file);
      faces = recogniser.identify(detector.find(photo));
      if (copies != null) {
        copies.write(file, photo, faces);
      }
      return new FileResult(file, faces, null);
    } catch (MienException e) {
      return new FileResult(file, faces, e.getMessage());
    }
  }

  private void print(FileResult result, IdentificationFormat format) {
    if (result.faces != null) {
      format.format(result.file, result.faces).forEach(out()::println);
    } else if (result.problem != null) {
      format.formatFailure(result.file, result.problem).forEach(out()::println);
    }
    if (result.problem != null) {
      reportFailure(result.file + ": " + result.problem);
    }
    if (out().checkError()) {
      throw new MienException("The results could not be written.");
    }
  }
}
