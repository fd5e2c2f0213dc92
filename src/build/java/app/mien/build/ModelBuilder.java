package app.mien.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes {@code models/*.onnx}, unless this version of the converter has already made them. */
public final class ModelBuilder {
  private static final List<ConversionSpec> SPECS =
      List.of(
          new ConversionSpec(
              "facemesh-detection-full",
              "detector",
              ConversionSpec.ANY_SIZE,
              127.5f,
              127.5f,
              List.of("/d2sp_classifier_face_4", "/d2sp_regressor_face_4")),
          new ConversionSpec(
              "facemesh",
              "mesh",
              192,
              0,
              255,
              List.of("/output_mesh/Reshape", "/output_faceflag/Reshape")),
          new ConversionSpec(
              "mobilefacenet", "embedder", 112, 127.5f, 128, List.of("/SpatialSqueeze")));

  private ModelBuilder() {}

  /** The one argument is the project's directory. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Path project = Path.of(args[0]);
    Path models = Files.createDirectories(project.resolve("models"));
    Path stamp = models.resolve("recipe.sha256");
    String converter = computeChecksum(project.resolve("src/build/java/app/mien/build"));
    if (Files.exists(stamp)
        && Files.readString(stamp).equals(converter)
        && SPECS.stream().allMatch(spec -> Files.exists(models.resolve(spec.getFileName())))) {
      return;
    }
    Files.deleteIfExists(stamp);
    Map<String, byte[]> files =
        new ModelPackage(models).read(SPECS.stream().map(ConversionSpec::source).toList());
    for (ConversionSpec spec : SPECS) {
      var graph =
          new TfjsGraph(files.get(spec.source() + ".json"), files.get(spec.source() + ".bin"));
      Files.write(
          models.resolve(spec.getFileName()), new TfjsToOnnxConverter(graph, spec).toOnnx());
    }
    Files.writeString(stamp, converter);
  }

  private static String computeChecksum(Path sources) throws IOException {
    MessageDigest digest = ModelPackage.createSha256();
    try (Stream<Path> files = Files.list(sources)) {
      for (Path file : files.sorted().toList()) {
        digest.update(Files.readAllBytes(file));
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}
