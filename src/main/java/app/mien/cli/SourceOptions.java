package app.mien.cli;

import app.mien.live.Source;
import app.mien.media.VideoInput;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that describe one camera or stream. */
final class SourceOptions {
  @Option(
      names = "--rotate",
      paramLabel = "DEGREES",
      description = "Rotate frames clockwise by 0, 90, 180 or 270. By default Mien finds it.")
  @Nullable Integer rotation;

  @Option(
      names = "--certificate",
      paramLabel = "FINGERPRINT_OR_FILE",
      description = "Accept this certificate from an rtsps or https camera.")
  @Nullable String certificate;

  boolean isAnyGiven() {
    return rotation != null || certificate != null;
  }

  Source createSource(VideoInput input) {
    return new Source(
        0,
        "",
        certificate == null ? input : input.withCertificate(certificate),
        rotation == null ? OptionalInt.empty() : OptionalInt.of(rotation));
  }
}
