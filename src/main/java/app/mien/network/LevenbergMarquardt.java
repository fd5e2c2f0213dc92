package app.mien.network;

import app.mien.error.MienException;
import java.util.Locale;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.LinearSolverFactory_DDRM;
import org.ejml.interfaces.linsol.LinearSolverDense;

/**
 * Levenberg-Marquardt. With J the Jacobian of every output of every pattern and r their residuals,
 * a step is the d that solves (J'J + damping I) d = J'r. Heavy damping makes that a short step down
 * the gradient, and light damping a Gauss-Newton step. An epoch is one step that lowers the error.
 */
final class LevenbergMarquardt implements Optimiser {
  /** The damping starts at this fraction of the matrix's mean diagonal, so units do not matter. */
  private static final double INITIAL_DAMPING = 0.1;

  /** Below this fraction the damping would be lost in the rounding of the matrix. */
  private static final double MIN_DAMPING = 1e-12;

  /** The damping grows faster with each rejected step, and after this many by a factor of 2^55. */
  private static final int MAX_REJECTED_STEPS = 10;

  private final Network network;
  private final Dataset dataset;
  private final NormalEquations equations;
  private final DMatrixRMaj matrix;
  private final DMatrixRMaj damped;
  private final DMatrixRMaj rightSide;
  private final DMatrixRMaj solution;
  private final LinearSolverDense<DMatrixRMaj> cholesky;
  private FitError fit;
  private double damping;
  private boolean converged;

  LevenbergMarquardt(Network network, Dataset dataset) {
    this.network = network;
    this.dataset = dataset;
    long weights = network.getWeightCount();
    long residuals = (long) dataset.size() * network.getOutputCount();
    boolean byResiduals =
        residuals < weights
            && network.hidden().isFullyConnected()
            && network.output().sharedWeights.length == 0;
    long unknowns = byResiduals ? residuals : weights;
    requireSolvable(unknowns, weights, residuals);
    int size = (int) unknowns;
    equations =
        byResiduals
            ? new DualNormalEquations(network, dataset)
            : new PrimalNormalEquations(network, dataset);
    matrix = new DMatrixRMaj(size, size);
    damped = new DMatrixRMaj(size, size);
    rightSide = new DMatrixRMaj(size, 1);
    solution = new DMatrixRMaj(size, 1);
    cholesky = LinearSolverFactory_DDRM.chol(size);
    fit = FitError.of(network, dataset);
  }

  static void requireSolvable(long unknowns, long weights, long residuals) {
    if (unknowns > Trainer.LM_MAX_UNKNOWNS) {
      // The matrix, its damped copy, and what it is summed from.
      double megabytes = 3.0 * Double.BYTES * unknowns * unknowns / 1e6;
      throw new MienException(
          String.format(
              Locale.ROOT,
              "This is too large for the lm trainer: %,d weights and %,d residuals (patterns times"
                  + " outputs) would need about %s of memory. One of the two must be at most %,d."
                  + " Use the batch trainer.",
              weights,
              residuals,
              megabytes < 1000
                  ? String.format(Locale.ROOT, "%.0f MB", megabytes)
                  : String.format(Locale.ROOT, "%,.1f GB", megabytes / 1000),
              Trainer.LM_MAX_UNKNOWNS));
    }
  }

  @Override
  public FitError runEpoch(int index) {
    equations.build(matrix, rightSide);
    double scale = computeMeanDiagonal();
    damping = Math.max(damping, scale * (index == 0 ? INITIAL_DAMPING : MIN_DAMPING));
    for (int rejectedSteps = 0; rejectedSteps < MAX_REJECTED_STEPS; rejectedSteps++) {
      if (tryStep()) {
        damping /= 3;
        return fit;
      }
      damping *= 2 << rejectedSteps;
    }
    converged = true;
    return fit;
  }

  @Override
  public boolean hasConverged() {
    return converged;
  }

  private double computeMeanDiagonal() {
    double sum = 0;
    for (int n = 0; n < matrix.numRows; n++) {
      sum += matrix.get(n, n);
    }
    return sum / matrix.numRows;
  }

  /** Takes the step for the present damping, if it lowers the error. */
  private boolean tryStep() {
    damped.setTo(matrix);
    for (int n = 0; n < damped.numRows; n++) {
      damped.add(n, n, damping);
    }
    if (!cholesky.setA(damped)) {
      return false;
    }
    cholesky.solve(rightSide, solution);
    Network trial = network.copy();
    equations.addStep(solution.data, trial);
    FitError trialFit = FitError.of(trial, dataset);
    boolean improved = trialFit.meanSquaredError() < fit.meanSquaredError();
    if (improved) {
      network.hidden().setTo(trial.hidden());
      network.output().setTo(trial.output());
      fit = trialFit;
    }
    return improved;
  }
}
