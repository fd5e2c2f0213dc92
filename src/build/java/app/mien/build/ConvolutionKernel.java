package app.mien.build;

import app.mien.build.TfjsGraph.Constant;

/** A convolution's weights in ONNX's order (output, input, row, column), with its biases. */
final class ConvolutionKernel {

  final int outputs;
  final int inputsPerOutput;
  final int size;
  final boolean depthwise;
  final float[] weights;
  final float[] biases;

  ConvolutionKernel(int outputs, int inputsPerOutput, int size, boolean depthwise) {
    this.outputs = outputs;
    this.inputsPerOutput = inputsPerOutput;
    this.size = size;
    this.depthwise = depthwise;
    weights = new float[outputs * inputsPerOutput * size * size];
    biases = new float[outputs];
  }

  /** Reorders TensorFlow's (row, column, input, output) filter. */
  static ConvolutionKernel of(Constant filter, boolean depthwise) {
    int[] shape = filter.shape();
    var kernel =
        depthwise
            ? new ConvolutionKernel(shape[2], 1, shape[0], true)
            : new ConvolutionKernel(shape[3], shape[2], shape[0], false);
    int offset = 0;
    for (int tap = 0; tap < kernel.size * kernel.size; tap++) {
      for (int in = 0; in < kernel.inputsPerOutput; in++) {
        for (int out = 0; out < kernel.outputs; out++) {
          kernel.weights[kernel.getIndex(out, in, tap)] = filter.values()[offset++];
        }
      }
    }
    return kernel;
  }

  /** Multiplies each channel by its own factor. */
  static ConvolutionKernel createScaling(float[] factors) {
    var kernel = new ConvolutionKernel(factors.length, 1, 1, true);
    System.arraycopy(factors, 0, kernel.weights, 0, factors.length);
    return kernel;
  }

  /** Passes its input on, followed by channels of zeros. */
  static ConvolutionKernel createWidening(int inputs, int outputs) {
    var kernel = new ConvolutionKernel(outputs, inputs, 1, false);
    for (int channel = 0; channel < inputs; channel++) {
      kernel.weights[kernel.getIndex(channel, channel, 0)] = 1;
    }
    return kernel;
  }

  /** This first layer, for BGR pixels that are {@code spread} times too large. */
  ConvolutionKernel convertToBgr(float spread) {
    var kernel = new ConvolutionKernel(outputs, 3, size, false);
    System.arraycopy(biases, 0, kernel.biases, 0, outputs);
    for (int out = 0; out < outputs; out++) {
      for (int in = 0; in < 3; in++) {
        for (int tap = 0; tap < size * size; tap++) {
          kernel.weights[getIndex(out, in, tap)] = weights[getIndex(out, 2 - in, tap)] / spread;
        }
      }
    }
    return kernel;
  }

  /** Whether one kernel can do the work of {@code first} and then this one, and do it cheaper. */
  boolean canAbsorb(ConvolutionKernel first) {
    return size == 1
        && first.size == 1
        && !depthwise
        && !first.depthwise
        && outputs * first.inputsPerOutput < weights.length + first.weights.length;
  }

  /** The product of two 1x1 kernels with nothing between them. */
  ConvolutionKernel compose(ConvolutionKernel first) {
    var kernel = new ConvolutionKernel(outputs, first.inputsPerOutput, 1, false);
    for (int out = 0; out < outputs; out++) {
      kernel.biases[out] = biases[out];
      for (int middle = 0; middle < inputsPerOutput; middle++) {
        float weight = weights[getIndex(out, middle, 0)];
        kernel.biases[out] += weight * first.biases[middle];
        for (int in = 0; in < first.inputsPerOutput; in++) {
          kernel.weights[kernel.getIndex(out, in, 0)] +=
              weight * first.weights[first.getIndex(middle, in, 0)];
        }
      }
    }
    return kernel;
  }

  private int getIndex(int out, int in, int tap) {
    return (out * inputsPerOutput + in) * size * size + tap;
  }
}
