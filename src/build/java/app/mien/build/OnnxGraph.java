package app.mien.build;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Collects an ONNX graph. Each method that makes a value returns its name. */
final class OnnxGraph {
  private final GraphProto.Builder graph = GraphProto.newBuilder().setName("mien");
  private int valueCount;

  /** The graph's input: one image's bytes in OpenCV's order, of any size if side is negative. */
  String addPixelInput(int size) {
    var input = ValueInfoProto.newBuilder().setName("pixels");
    var type = input.getTypeBuilder().getTensorTypeBuilder().setElemType(DataType.UINT8_VALUE);
    int[] shape = {1, size, size, 3};
    for (int axis = 0; axis < shape.length; axis++) {
      var dimension = type.getShapeBuilder().addDimBuilder();
      if (shape[axis] < 0) {
        dimension.setDimParam("axis" + axis);
      } else {
        dimension.setDimValue(shape[axis]);
      }
    }
    graph.addInput(input);
    return input.getName();
  }

  void addOutput(String value) {
    var output = ValueInfoProto.newBuilder().setName(value);
    output.getTypeBuilder().getTensorTypeBuilder().setElemType(DataType.FLOAT_VALUE);
    graph.addOutput(output);
  }

  String addConstant(float[] numbers, int... shape) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * numbers.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(numbers);
    var tensor =
        TensorProto.newBuilder()
            .setName("v" + valueCount++)
            .setDataType(DataType.FLOAT_VALUE)
            .setRawData(ByteString.copyFrom(bytes));
    for (int size : shape) {
      tensor.addDims(size);
    }
    graph.addInitializer(tensor);
    return tensor.getName();
  }

  String addNode(String op, String... inputs) {
    return addNode(op, Map.of(), inputs);
  }

  /** An attribute is a string, an integer or a list of integers. */
  String addNode(String op, Map<String, ?> attributes, String... inputs) {
    String name = "v" + valueCount++;
    var node = NodeProto.newBuilder().setOpType(op).addAllInput(List.of(inputs)).addOutput(name);
    new TreeMap<>(attributes)
        .forEach((key, value) -> node.addAttribute(createAttribute(key, value)));
    graph.addNode(node);
    return name;
  }

  private static AttributeProto.Builder createAttribute(String name, Object value) {
    var attribute = AttributeProto.newBuilder().setName(name);
    return switch (value) {
      case String text ->
          attribute.setType(AttributeType.STRING).setS(ByteString.copyFromUtf8(text));
      case Integer number -> attribute.setType(AttributeType.INT).setI(number);
      case List<?> list ->
          attribute
              .setType(AttributeType.INTS)
              .addAllInts(list.stream().map(n -> ((Number) n).longValue()).toList());
      default -> throw new IllegalArgumentException(name);
    };
  }

  byte[] toBytes() {
    return ModelProto.newBuilder()
        .setIrVersion(8)
        .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(13))
        .setGraph(graph)
        .build()
        .toByteArray();
  }
}
