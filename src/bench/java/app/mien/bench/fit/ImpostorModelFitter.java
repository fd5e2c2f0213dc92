package app.mien.bench.fit;

import app.mien.identity.FeatureSpace;
import app.mien.identity.ImpostorModel;
import app.mien.identity.Whitening;
import app.mien.math.Vectors;
import app.mien.network.Layer;
import app.mien.vision.PixelExtractor;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fits both impostor models to the background sets. Every random choice is seeded. */
public final class ImpostorModelFitter {
  private static final int WHITENING_RANK = 256;

  /** Regularises the whitening: the variance assumed in every direction. */
  private static final float WHITENING_FLOOR = 0.0003f;

  /** Smaller populations get smaller counts, so that each is measured at a similar quantile. */
  private static final Map<Background.Population, Integer> TOP_COUNTS =
      Map.of(
          Background.Population.LFW,
          30,
          Background.Population.FAIRFACE,
          8,
          Background.Population.DEGRADED,
          24);

  private ImpostorModelFitter() {}

  /** The arguments are the data directory and the output directory. */
  public static void main(String[] args) throws IOException {
    List<Background.Face> faces = Background.read(Path.of(args[0]));
    System.out.println(faces.size() + " faces, including degraded copies");
    write(Path.of(args[1], "impostors-embedding.bin"), fitEmbeddingModel(faces));
    write(Path.of(args[1], "impostors-pixels.bin"), fitPixelModel(faces));
  }

  private static ImpostorModel fitEmbeddingModel(List<Background.Face> faces) {
    var identity =
        new Whitening(
            new float[faces.getFirst().embedding().length], new float[0][], new float[0], 1);
    List<LevelTrainer.Sample> samples = toSamples(faces, Background.Face::embedding);
    return new ImpostorModel(
        identity,
        new LevelTrainer(samples, TOP_COUNTS).train(128, 40, 1.1f),
        fitMixture(samples, 32, 48));
  }

  private static ImpostorModel fitPixelModel(List<Background.Face> faces) {
    Whitening whitening =
        fitWhitening(
            faces.stream().filter(face -> face.population() == Background.Population.LFW).toList());
    List<LevelTrainer.Sample> samples =
        toSamples(
            faces.stream()
                .filter(face ->
                    face.population() != Background.Population.DEGRADED || face.person() % 3 == 0)
                .toList(),
            face -> whitening.apply(face.pixels()));
    return new ImpostorModel(
        whitening,
        new LevelTrainer(samples, TOP_COUNTS).train(32, 12, 1),
        fitMixture(samples, 1, 256));
  }

  private static List<LevelTrainer.Sample> toSamples(
      List<Background.Face> faces, Function<Background.Face, float[]> vector) {
    return faces.stream()
        .map(face ->
            new LevelTrainer.Sample(
                vector.apply(face), face.person(), face.person(), face.population()))
        .toList();
  }

  private static List<float[][]> fitMixture(
      List<LevelTrainer.Sample> samples, int componentCount, int rank) {
    return MixtureFitter.fit(
        samples.stream().map(LevelTrainer.Sample::vector).toList(), componentCount, rank);
  }

  /** Whitens the within-person covariance, which mirror images and one-pixel shifts augment. */
  private static Whitening fitWhitening(List<Background.Face> faces) {
    var extractor = new PixelExtractor(FeatureSpace.FITTED_PIXEL_SIZE);
    var all = new ArrayList<float[]>();
    var deviations = new ArrayList<float[]>();
    for (List<Background.Face> person :
        faces.stream().collect(Collectors.groupingBy(Background.Face::person)).values()) {
      List<float[]> images =
          person.stream().flatMap(face -> extractor.augment(face.pixels()).stream()).toList();
      all.addAll(images);
      if (person.size() > 1) {
        float[] mean = Vectors.mean(images);
        for (float[] image : images) {
          deviations.add(Vectors.sumScaled(image, -1, mean));
          deviations.add(computeGradient(image, deviations.size() % 3 == 0 ? extractor.size() : 1));
        }
      }
    }
    var principal = PrincipalAxes.fit(deviations, WHITENING_RANK);
    float[] variances = principal.variances();
    float[] shrinkage = new float[WHITENING_RANK];
    for (int k = 0; k < WHITENING_RANK; k++) {
      shrinkage[k] =
          1
              - (float)
                  Math.sqrt(
                      (variances[WHITENING_RANK - 1] + WHITENING_FLOOR)
                          / (variances[k] + WHITENING_FLOOR));
    }
    var unscaled = new Whitening(Vectors.mean(all), principal.axes(), shrinkage, 1);
    double meanNorm =
        all.stream()
            .mapToDouble(image -> Vectors.norm(unscaled.apply(image)))
            .average()
            .orElseThrow();
    return new Whitening(unscaled.mean(), principal.axes(), shrinkage, (float) (1 / meanNorm));
  }

  /** The central difference of a row-major image: horizontal for stride 1, vertical for a row. */
  private static float[] computeGradient(float[] image, int stride) {
    float[] gradient = new float[image.length];
    for (int index = stride; index < image.length - stride; index++) {
      gradient[index] = image[index + stride] - image[index - stride];
    }
    return Vectors.scale(gradient, 0.85f);
  }

  /** Writes the layout that {@link ImpostorModel} reads. */
  private static void write(Path file, ImpostorModel model) throws IOException {
    try (var out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      Whitening whitening = model.whitening();
      writeMatrix(out, whitening.mean());
      writeMatrix(out, whitening.axes());
      writeMatrix(out, whitening.shrinkage());
      writeMatrix(out, new float[] {whitening.gain()});
      for (Layer layer : List.of(model.levelNetwork().hidden(), model.levelNetwork().output())) {
        float[] biases = new float[layer.getUnitCount()];
        for (int unit = 0; unit < biases.length; unit++) {
          biases[unit] = layer.getBias(unit);
        }
        writeMatrix(
            out,
            IntStream.range(0, biases.length).mapToObj(layer::getWeights).toArray(float[][]::new));
        writeMatrix(out, biases);
      }
      for (float[][] component : model.components()) {
        writeMatrix(out, component);
      }
    }
  }

  private static void writeMatrix(DataOutputStream out, float[]... rows) throws IOException {
    out.writeInt(rows.length);
    out.writeInt(rows.length == 0 ? 0 : rows[0].length);
    for (float[] row : rows) {
      for (float value : row) {
        out.writeFloat(value);
      }
    }
  }
}
