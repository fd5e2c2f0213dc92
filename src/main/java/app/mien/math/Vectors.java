package app.mien.math;

import java.util.List;

/** The few loops in which a network spends its time. */
public final class Vectors {
  private Vectors() {}

  /** The dot product of two vectors of one length. */
  public static float dot(float[] a, float[] b) {
    return dot(a, b, 0);
  }

  /** The dot product of {@code a} with as many values of {@code b}, starting at {@code from}. */
  public static float dot(float[] a, float[] b, int from) {
    if (from > 0 || a.length < 32) {
      return dotInOrder(a, b, from, 0);
    }
    // The JIT may not reorder a float sum, so it adds to the total one value at a time. It does
    // vectorise the products of distant values that make up each of those, and takes more of them
    // in one loop when the distances are constants. The order is fixed, so the result is too.
    return switch (a.length) {
      case 1024 -> dot1024(a, b);
      case 192 -> dot192(a, b);
      default -> dotByQuarters(a, b) + dotInOrder(a, b, 0, a.length / 4 * 4);
    };
  }

  private static float dotInOrder(float[] a, float[] b, int from, int start) {
    float sum = 0;
    for (int k = start; k < a.length; k++) {
      sum += a[k] * b[from + k];
    }
    return sum;
  }

  private static float dotByQuarters(float[] a, float[] b) {
    int q = a.length / 4;
    float sum = 0;
    for (int k = 0; k < q; k++) {
      sum +=
          (a[k] * b[k] + a[k + q] * b[k + q])
              + (a[k + 2 * q] * b[k + 2 * q] + a[k + 3 * q] * b[k + 3 * q]);
    }
    return sum;
  }

  /** The length of a face's embedding. */
  private static float dot192(float[] a, float[] b) {
    float sum = 0;
    for (int k = 0; k < 48; k++) {
      sum +=
          (a[k] * b[k] + a[k + 48] * b[k + 48]) + (a[k + 96] * b[k + 96] + a[k + 144] * b[k + 144]);
    }
    return sum;
  }

  /** The length of 32 by 32 pixels. */
  private static float dot1024(float[] a, float[] b) {
    float sum = 0;
    for (int k = 0; k < 128; k++) {
      sum +=
          ((a[k] * b[k] + a[k + 128] * b[k + 128])
                  + (a[k + 256] * b[k + 256] + a[k + 384] * b[k + 384]))
              + ((a[k + 512] * b[k + 512] + a[k + 640] * b[k + 640])
                  + (a[k + 768] * b[k + 768] + a[k + 896] * b[k + 896]));
    }
    return sum;
  }

  /** Adds {@code factor} times {@code x} to {@code sum}. */
  public static void addScaled(float[] sum, float factor, float[] x) {
    for (int k = 0; k < sum.length; k++) {
      sum[k] += factor * x[k];
    }
  }

  /** A new vector, {@code factor} times {@code x}. */
  public static float[] scale(float[] x, float factor) {
    float[] result = new float[x.length];
    addScaled(result, factor, x);
    return result;
  }

  /** A new vector, {@code x + factor * y}. */
  public static float[] sumScaled(float[] x, float factor, float[] y) {
    float[] result = x.clone();
    addScaled(result, factor, y);
    return result;
  }

  /** The mean of one or more vectors. */
  public static float[] mean(List<float[]> vectors) {
    float[] mean = new float[vectors.getFirst().length];
    vectors.forEach(vector -> addScaled(mean, 1f / vectors.size(), vector));
    return mean;
  }

  /** The Euclidean length. */
  public static float norm(float[] x) {
    return (float) Math.sqrt(dot(x, x));
  }

  /** A new vector of length 1 in the direction of {@code x}; all zeros stay zeros. */
  public static float[] normalise(float[] x) {
    return scale(x, 1 / Math.max(norm(x), 1e-12f));
  }

  /** The indices of the {@code count} largest values, largest first. Ties keep their order. */
  public static int[] findTopIndices(float[] values, int count) {
    int[] top = new int[Math.min(count, values.length)];
    int size = 0;
    for (int index = 0; index < values.length; index++) {
      if (size < top.length || values[index] > values[top[size - 1]]) {
        int position = size < top.length ? size++ : size - 1;
        for (; position > 0 && values[index] > values[top[position - 1]]; position--) {
          top[position] = top[position - 1];
        }
        top[position] = index;
      }
    }
    return top;
  }

  /** The index of the largest value. */
  public static int argmax(float[] x) {
    int best = 0;
    for (int k = 1; k < x.length; k++) {
      if (x[k] > x[best]) {
        best = k;
      }
    }
    return best;
  }
}
