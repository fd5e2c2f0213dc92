package app.mien.network;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.network.TrainingResult.StopReason;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TrainerTest {
  private static TrainingResult trainXor(
      Trainer trainer, int epochs, long seed, EpochListener listener) {
    var settings = new TrainerSettings(trainer == Trainer.BATCH ? 0.1 : 2, 0.005, epochs, seed);
    return trainer.train(
        Network.createRandom(2, 6, 1, seed), NetworkFixtures.createXor(), settings, listener);
  }

  @ParameterizedTest
  @EnumSource
  void learnsXorAndSaysThatTheGoalWasReached(Trainer trainer) {
    TrainingResult training = trainXor(trainer, 20_000, 1, EpochListener.NONE);

    assertThat(training.stop()).isEqualTo(StopReason.GOAL_REACHED);
    assertThat(training.network().predict(new float[] {0, 0})[0]).isLessThan(0.1f);
    assertThat(training.network().predict(new float[] {0, 1})[0]).isGreaterThan(0.9f);
    assertThat(training.network().predict(new float[] {1, 0})[0]).isGreaterThan(0.9f);
    assertThat(training.network().predict(new float[] {1, 1})[0]).isLessThan(0.1f);
  }

  @ParameterizedTest
  @EnumSource
  void saysThatTheEpochLimitWasReached(Trainer trainer) {
    TrainingResult training = trainXor(trainer, 2, 1, EpochListener.NONE);

    assertThat(training.stop()).isEqualTo(StopReason.EPOCH_LIMIT);
    assertThat(training.epochs()).isEqualTo(2);
  }

  @ParameterizedTest
  @EnumSource
  void saysThatItsListenerStoppedIt(Trainer trainer) {
    TrainingResult training = trainXor(trainer, 100, 1, (epoch, _, _) -> epoch < 3);

    assertThat(training.stop()).isEqualTo(StopReason.STOPPED);
    assertThat(training.epochs()).isEqualTo(3);
  }

  @ParameterizedTest
  @EnumSource
  void theSameSeedGivesTheSameNetworkAndAnotherSeedAnother(Trainer trainer) {
    Network network = trainXor(trainer, 50, 1, EpochListener.NONE).network();

    assertThat(trainXor(trainer, 50, 1, EpochListener.NONE).network()).isEqualTo(network);
    assertThat(trainXor(trainer, 50, 2, EpochListener.NONE).network()).isNotEqualTo(network);
  }

  @ParameterizedTest
  @EnumSource
  void leavesTheStartingNetworkAlone(Trainer trainer) {
    Network start = NetworkFixtures.createWorkedExample();

    TrainingResult training =
        trainer.train(
            start,
            NetworkFixtures.createXor(),
            new TrainerSettings(1, 0, 5, 1),
            EpochListener.NONE);

    assertThat(start)
        .isEqualTo(NetworkFixtures.createWorkedExample())
        .isNotEqualTo(training.network());
  }

  @Test
  void tracedStepsAreTheOnesThatOnlineTrainingTakes() {
    Network start = Network.createRandom(2, 3, 1, 1);
    var settings = new TrainerSettings(0.5, 0, 1, 9);

    assertThat(
            UpdateTrace.traceFirstUpdates(4, start, NetworkFixtures.createXor(), settings)
                .getLast()
                .after())
        .isEqualTo(
            Trainer.ONLINE
                .train(start, NetworkFixtures.createXor(), settings, EpochListener.NONE)
                .network());
  }
}
