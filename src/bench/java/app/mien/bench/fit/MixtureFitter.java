package app.mien.bench.fit;

import app.mien.math.Vectors;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fits a Gaussian mixture by k-means, in the layout of {@link ImpostorModel#components}. */
final class MixtureFitter {
  private static final int ITERATIONS = 25;

  private MixtureFitter() {}

  static List<float[][]> fit(List<float[]> vectors, int componentCount, int rank) {
    List<float[]> means =
        IntStream.range(0, componentCount)
            .mapToObj(k -> vectors.get(k * vectors.size() / componentCount))
            .toList();
    Collection<List<float[]>> groups = List.of();
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
      List<float[]> current = means;
      groups =
          vectors.stream()
              .collect(
                  Collectors.groupingBy(
                      vector -> findNearest(vector, current), TreeMap::new, Collectors.toList()))
              .values();
      means = groups.stream().map(Vectors::mean).toList();
    }
    System.out.println(
        "Smallest mixture component: "
            + groups.stream().mapToInt(List::size).min().orElseThrow()
            + " faces");
    return groups.stream().map(group -> fitComponent(group, rank)).toList();
  }

  private static int findNearest(float[] vector, List<float[]> means) {
    float[] closeness = new float[means.size()];
    for (int k = 0; k < closeness.length; k++) {
      closeness[k] =
          Vectors.dot(vector, means.get(k)) - Vectors.dot(means.get(k), means.get(k)) / 2;
    }
    return Vectors.argmax(closeness);
  }

  private static float[][] fitComponent(List<float[]> group, int rank) {
    float[] mean = Vectors.mean(group);
    var principal =
        PrincipalAxes.fit(
            group.stream().map(vector -> Vectors.sumScaled(vector, -1, mean)).toList(), rank);
    float[][] component = new float[1 + rank][];
    component[0] = mean;
    for (int k = 0; k < rank; k++) {
      component[1 + k] =
          Vectors.scale(principal.axes()[k], (float) Math.sqrt(principal.variances()[k]));
    }
    return component;
  }
}
