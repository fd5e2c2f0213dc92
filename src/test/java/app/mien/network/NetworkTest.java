package app.mien.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import app.mien.math.Vectors;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class NetworkTest {
  @Test
  void theWorkedExampleGivesItsPublishedNumbers() {
    PropagationState pass = NetworkFixtures.createWorkedExample().forward(new float[] {1, 0});

    assertThat(pass.hiddenNets()).containsExactly(4, 0);
    assertThat(pass.hiddenOutputs()).containsExactly(new float[] {0.9820f, 0.5f}, within(5e-5f));
    assertThat(pass.outputNets()[0]).isCloseTo(0.044f, within(5e-5f));
    assertThat(pass.outputs()[0]).isCloseTo(0.5110f, within(5e-5f));
  }

  @Test
  void oneOnlineStepMatchesTheEquationsWorkedOutSeparately() {
    var pattern = new Dataset().add(new float[] {1, 0}, 1);
    var settings = new TrainerSettings(0.5, 0, 1, 1);

    Network after =
        Trainer.ONLINE
            .train(NetworkFixtures.createWorkedExample(), pattern, settings, EpochListener.NONE)
            .network();

    // Output delta 0.122189; hidden deltas 0.004316 and 0.122189, from the weights 2 and 4. Had
    // those moved first, the second hidden delta would be 0.123123.
    double[] expected = {
      3.002158, 4, 1.002158, 6.061095, 5, -5.938905, 2.059996, 4.030547, -3.858905
    };
    assertThat(ReferenceNetwork.getWeights(after)).containsExactly(expected, within(3e-6));
  }

  @ParameterizedTest
  @MethodSource("app.mien.network.NetworkFixtures#createTopologies")
  void weightChangesFollowTheNumericalGradient(Network network) {
    Dataset pattern = NetworkFixtures.createRandomDataset(1, 4, 3);
    float[] input = pattern.getInput(0);
    double[] outputs =
        ReferenceNetwork.computeOutputs(network, ReferenceNetwork.getWeights(network), input);

    UpdateTrace step =
        UpdateTrace.traceFirstUpdates(1, network, pattern, new TrainerSettings(1, 0, 1, 1))
            .getFirst();

    double[] changes = ReferenceNetwork.getWeights(step.changes());
    for (int w = 0; w < changes.length; w++) {
      double downhill = 0;
      for (int i = 0; i < outputs.length; i++) {
        downhill +=
            (pattern.getTarget(0)[i] - outputs[i])
                * ReferenceNetwork.computeGradient(network, input, i, w);
      }
      assertThat(changes[w]).isNotZero().isCloseTo(downhill, within(1e-6));
    }
  }

  @Test
  void networksSideBySideGiveTheOutputsOfTheirParts() {
    Network first = Network.createRandom(4, 2, 1, 1);
    Network second = Network.createRandom(4, 3, 2, 2);
    float[] x = {0.1f, -0.7f, 0.4f, 1};

    assertThat(Network.concatenate(List.of(first, second)).predict(x))
        .containsExactly(first.predict(x)[0], second.predict(x)[0], second.predict(x)[1]);
  }

  @Test
  void dotProductsAreRightAtEveryLengthAndOffset() {
    var random = new SplittableRandom(1);
    for (int length = 0; length < 1100; length++) {
      for (int from = 0; from < 2; from++) {
        float[] a = NetworkFixtures.createValues(length, -1, 1, random);
        float[] b = NetworkFixtures.createValues(length + from, -1, 1, random);
        double expected = 0;
        for (int k = 0; k < length; k++) {
          expected += (double) a[k] * b[from + k];
        }
        assertThat((double) Vectors.dot(a, b, from)).isCloseTo(expected, within(1e-4));
      }
    }
  }
}
