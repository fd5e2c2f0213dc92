package app.mien.media.video;

import java.util.ArrayList;
import java.util.List;

/**
 * Detects motion from the sizes of compressed packets, without decoding them. In a static scene
 * each group of pictures (GOP) repeats the sizes of the previous one.
 */
final class MotionEstimator {
  private static final double MAX_STATIC_SIZE_RATIO = 1.5;

  /** Packets of an almost noiseless scene are tiny, so their ratios mean nothing. */
  private static final int SIZE_TOLERANCE_BYTES = 200;

  /** Bounds the memory for a stream without key frames. */
  private static final int MAX_GOP_LENGTH = 1000;

  private List<Integer> previousSizes = List.of();
  private List<Integer> sizes = new ArrayList<>();
  private int previousMedian;

  /** Call it at each key frame. */
  void startGop() {
    previousSizes = sizes;
    previousMedian = sizes.stream().sorted().skip(sizes.size() / 2).findFirst().orElse(0);
    sizes = new ArrayList<>();
  }

  /** Records the size of a predicted frame, and returns whether it suggests motion. */
  boolean addPacket(int size) {
    int index = sizes.size();
    if (index < MAX_GOP_LENGTH) {
      sizes.add(size);
    }
    int expected =
        Math.max(previousMedian, index < previousSizes.size() ? previousSizes.get(index) : 0);
    return size > MAX_STATIC_SIZE_RATIO * expected + SIZE_TOLERANCE_BYTES;
  }
}
