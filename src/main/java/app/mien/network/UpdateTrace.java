package app.mien.network;

import java.util.ArrayList;
import java.util.List;

/**
 * All that the online trainer did with one pattern, for a reader who checks it by hand.
 *
 * @param sampleIndex the index of the pattern drawn
 * @param pass its sums, activations and deltas
 * @param changes a network of the same shape that holds each weight's change
 */
public record UpdateTrace(
    int sampleIndex, Network before, PropagationState pass, Network changes, Network after) {
  /** The first steps that {@link Trainer#ONLINE} takes with the same arguments. */
  public static List<UpdateTrace> traceFirstUpdates(
      int count, Network start, Dataset dataset, TrainerSettings settings) {
    Network network = start.copy();
    var optimiser = new SgdOptimiser(network, dataset, settings);
    var steps = new ArrayList<UpdateTrace>();
    while (steps.size() < count) {
      Network before = network.copy();
      var pass = new PropagationState(network);
      int sampleIndex = optimiser.trainOnRandomSample(pass);
      Network changes = network.createZeroed();
      pass.updateWeights(changes, (float) settings.rate());
      steps.add(new UpdateTrace(sampleIndex, before, pass, changes, network.copy()));
    }
    return steps;
  }
}
