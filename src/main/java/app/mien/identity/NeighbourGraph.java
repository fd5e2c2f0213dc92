package app.mien.identity;

import app.mien.math.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.IntStream;

/**
 * Each template's best-scoring neighbours above a threshold. A small set is compared exhaustively.
 * A large one is compared only within the leaves of a random-projection forest, which takes O(n log
 * n) time and may miss edges. The result is deterministic, on any number of processors.
 */
final class NeighbourGraph {
  private static final int MAX_DEGREE = 12;
  private static final int TREE_COUNT = 24;
  private static final int LEAF_SIZE = 192;

  /** Up to this size, comparing all pairs costs no more than the forest. */
  static final int MAX_EXACT_SIZE = TREE_COUNT * LEAF_SIZE;

  /** Receives one edge. */
  interface EdgeConsumer {
    void accept(int first, int second, float score);
  }

  private final FaceTemplate[] templates;
  // MAX_DEGREE slots for each template, best first. An empty slot has the threshold as its score.
  private final int[] neighbours;
  private final float[] scores;

  private NeighbourGraph(List<FaceTemplate> templates, float threshold) {
    this.templates = templates.toArray(FaceTemplate[]::new);
    neighbours = new int[MAX_DEGREE * templates.size()];
    scores = new float[neighbours.length];
    Arrays.fill(neighbours, -1);
    Arrays.fill(scores, threshold);
  }

  static NeighbourGraph build(List<FaceTemplate> templates, float threshold) {
    var graph = new NeighbourGraph(templates, threshold);
    int[] indices = IntStream.range(0, templates.size()).toArray();
    if (indices.length <= MAX_EXACT_SIZE) {
      graph.compareAllPairs(indices);
    } else {
      // Seeded by the size, so that each round of a clustering examines other pairs.
      var random = new SplittableRandom(indices.length);
      for (int tree = 0; tree < TREE_COUNT; tree++) {
        graph.searchSubtree(indices, random.split());
      }
    }
    return graph;
  }

  /** Subtrees hold disjoint indices, so they can update their slots in parallel. */
  private void searchSubtree(int[] indices, SplittableRandom random) {
    int leafCount = Math.ceilDiv(indices.length, LEAF_SIZE);
    if (leafCount == 1) {
      compareAllPairs(indices);
      return;
    }
    int[] sorted = sortByProjection(indices, random);
    int middle = (int) ((long) sorted.length * (leafCount / 2) / leafCount);
    SplittableRandom leftRandom = random.split();
    ForkJoinTask.invokeAll(
        ForkJoinTask.adapt(() -> searchSubtree(Arrays.copyOf(sorted, middle), leftRandom)),
        ForkJoinTask.adapt(
            () -> searchSubtree(Arrays.copyOfRange(sorted, middle, sorted.length), random)));
  }

  /** Projects on the difference of two members, which follows the data's principal directions. */
  private int[] sortByProjection(int[] indices, SplittableRandom random) {
    float[] axis =
        Vectors.sumScaled(
            templates[indices[random.nextInt(indices.length)]].vector(),
            -1,
            templates[indices[random.nextInt(indices.length)]].vector());
    // The projection in fixed point is the high half of the sort key, and the index the low half.
    long[] keys = new long[indices.length];
    for (int n = 0; n < keys.length; n++) {
      long projection = (long) (Vectors.dot(axis, templates[indices[n]].vector()) * (1 << 20));
      keys[n] = (projection << Integer.SIZE) | indices[n];
    }
    Arrays.sort(keys);
    return Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
  }

  private void compareAllPairs(int[] indices) {
    for (int a = 1; a < indices.length; a++) {
      FaceTemplate first = templates[indices[a]];
      for (int b = 0; b < a; b++) {
        float score = first.score(templates[indices[b]]);
        offerEdge(indices[a], indices[b], score);
        offerEdge(indices[b], indices[a], score);
      }
    }
  }

  private void offerEdge(int index, int neighbour, float score) {
    int start = MAX_DEGREE * index;
    int slot = start + MAX_DEGREE - 1;
    if (score <= scores[slot]) {
      return;
    }
    for (int existing = start; existing <= slot; existing++) {
      if (neighbours[existing] == neighbour) {
        return;
      }
    }
    for (; slot > start && score > scores[slot - 1]; slot--) {
      scores[slot] = scores[slot - 1];
      neighbours[slot] = neighbours[slot - 1];
    }
    scores[slot] = score;
    neighbours[slot] = neighbour;
  }

  void forEachEdge(EdgeConsumer consumer) {
    for (int slot = 0; slot < neighbours.length; slot++) {
      if (neighbours[slot] >= 0) {
        consumer.accept(slot / MAX_DEGREE, neighbours[slot], scores[slot]);
      }
    }
  }
}
