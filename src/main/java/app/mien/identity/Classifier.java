package app.mien.identity;

import app.mien.math.Vectors;
import app.mien.network.Layer;
import app.mien.network.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The gallery's network and its code book: features in, a {@link Decision} out. */
public final class Classifier {
  /** An output's logit is this multiple of its score's excess over the threshold. */
  static final float LOGIT_GAIN = 32;

  /** The match threshold applies unchanged to galleries of up to this many people. */
  private static final int REFERENCE_GALLERY_SIZE = 100;

  /** The threshold increment per e-fold of gallery size that keeps the impostor rate constant. */
  private static final double THRESHOLD_PER_LOG_SIZE = 0.025;

  /**
   * People with this many photos are counted only among themselves, so a large roster of single
   * photos does not raise their threshold. That at most doubles the impostor rate.
   */
  private static final int FULL_PHOTO_COUNT = 5;

  private final List<String> names;
  private final Network network;
  private final int sharedUnitCount;
  private final float marginLogit;

  /** The bit of {@code names[n]} is n, and its network is {@code parts[n]}. */
  public Classifier(
      FeatureSpace space, List<String> names, List<PersonNetwork> parts, Strictness strictness) {
    this.names = List.copyOf(names);
    marginLogit = LOGIT_GAIN * space.thresholds().margin();
    long trainedCount = parts.stream().filter(part -> part.photoCount() > 0).count();
    long fullCount = parts.stream().filter(part -> part.photoCount() >= FULL_PHOTO_COUNT).count();
    Layer levelOutput = space.getModel().levelNetwork().output();
    float levelGain = -LOGIT_GAIN / 2;
    float missingNeighbours =
        Math.max(0, HardNegativeMiner.MAX_NEIGHBOURS - trainedCount)
            / (HardNegativeMiner.MAX_NEIGHBOURS - 1f);
    float commonIncrement =
        strictness.getThresholdOffset() + space.profile().soloIncrement() * missingNeighbours;
    var networks = new ArrayList<Network>();
    for (PersonNetwork part :
        parts.isEmpty()
            ? List.of(PersonNetwork.createPlaceholder(space.extractor().getDimension()))
            : parts) {
      double gallerySize = part.photoCount() >= FULL_PHOTO_COUNT ? fullCount : trainedCount;
      double increment =
          THRESHOLD_PER_LOG_SIZE * Math.log(Math.max(1, gallerySize / REFERENCE_GALLERY_SIZE));
      networks.add(
          part.raiseThreshold(
              (float) increment + commonIncrement, levelGain * levelOutput.getBias(0)));
    }
    sharedUnitCount = space.getSharedUnits().getUnitCount();
    network =
        Network.concatenate(
            List.of(space.getSharedUnits()),
            Vectors.scale(levelOutput.getWeights(0), levelGain),
            networks);
  }

  /** The people, in the order of their bits. */
  public List<String> names() {
    return names;
  }

  public Network network() {
    return network;
  }

  /** How many of the first hidden units compute the impostor level. */
  public int getSharedUnitCount() {
    return sharedUnitCount;
  }

  /**
   * The decision rule. A name needs the strongest output to be above 0.5, which is a logit above 0,
   * and to lead the second strongest by the margin.
   *
   * @param logits the outputs' net inputs, which may be a mean over several frames
   */
  public Decision decide(float[] logits) {
    int[] top = Vectors.findTopIndices(logits, 2);
    float best = logits[top[0]];
    float lead = top.length < 2 ? Float.POSITIVE_INFINITY : best - logits[top[1]] - marginLogit;
    // Below the threshold, ranking by the strongest output alone is more informative.
    float score = best > 0 ? Math.min(best, lead) : best;
    if (score > 0) {
      var code = new IdentityCode(top[0], names.size());
      return new Decision(
          new Identity.Known(names.get(top[0]), code, Network.sigmoid(score)),
          score,
          logits,
          List.of());
    }
    Optional<String> closest = names.isEmpty() ? Optional.empty() : Optional.of(names.get(top[0]));
    var unknown =
        new Identity.Unknown(closest, IdentityCode.unknown(names.size()), Network.sigmoid(score));
    return new Decision(
        unknown,
        score,
        logits,
        best > 0 ? List.of(names.get(top[0]), names.get(top[1])) : List.of());
  }
}
