package app.mien.identity;

import app.mien.math.Vectors;
import app.mien.network.Layer;
import app.mien.network.Network;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Extends a person's calibrated network with steep hidden units that act only in a small region: an
 * excitatory one for each further appearance, and an inhibitory one for each negative sample.
 */
final class PersonUnits {
  /** The slope of a further appearance's unit, per unit of cosine. */
  static final float APPEARANCE_GAIN = 120;

  /** Covers the variation of the probe's impostor level, which such a unit does not subtract. */
  private static final float APPEARANCE_MARGIN = 0.03f;

  /**
   * The logit of a probe at a further appearance's centroid, and minus that of a negative sample.
   */
  private static final float TARGET_LOGIT = 5;

  /** How much of the nearest enrolled sample is subtracted from a negative sample's direction. */
  private static final float NEGATIVE_CONTRAST = 0.4f;

  /** Where the boundary lies between the nearest enrolled sample (0) and a negative sample (1). */
  private static final float NEGATIVE_BOUNDARY = 0.45f;

  /** The net input of a negative sample's unit rises by this much over that interval. */
  private static final float NEGATIVE_NET_RANGE = 16;

  private final FeatureSpace space;
  private final SubjectSamples subject;
  private final List<float[]> weights = new ArrayList<>();
  private final List<Float> biases = new ArrayList<>();
  private final List<Float> outputWeights = new ArrayList<>();
  private final float outputBias;

  PersonUnits(FeatureSpace space, SubjectSamples subject, Network primary) {
    this.space = space;
    this.subject = subject;
    outputBias = primary.output().getBias(0);
    float[] primaryOutputWeights = primary.output().getWeights(0);
    for (int unit = 0; unit < primaryOutputWeights.length; unit++) {
      addUnit(
          primary.hidden().getWeights(unit),
          primary.hidden().getBias(unit),
          primaryOutputWeights[unit]);
    }
    subject.negatives.forEach(this::addNegativeUnit);
    subject.appearances.stream().skip(1).forEach(this::addAppearanceUnit);
  }

  private void addAppearanceUnit(List<FaceTemplate> samples) {
    FaceTemplate centroid = space.computeCentroid(samples);
    float requiredCosine =
        ThresholdCalibrator.computeThreshold(space, centroid.vector(), centroid, samples)
            + centroid.impostorLevel() / 2
            + APPEARANCE_MARGIN;
    addUnit(
        Vectors.scale(centroid.vector(), APPEARANCE_GAIN),
        -APPEARANCE_GAIN * requiredCosine,
        Math.max(0, TARGET_LOGIT - computeLogit(centroid)) + Classifier.LOGIT_GAIN / 4);
  }

  /** The unit is off for every enrolled sample, so a negative sample never costs one its name. */
  private void addNegativeUnit(FaceTemplate negative) {
    List<float[]> enrolled =
        subject.appearances.stream().flatMap(List::stream).map(FaceTemplate::vector).toList();
    float[] nearest =
        Collections.max(
            enrolled, Comparator.comparingDouble(vector -> Vectors.dot(vector, negative.vector())));
    float[] direction = Vectors.sumScaled(negative.vector(), -NEGATIVE_CONTRAST, nearest);
    float atNegative = Vectors.dot(direction, negative.vector());
    double atEnrolled =
        enrolled.stream().mapToDouble(vector -> Vectors.dot(direction, vector)).max().orElseThrow();
    float gap = (float) Math.max(0.02, atNegative - atEnrolled);
    float gain = NEGATIVE_NET_RANGE / gap;
    addUnit(
        Vectors.scale(direction, gain),
        -gain * (atNegative - (1 - NEGATIVE_BOUNDARY) * gap),
        -Classifier.LOGIT_GAIN * subject.appearances.size());
  }

  private void addUnit(float[] unitWeights, float bias, float outputWeight) {
    weights.add(unitWeights);
    biases.add(bias);
    outputWeights.add(outputWeight);
  }

  private float computeLogit(FaceTemplate probe) {
    return toNetwork().forward(probe.vector()).outputNets()[0]
        - Classifier.LOGIT_GAIN * probe.impostorLevel() / 2;
  }

  private Network toNetwork() {
    return new Network(
        new Layer(weights.toArray(float[][]::new), toArray(biases)),
        new Layer(new float[][] {toArray(outputWeights)}, new float[] {outputBias}));
  }

  PersonNetwork toPersonNetwork(long[] neighbourKeys) {
    Network whitened = toNetwork();
    return new PersonNetwork(
        new Network(space.foldWhitening(whitened.hidden()), whitened.output()),
        subject.appearances.size() - 1,
        subject.photoCount,
        subject.getKey(),
        neighbourKeys);
  }

  private static float[] toArray(List<Float> values) {
    float[] array = new float[values.size()];
    for (int index = 0; index < array.length; index++) {
      array[index] = values.get(index);
    }
    return array;
  }
}
