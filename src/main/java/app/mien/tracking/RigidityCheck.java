package app.mien.tracking;

import app.mien.vision.FaceCrop;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Tells a living face from a still photo. A track is verified when two pairs of its recent crops,
 * which have no crop in common, each show a deformation that a photo cannot make.
 */
final class RigidityCheck {
  /** On {@link FaceTexture#measureDeformation}. It was set on simulated photos for tuning. */
  private static final double MIN_DEFORMATION = 0.055;

  private static final double SAMPLE_INTERVAL_SECONDS = 0.12;

  // A photo may stay in view for hours, so sampling slows down after this many samples.
  private static final int FAST_SAMPLE_COUNT = 40;
  private static final double SLOW_SAMPLE_INTERVAL_SECONDS = 0.45;

  /** Each crop is compared with those that are this many samples older. */
  private static final int[] LAGS = {1, 2, 3, 5, 8, 12};

  private static final int HISTORY_LENGTH = 12;

  private record SamplePair(int older, int newer) {
    boolean isDisjointFrom(SamplePair other) {
      return older != other.older
          && older != other.newer
          && newer != other.older
          && newer != other.newer;
    }
  }

  /** Newest first. */
  private final List<FaceTexture> history = new ArrayList<>();

  private final List<SamplePair> deformedPairs = new ArrayList<>();
  private int sampleCount;
  private double sampleSeconds = Double.NEGATIVE_INFINITY;
  private Optional<String> name = Optional.empty();
  private boolean verified;

  boolean isVerified() {
    return verified;
  }

  boolean needsSample(double seconds) {
    return !verified
        && seconds - sampleSeconds
            >= (sampleCount < FAST_SAMPLE_COUNT
                ? SAMPLE_INTERVAL_SECONDS
                : SLOW_SAMPLE_INTERVAL_SECONDS);
  }

  /**
   * Discards the evidence if it was collected under another name, so that a photo cannot inherit it
   * from the face of whoever holds it.
   */
  void bindToName(Optional<String> currentName) {
    if (!currentName.equals(name)) {
      name = currentName;
      verified = false;
      sampleCount = 0;
      history.clear();
      deformedPairs.clear();
    }
  }

  void addSample(FaceCrop crop, double seconds) {
    var texture = new FaceTexture(crop);
    sampleSeconds = seconds;
    sampleCount++;
    deformedPairs.removeIf(pair -> pair.newer < sampleCount - HISTORY_LENGTH);
    for (int lag : LAGS) {
      if (lag <= history.size()
          && history.get(lag - 1).measureDeformation(texture) > MIN_DEFORMATION) {
        var pair = new SamplePair(sampleCount - lag, sampleCount);
        verified |= deformedPairs.stream().anyMatch(pair::isDisjointFrom);
        deformedPairs.add(pair);
      }
    }
    history.addFirst(texture);
    history
        .subList(verified ? 0 : Math.min(history.size(), HISTORY_LENGTH), history.size())
        .clear();
  }
}
