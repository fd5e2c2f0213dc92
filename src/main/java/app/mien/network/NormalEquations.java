package app.mien.network;

import org.ejml.data.DMatrixRMaj;

/** One of two forms of the linear system behind a Levenberg-Marquardt step. Both give one step. */
interface NormalEquations {
  /** Fills in the undamped system for the network's present weights. */
  void build(DMatrixRMaj matrix, DMatrixRMaj rightSide);

  /** Moves {@code weights} by the step that a solution of the damped system stands for. */
  void addStep(double[] solution, Network weights);
}
