package app.mien.build;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import app.mien.build.TfjsGraph.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns the part of a TensorFlow.js graph that leads to a recipe's cuts into ONNX. ONNX Runtime is
 * fastest while data stays in its blocked layout, so operations that would leave it (padding,
 * PRelu) are written as convolutions.
 */
final class TfjsToOnnxConverter {
  private final TfjsGraph source;
  private final ConversionSpec spec;
  private final OnnxGraph onnx = new OnnxGraph();
  private final Map<String, String> converted = new HashMap<>();

  TfjsToOnnxConverter(TfjsGraph source, ConversionSpec spec) {
    this.source = source;
    this.spec = spec;
  }

  byte[] toOnnx() {
    spec.cuts().forEach(cut -> onnx.addOutput(getValue(source.findNodeBySuffix(cut))));
    return onnx.toBytes();
  }

  private String getValue(Node node) {
    String name = converted.get(node.getName());
    if (name == null) {
      name = convert(node);
      converted.put(node.getName(), name);
    }
    return name;
  }

  private String convert(Node node) {
    return switch (node.getOp()) {
      case "Placeholder" -> convertInput();
      case "_FusedConv2D", "FusedDepthwiseConv2dNative", "DepthwiseConv2dNative" ->
          addFusedActivation(node, convertConvolution(node));
      case "Add", "AddV2" ->
          node.getInput(1).getOp().equals("Mul")
              ? addRepairedActivation(node.getInput(1))
              : onnx.addNode("Add", getValue(node.getInput(0)), getValue(node.getInput(1)));
      case "Relu", "Sigmoid" -> onnx.addNode(node.getOp(), getValue(node.getInput(0)));
      case "Prelu" -> addPrelu(getValue(node.getInput(0)), node.getConstant(1).values(), 1);
      case "Pad" -> convertChannelPadding(node);
      case "MaxPool" ->
          onnx.addNode(
              "MaxPool",
              Map.of("kernel_shape", getPair(node, "ksize"), "strides", getPair(node, "strides")),
              getValue(node.getInput(0)));
      case "ResizeBilinear" ->
          onnx.addNode(
              "Resize",
              Map.of("mode", "linear", "coordinate_transformation_mode", "half_pixel"),
              getValue(node.getInput(0)),
              "",
              onnx.addConstant(new float[] {1, 1, 2, 2}, 4));
      case "DepthToSpace" ->
          onnx.addNode(
              "DepthToSpace",
              Map.of("blocksize", node.getBlockSize(), "mode", "DCR"),
              getValue(node.getInput(0)));
      // Only ever applied to 1x1 maps here, whose order is the same in both layouts.
      case "Reshape", "Squeeze" -> getValue(node.getInput(0));
      default -> throw new IllegalArgumentException("Cannot convert " + node.getOp());
    };
  }

  /** The first convolution's weights apply the rest: channel order and spread. */
  private String convertInput() {
    String planes =
        onnx.addNode(
            "Transpose", Map.of("perm", List.of(0, 3, 1, 2)), onnx.addPixelInput(spec.size()));
    String floats = onnx.addNode("Cast", Map.of("to", DataType.FLOAT_VALUE), planes);
    return spec.centre() == 0
        ? floats
        : onnx.addNode("Sub", floats, onnx.addConstant(new float[] {spec.centre()}));
  }

  /** A convolution with its bias, but without any activation that was fused into it. */
  private String convertConvolution(Node node) {
    ConvolutionKernel kernel = readKernel(node);
    Node input = node.getInput(0);
    var attributes = new HashMap<String, Object>(Map.of("strides", getPair(node, "strides")));
    if (input.getOp().equals("Pad")) {
      float[] pads = input.getConstant(1).values();
      attributes.put("pads", List.of(pads[2], pads[4], pads[3], pads[5]));
      input = input.getInput(0);
    } else if (node.hasSamePadding() && kernel.size > 1) {
      attributes.put("auto_pad", "SAME_UPPER");
    }
    while (isPlainConvolution(input) && kernel.canAbsorb(readKernel(input))) {
      kernel = kernel.compose(readKernel(input));
      input = input.getInput(0);
    }
    if (input.getOp().equals("Placeholder")) {
      kernel = kernel.convertToBgr(spec.spread());
    }
    return addConvolution(getValue(input), kernel, attributes);
  }

  private static boolean isPlainConvolution(Node node) {
    return node.getFusedOps().equals(List.of("BiasAdd"))
        && node.getSpatialAttribute("strides") == 1
        && node.countReaders() == 1;
  }

  private static ConvolutionKernel readKernel(Node node) {
    ConvolutionKernel kernel =
        ConvolutionKernel.of(node.getConstant(1), node.getOp().contains("Depthwise"));
    if (node.getFusedOps().contains("BiasAdd")) {
      System.arraycopy(node.getConstant(2).values(), 0, kernel.biases, 0, kernel.outputs);
    }
    return kernel;
  }

  private String addConvolution(
      String input, ConvolutionKernel kernel, Map<String, Object> window) {
    var attributes = new HashMap<>(window);
    attributes.put("group", kernel.depthwise ? kernel.outputs : 1);
    return onnx.addNode(
        "Conv",
        attributes,
        input,
        onnx.addConstant(
            kernel.weights, kernel.outputs, kernel.inputsPerOutput, kernel.size, kernel.size),
        onnx.addConstant(kernel.biases, kernel.outputs));
  }

  private String addFusedActivation(Node node, String sum) {
    if (node.getFusedOps().contains("Prelu")) {
      return addPrelu(sum, node.getConstant(3).values(), 1);
    }
    return node.getFusedOps().contains("Relu") ? onnx.addNode("Relu", sum) : sum;
  }

  /**
   * The published embedder spells each activation Relu(x) + c (x - |x|), but its exporter negated c
   * and fused half of the Relus into the convolution that makes x. What was trained is a PRelu of
   * slope -2c on the convolution's plain output.
   */
  private String addRepairedActivation(Node product) {
    return addPrelu(
        convertConvolution(product.getInput(0).getInput(0)), product.getConstant(1).values(), -2);
  }

  /**
   * PRelu(x) = x + (1 - a) Relu(-x), where a is {@code factor} times each channel's value. The
   * runtime fuses the Relu and the sum into the two scalings, so it passes over the data twice.
   */
  private String addPrelu(String x, float[] values, float factor) {
    float[] negation = new float[values.length];
    float[] complements = new float[values.length];
    for (int channel = 0; channel < values.length; channel++) {
      negation[channel] = -1;
      complements[channel] = 1 - factor * values[channel];
    }
    String below =
        onnx.addNode(
            "Relu", addConvolution(x, ConvolutionKernel.createScaling(negation), Map.of()));
    return onnx.addNode(
        "Add", addConvolution(below, ConvolutionKernel.createScaling(complements), Map.of()), x);
  }

  /** Pads that a convolution does not absorb add channels to a pooled shortcut. */
  private String convertChannelPadding(Node pad) {
    int added = (int) pad.getConstant(1).values()[7];
    int channels = pad.getInput(0).getInput(0).getConstant(1).values().length;
    return addConvolution(
        getValue(pad.getInput(0)),
        ConvolutionKernel.createWidening(channels, channels + added),
        Map.of());
  }

  private static List<Integer> getPair(Node node, String attribute) {
    return List.of(node.getSpatialAttribute(attribute), node.getSpatialAttribute(attribute));
  }
}
