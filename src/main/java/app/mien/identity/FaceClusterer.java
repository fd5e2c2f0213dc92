package app.mien.identity;

import app.mien.math.Vectors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Average-linkage clustering on {@link FaceTemplate#score}. The mean score between two clusters is
 * the score between their unnormalised means, so a merge costs one vector addition.
 */
public final class FaceClusterer {
  /** An approximate round that merges a smaller fraction of the clusters than this is the last. */
  private static final double MIN_MERGED_FRACTION = 0.02;

  private final float threshold;
  private final float sameImageThreshold;

  private static final class Cluster {
    final List<Integer> members = new ArrayList<>(1);
    final Set<Long> images = HashSet.newHashSet(1);
    FaceTemplate mean;
    Cluster parent = this;
    boolean fixed;

    Cluster(int index, FaceTemplate template, long image) {
      members.add(index);
      images.add(image);
      mean = template;
    }

    Cluster findRoot() {
      Cluster root = this;
      while (!root.isRoot()) {
        root = root.parent;
      }
      parent = root;
      return root;
    }

    boolean isRoot() {
      return parent.equals(this);
    }

    void merge(Cluster other) {
      float fraction = (float) other.members.size() / (members.size() + other.members.size());
      float[] vector = Vectors.scale(mean.vector(), 1 - fraction);
      Vectors.addScaled(vector, fraction, other.mean.vector());
      mean =
          new FaceTemplate(
              vector,
              (1 - fraction) * mean.impostorLevel() + fraction * other.mean.impostorLevel());
      members.addAll(other.members);
      images.addAll(other.images);
      fixed |= other.fixed;
      other.parent = this;
    }
  }

  /** A merge candidate. Its score is stale if either cluster has grown since. */
  private record Edge(Cluster first, Cluster second, float score) {}

  private FaceClusterer(float threshold, float sameImageThreshold) {
    this.threshold = threshold;
    this.sameImageThreshold = sameImageThreshold;
  }

  /**
   * Partitions {@code items}. Two clusters are merged while the mean score between their members is
   * above {@code threshold}.
   *
   * @return the clusters, largest first; ties and members keep the order of {@code items}
   */
  public static <T> List<List<T>> cluster(
      List<T> items, Function<T, FaceTemplate> template, float threshold) {
    List<Cluster> clusters = createSingletons(items, template, _ -> 0);
    new FaceClusterer(threshold, threshold).mergeUntilStable(clusters);
    return listMembers(clusters, items);
  }

  /**
   * Partitions faces from many images by person: average linkage at the match threshold, then a
   * second pass on the clusters' centroids at the duplicate threshold. A centroid averages out pose
   * and light, so it attracts hard faces whose mean score against single faces is low.
   *
   * @param fixedGroups further items, in non-empty groups. A group may grow, but is neither split
   *     nor merged with another
   * @param image the id of an item's image. Only a mirror or a collage shows one person twice, so
   *     clusters that have an image in common are merged only if they certainly are one person
   * @return the clusters, largest first
   */
  public static <T> List<List<T>> groupByPerson(
      FeatureSpace space,
      List<T> items,
      List<List<T>> fixedGroups,
      Function<T, FaceTemplate> template,
      ToLongFunction<T> image) {
    List<T> allItems =
        Stream.concat(fixedGroups.stream().flatMap(List::stream), items.stream()).toList();
    List<Cluster> clusters = createSingletons(allItems, template, image);
    int start = 0;
    for (List<T> group : fixedGroups) {
      Cluster first = clusters.get(start);
      first.fixed = true;
      clusters.subList(start + 1, start + group.size()).forEach(first::merge);
      start += group.size();
    }
    clusters.removeIf(cluster -> !cluster.isRoot());
    SimilarityThresholds thresholds = space.thresholds();
    new FaceClusterer(thresholds.match(), thresholds.certain()).mergeUntilStable(clusters);
    clusters.stream()
        .filter(cluster -> cluster.members.size() > 1)
        .forEach(cluster -> cluster.mean = space.createCentroid(cluster.mean.vector()));
    new FaceClusterer(thresholds.duplicate(), thresholds.certain()).mergeUntilStable(clusters);
    return listMembers(clusters, allItems);
  }

  private static <T> List<Cluster> createSingletons(
      List<T> items, Function<T, FaceTemplate> template, ToLongFunction<T> image) {
    var clusters = new ArrayList<Cluster>();
    items.forEach(item ->
        clusters.add(new Cluster(clusters.size(), template.apply(item), image.applyAsLong(item))));
    return clusters;
  }

  private static <T> List<List<T>> listMembers(List<Cluster> clusters, List<T> items) {
    return clusters.stream()
        .map(cluster -> cluster.members.stream().sorted().toList())
        .sorted(
            Comparator.comparingInt((List<Integer> members) -> -members.size())
                .thenComparing(List::getFirst))
        .map(members -> members.stream().map(items::get).toList())
        .toList();
  }

  /** Each round considers only each cluster's nearest neighbours, so one round is not enough. */
  private void mergeUntilStable(List<Cluster> clusters) {
    while (clusters.size() > 1) {
      int count = clusters.size();
      mergeNeighbours(clusters);
      clusters.removeIf(cluster -> !cluster.isRoot());
      double minMerges =
          clusters.size() > NeighbourGraph.MAX_EXACT_SIZE ? MIN_MERGED_FRACTION * count : 1;
      if (count - clusters.size() < minMerges) {
        return;
      }
    }
  }

  private void mergeNeighbours(List<Cluster> clusters) {
    var edges = new PriorityQueue<Edge>(Comparator.comparingDouble(Edge::score).reversed());
    NeighbourGraph.build(clusters.stream().map(cluster -> cluster.mean).toList(), threshold)
        .forEachEdge((first, second, score) ->
            edges.add(new Edge(clusters.get(first), clusters.get(second), score)));
    for (Edge edge; (edge = edges.poll()) != null; ) {
      Cluster first = edge.first.findRoot();
      Cluster second = edge.second.findRoot();
      if (first.equals(second) || (first.fixed && second.fixed)) {
        continue;
      }
      float score = first.mean.score(second.mean);
      if (score >= edge.score) {
        boolean firstIsLarger = first.members.size() >= second.members.size();
        Cluster larger = firstIsLarger ? first : second;
        Cluster smaller = firstIsLarger ? second : first;
        if (score > sameImageThreshold || Collections.disjoint(larger.images, smaller.images)) {
          larger.merge(smaller);
        }
      } else if (score > threshold) {
        edges.add(new Edge(first, second, score));
      }
    }
  }
}
