package app.mien.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import app.mien.error.MienException;
import app.mien.network.TrainingResult.StopReason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LevenbergMarquardtTest {
  private static final double DAMPING = 0.05;
  private static final TrainerSettings SETTINGS = new TrainerSettings(1, 0, 300, 1);
  private final Dataset dataset = NetworkFixtures.createRandomDataset(7, 4, 3);

  @ParameterizedTest
  @MethodSource("app.mien.network.NetworkFixtures#createTopologies")
  void aStepInWeightSpaceIsThatOfTheNumericalJacobian(Network network) {
    assertThat(
            step(
                new PrimalNormalEquations(network, dataset),
                (int) network.getWeightCount(),
                network))
        .containsExactly(computeNumericalStep(network), within(1e-4));
  }

  @Test
  void aStepInResidualSpaceIsThatOfTheNumericalJacobian() {
    for (Network network :
        List.of(Network.createRandom(4, 5, 3, 7), NetworkFixtures.createConcatenated())) {
      assertThat(step(new DualNormalEquations(network, dataset), 21, network))
          .containsExactly(computeNumericalStep(network), within(1e-4));
    }
  }

  @ParameterizedTest
  @MethodSource("app.mien.network.NetworkFixtures#createTopologies")
  void theErrorNeverRises(Network network) {
    var errors = new ArrayList<Double>();

    Trainer.LM.train(network, dataset, SETTINGS, (_, error, _) -> errors.add(error));

    assertThat(errors).hasSizeGreaterThan(5).isSortedAccordingTo(Comparator.reverseOrder());
  }

  @Test
  void saysWhenNoStepLowersTheError() {
    float[] input = {1, 0};
    var contradiction = new Dataset().add(input, 0.2f).add(input, 0.6f);

    TrainingResult training =
        Trainer.LM.train(
            NetworkFixtures.createWorkedExample(), contradiction, SETTINGS, EpochListener.NONE);

    assertThat(training.stop()).isEqualTo(StopReason.CONVERGED);
    assertThat(training.network().predict(input)[0]).isCloseTo(0.4f, within(1e-3f));
  }

  @Test
  void fitsFewPatternsWithMoreWeightsThanWeightSpaceAllows() {
    TrainingResult training =
        Trainer.LM.train(
            Network.createRandom(1024, 4, 1, 1),
            NetworkFixtures.createRandomDataset(40, 1024, 1),
            new TrainerSettings(1, 1e-6, 300, 1),
            EpochListener.NONE);

    assertThat(training.stop()).isEqualTo(StopReason.GOAL_REACHED);
  }

  @Test
  void refusesALargeProblemWithItsMemoryAndTheTrainerToUse() {
    assertThatThrownBy(() -> LevenbergMarquardt.requireSolvable(136_360, 136_360, 160_000))
        .isInstanceOf(MienException.class)
        .hasMessageContainingAll("136,360 weights", "446.3 GB", "batch");
    assertThatThrownBy(() ->
            Trainer.LM.train(
                Network.createRandom(100, 40, 1, 1),
                NetworkFixtures.createRandomDataset(3001, 100, 1),
                SETTINGS,
                EpochListener.NONE))
        .hasMessageContainingAll("216 MB", "batch");
    assertThatCode(() -> LevenbergMarquardt.requireSolvable(3000, 4081, 3000))
        .doesNotThrowAnyException();
  }

  private static double[] step(NormalEquations equations, int size, Network network) {
    var matrix = new DMatrixRMaj(size, size);
    var rightSide = new DMatrixRMaj(size, 1);
    // The first build must leave nothing behind for the second.
    equations.build(matrix, rightSide);
    equations.build(matrix, rightSide);
    Network step = network.createZeroed();
    equations.addStep(solveDamped(matrix, rightSide), step);
    return ReferenceNetwork.getWeights(step);
  }

  private double[] computeNumericalStep(Network network) {
    double[] weights = ReferenceNetwork.getWeights(network);
    var jacobian = new DMatrixRMaj(21, weights.length);
    var residuals = new DMatrixRMaj(21, 1);
    for (int n = 0; n < 21; n++) {
      float[] input = dataset.getInput(n / 3);
      residuals.set(
          n,
          dataset.getTarget(n / 3)[n % 3]
              - ReferenceNetwork.computeOutputs(network, weights, input)[n % 3]);
      for (int w = 0; w < weights.length; w++) {
        jacobian.set(n, w, ReferenceNetwork.computeGradient(network, input, n % 3, w));
      }
    }
    return solveDamped(
        CommonOps_DDRM.multTransA(jacobian, jacobian, null),
        CommonOps_DDRM.multTransA(jacobian, residuals, null));
  }

  private static double[] solveDamped(DMatrixRMaj matrix, DMatrixRMaj rightSide) {
    CommonOps_DDRM.addEquals(matrix, DAMPING, CommonOps_DDRM.identity(matrix.numRows));
    var solution = new DMatrixRMaj(matrix.numRows, 1);
    assertThat(CommonOps_DDRM.solve(matrix, rightSide, solution)).isTrue();
    return solution.data;
  }
}
