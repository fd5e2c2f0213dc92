package app.mien.cli;

import app.mien.error.MienException;
import app.mien.vision.FaceDetectionPipeline;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The option of every command that looks for faces. */
final class DetectionOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(
      names = "--min-face",
      paramLabel = "PIXELS",
      description =
          "Look for faces down to this width, which takes longer."
              + " The default is 40, or 1/28 of the long side if that is more.")
  @Nullable Integer minFaceSize;

  FaceDetectionPipeline createDetector() {
    try {
      return minFaceSize == null
          ? FaceDetectionPipeline.STANDARD
          : FaceDetectionPipeline.withMinFaceSize(minFaceSize);
    } catch (MienException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }
}
