package app.mien.identity;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds each person's most similar other people, exactly. Given the result of the previous
 * training, one new person costs one comparison with each of the others, and not one for every
 * pair.
 */
final class HardNegativeMiner {
  static final int MAX_NEIGHBOURS = 20;

  /** This many centroids stay in the processor's first-level cache while the others pass by. */
  private static final int BLOCK_SIZE = 32;

  /** The subject at {@code index}, and the score between the two centroids. */
  record Neighbour(int index, float score) {
    boolean ranksAbove(Neighbour other) {
      return score > other.score || (score == other.score && index < other.index);
    }
  }

  /** The best neighbours so far. The result does not depend on the order of the offers. */
  private static final class Ranking {
    final List<Neighbour> neighbours = new ArrayList<>();
    volatile float minScore;

    Ranking(float threshold) {
      minScore = Math.nextUp(threshold);
    }

    void offer(int index, float score) {
      if (score >= minScore) {
        insert(new Neighbour(index, score));
      }
    }

    private synchronized void insert(Neighbour neighbour) {
      int position = neighbours.size();
      while (position > 0 && neighbour.ranksAbove(neighbours.get(position - 1))) {
        position--;
      }
      // A previous neighbour whose network was deleted is offered a second time, as a changed one.
      if (position == 0 || neighbours.get(position - 1).index != neighbour.index) {
        neighbours.add(position, neighbour);
      }
      if (neighbours.size() > MAX_NEIGHBOURS) {
        neighbours.removeLast();
        minScore = neighbours.getLast().score;
      }
    }
  }

  private final FaceTemplate[] centroids;
  private final Ranking[] rankings;

  /** Whether a subject was not in the previous result. */
  private final boolean[] changed;

  /** Whether a subject must be compared with all others: it changed, or lost a neighbour. */
  private final boolean[] pending;

  private HardNegativeMiner(List<TrainingPlan.Subject> subjects, float threshold) {
    centroids = subjects.stream().map(TrainingPlan.Subject::centroid).toArray(FaceTemplate[]::new);
    rankings = subjects.stream().map(_ -> new Ranking(threshold)).toArray(Ranking[]::new);
    changed = new boolean[centroids.length];
    pending = new boolean[centroids.length];
  }

  /**
   * For each subject, the others that score above {@code threshold}, best first.
   *
   * @param previous the keys of each subject's neighbours in the previous result, by subject key
   */
  static List<List<Neighbour>> findNeighbours(
      List<TrainingPlan.Subject> subjects, float threshold, Map<Long, long[]> previous) {
    var miner = new HardNegativeMiner(subjects, threshold);
    var indexByKey = new HashMap<Long, Integer>();
    subjects.forEach(subject -> indexByKey.put(subject.key(), indexByKey.size()));
    IntStream.range(0, subjects.size())
        .parallel()
        .forEach(index ->
            miner.restoreRanking(index, previous.get(subjects.get(index).key()), indexByKey));
    int[] queries =
        IntStream.range(0, subjects.size()).filter(index -> miner.pending[index]).toArray();
    IntStream.range(0, Math.ceilDiv(queries.length, BLOCK_SIZE))
        .parallel()
        .forEach(block ->
            miner.compareWithAll(
                Arrays.copyOfRange(
                    queries,
                    block * BLOCK_SIZE,
                    Math.min(queries.length, (block + 1) * BLOCK_SIZE))));
    return Arrays.stream(miner.rankings).map(ranking -> ranking.neighbours).toList();
  }

  /** If no previous neighbour is gone, only a changed subject can displace one. */
  private void restoreRanking(
      int index, long @Nullable [] neighbourKeys, Map<Long, Integer> indexByKey) {
    if (neighbourKeys == null) {
      changed[index] = true;
      pending[index] = true;
      return;
    }
    for (long key : neighbourKeys) {
      Integer other = indexByKey.get(key);
      if (other == null) {
        pending[index] = true;
        rankings[index].neighbours.clear();
        return;
      }
      rankings[index].offer(other, centroids[index].score(centroids[other]));
    }
  }

  private void compareWithAll(int[] queries) {
    for (int other = 0; other < centroids.length; other++) {
      compareWith(queries, other);
    }
  }

  private void compareWith(int[] queries, int other) {
    for (int query : queries) {
      // A pair of pending subjects is scored once, for both.
      if (!pending[other] || other < query) {
        float score = centroids[query].score(centroids[other]);
        rankings[query].offer(other, score);
        if (pending[other] || changed[query]) {
          rankings[other].offer(query, score);
        }
      }
    }
  }
}
