package app.mien.tracking;

import app.mien.identity.FaceTemplate;
import app.mien.identity.FeatureSpace;
import app.mien.math.Vectors;
import app.mien.recognition.Recogniser;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** A track's recent observations, and their mean, weighted by quality. */
public final class ObservationBuffer {
  private static final int CAPACITY = 12;

  /** An observation's weight halves in this many seconds, when one is chosen for eviction. */
  private static final double HALF_LIFE_SECONDS = 15;

  private final List<FaceObservation> observations = new ArrayList<>();

  private final FeatureSpace space;

  ObservationBuffer(FeatureSpace space, FaceObservation first) {
    this.space = space;
    observations.add(first);
  }

  void add(FaceObservation observation) {
    if (observations.size() == CAPACITY) {
      FaceObservation weakest = observations.stream().min(compareByDecayedWeight()).orElseThrow();
      observations.removeIf(each -> each.crop().equals(weakest.crop()));
    }
    observations.add(observation);
  }

  void reclassify(Recogniser recogniser) {
    observations.replaceAll(observation -> observation.reclassify(recogniser));
  }

  int size() {
    return observations.size();
  }

  public long countClear() {
    return observations.stream().filter(FaceObservation::isClear).count();
  }

  public FaceObservation getLatest() {
    return observations.getLast();
  }

  public FaceObservation getBest() {
    return observations.stream().max(compareByDecayedWeight()).orElseThrow();
  }

  private Comparator<FaceObservation> compareByDecayedWeight() {
    double now = getLatest().seconds();
    return Comparator.comparingDouble(observation ->
        observation.computeWeight()
            * Math.pow(0.5, (now - observation.seconds()) / HALF_LIFE_SECONDS));
  }

  /** The mean net inputs of the network's output units. */
  float[] computeMeanLogits() {
    return computeWeightedMean(observation -> observation.decision().logits());
  }

  FaceTemplate computeCentroid() {
    return space.createCentroid(
        computeWeightedMean(observation -> observation.template().vector()));
  }

  private float[] computeWeightedMean(Function<FaceObservation, float[]> vector) {
    double total = observations.stream().mapToDouble(FaceObservation::computeWeight).sum();
    var mean = new float[vector.apply(getLatest()).length];
    observations.forEach(observation ->
        Vectors.addScaled(
            mean, (float) (observation.computeWeight() / total), vector.apply(observation)));
    return mean;
  }
}
