package app.mien.network;

import java.util.ArrayList;
import java.util.List;

/** Training samples: an input vector and its target outputs. */
public final class Dataset {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sample(float[] input, float[] target, float outputOffset) {}

  private final List<Sample> samples = new ArrayList<>();

  /** Adds a sample. The arrays are not copied. */
  public Dataset add(float[] input, float... target) {
    return addWithOffset(input, 0, target);
  }

  /**
   * Adds a sample for which {@code outputOffset} is added to every output's net input. The offset
   * is the contribution of hidden units that are not being trained.
   */
  public Dataset addWithOffset(float[] input, float outputOffset, float... target) {
    samples.add(new Sample(input, target, outputOffset));
    return this;
  }

  float getOutputOffset(int index) {
    return samples.get(index).outputOffset;
  }

  public int size() {
    return samples.size();
  }

  public float[] getInput(int index) {
    return samples.get(index).input;
  }

  public float[] getTarget(int index) {
    return samples.get(index).target;
  }
}
