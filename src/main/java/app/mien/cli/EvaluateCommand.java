package app.mien.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.mien.Mien;
import app.mien.identity.Evaluation;
import app.mien.media.MediaFileScanner;
import app.mien.media.UnsupportedFiles;
import app.mien.recognition.LabelledDirectories;
import app.mien.recognition.Recogniser;
import app.mien.report.EvaluationHtmlReport;
import app.mien.report.EvaluationSummary;
import app.mien.report.ReportFiles;
import app.mien.vision.FaceDetectionPipeline;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "evaluate",
    description = "Score the gallery on labelled photos that it was not trained on.",
    footer = {
      "%nEach photo is scored on the face in its middle.%n%nExample:",
      "  mien evaluate --known sample-faces/unseen \\",
      "      --strangers sample-faces/strangers --report report.html"
    })
final class EvaluateCommand extends GalleryCommand {
  @Option(
      names = "--known",
      required = true,
      paramLabel = "DIR",
      description = "One subfolder a person. Those not enrolled count as strangers.")
  Path known = Path.of("");

  @Option(names = "--strangers", paramLabel = "DIR", description = "Photos of other people.")
  @Nullable Path strangers;

  @Option(names = "--json", description = "Print the result as one JSON object.")
  boolean json;

  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "Write a page with the curves, and the faces of the worst mistakes.")
  @Nullable Path report;

  @Mixin DetectionOptions detector;

  @Override
  void prepare() {
    Optional.ofNullable(report).ifPresent(file -> ReportFiles.ofEvaluation(file).check());
    FaceDetectionPipeline.preload();
  }

  @Override
  void run(Mien mien) {
    Recogniser recogniser = requireRecogniser(mien);
    var unsupported = new UnsupportedFiles();
    LabelledDirectories labelled =
        LabelledDirectories.read(
            List.of(known), path -> MediaFileScanner.findPhotos(path, unsupported));
    List<Path> strangerPhotos =
        strangers == null ? List.of() : MediaFileScanner.findPhotos(strangers, unsupported);
    unsupported.describe().ifPresent(err()::println);
    if (labelled.people().isEmpty()) {
      throw createUsageError(known + " needs one subfolder of photos for each person.");
    }
    Set<String> enrolled = Set.copyOf(recogniser.classifier().names());
    long others = labelled.people().keySet().stream().filter(n -> !enrolled.contains(n)).count();
    if (others > 0) {
      err()
          .println(
              "Counting "
                  + formatCount(others, "subfolder")
                  + " with no enrolled name as strangers.");
    }
    var evaluator = mien.createEvaluator(detector.createDetector());
    Evaluation evaluation;
    try (var bar = new ProgressBar(err(), "Evaluating")) {
      evaluation = evaluator.evaluate(labelled.people(), strangerPhotos, bar);
    }
    evaluation.unreadable().forEach((file, reason) -> reportFailure(file + ": " + reason));
    var summary = new EvaluationSummary(evaluation);
    out().println(json ? summary.toJson() : summary.toText());
    if (report != null) {
      ReportFiles.ofEvaluation(report)
          .write(new EvaluationHtmlReport(evaluation, evaluator).toHtml().getBytes(UTF_8));
      err().println("Wrote " + report);
    }
  }
}
