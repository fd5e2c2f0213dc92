package app.mien.bench;

import app.mien.network.NetworkChoices;
import app.mien.network.Trainer;
import app.mien.tables.Table;
import app.mien.tables.TableTrainer;
import java.nio.file.Path;
import java.util.stream.LongStream;

/** Milliseconds until a 1-10-1 fit of a sine has a mean squared error of 1e-4, in a warm JVM. */
record SineFitBenchmark(double lm, double online) {
  /** The network sees the sine's range of 2 as one of 0.8. */
  private static final double GOAL = 1e-4 * (0.8 / 2) * (0.8 / 2);

  private static final int SEEDS = 10;
  private static final int WARM_UP_ROUNDS = 5;

  static SineFitBenchmark run() {
    Table sine = Table.read(Path.of("src/examples/sine.csv"));
    for (int round = 0; round < WARM_UP_ROUNDS; round++) {
      runRounds(sine);
    }
    return runRounds(sine);
  }

  private static SineFitBenchmark runRounds(Table sine) {
    return new SineFitBenchmark(
        computeMedian(sine, Trainer.LM), computeMedian(sine, Trainer.ONLINE));
  }

  private static double computeMedian(Table sine, Trainer trainer) {
    double[] times =
        LongStream.rangeClosed(1, SEEDS)
            .mapToDouble(n -> measureMillis(sine, trainer, n))
            .sorted()
            .toArray();
    return (times[SEEDS / 2 - 1] + times[SEEDS / 2]) / 2;
  }

  private static double measureMillis(Table sine, Trainer trainer, long seed) {
    var choices = new NetworkChoices(trainer, 10, null, null, null, seed);
    var training =
        new TableTrainer(TableTrainer.createNetwork(sine, 1, false, choices), sine, choices, 0);
    long start = System.nanoTime();
    training.run((_, error, _) -> error > GOAL);
    return (System.nanoTime() - start) / 1e6;
  }
}
