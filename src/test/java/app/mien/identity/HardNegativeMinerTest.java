package app.mien.identity;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HardNegativeMinerTest {
  private final SyntheticFaces faces = new SyntheticFaces();
  private final float[] family = faces.createPerson();

  /** Relatives are similar enough for some to have more neighbours than are kept. */
  private TrainingPlan.Subject createRelative() {
    return TrainingPlan.Subject.of(faces.createSubject(List.of(faces.perturb(family, 0.8f))));
  }

  private static List<HardNegativeMiner.Neighbour> sortAll(
      List<TrainingPlan.Subject> subjects, int self) {
    return IntStream.range(0, subjects.size())
        .mapToObj(index ->
            new HardNegativeMiner.Neighbour(
                index, subjects.get(self).centroid().score(subjects.get(index).centroid())))
        .filter(neighbour -> neighbour.index() != self && neighbour.score() > 0)
        .sorted(Comparator.comparingDouble(neighbour -> -neighbour.score()))
        .limit(20)
        .toList();
  }

  @Test
  void anIncrementalSearchEqualsAFullSearchAfterAnyChanges() {
    var random = new SplittableRandom(7);
    var subjects = new ArrayList<>(Stream.generate(this::createRelative).limit(60).toList());
    var previous = new HashMap<Long, long[]>();
    assertThat(HardNegativeMiner.findNeighbours(subjects, 0, previous))
        .anyMatch(neighbours -> neighbours.size() == 20);

    for (int round = 0; round < 100; round++) {
      for (int changeCount = random.nextInt(4); changeCount > 0; changeCount--) {
        int index = random.nextInt(subjects.size());
        switch (random.nextInt(3)) {
          case 0 -> subjects.add(index, createRelative());
          case 1 -> subjects.set(index, createRelative());
          default -> subjects.remove(index);
        }
      }
      var result = HardNegativeMiner.findNeighbours(subjects, 0, previous);
      assertThat(result)
          .isEqualTo(
              IntStream.range(0, subjects.size())
                  .mapToObj(index -> sortAll(subjects, index))
                  .toList());
      previous.clear();
      for (int index = 0; index < subjects.size(); index++) {
        previous.put(
            subjects.get(index).key(),
            result.get(index).stream()
                .mapToLong(neighbour -> subjects.get(neighbour.index()).key())
                .toArray());
      }
    }
  }
}
