package app.mien.build;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A TensorFlow.js graph model: its nodes, and its constants as floats. */
final class TfjsGraph {
  private final Map<String, Node> nodes = new HashMap<>();
  private final Map<String, Constant> constants = new HashMap<>();

  TfjsGraph(byte[] json, byte[] weights) {
    JsonNode model = JsonMapper.shared().readTree(json);
    for (JsonNode node : model.at("/modelTopology/node")) {
      nodes.put(node.get("name").asString(), new Node(node));
    }
    ByteBuffer data = ByteBuffer.wrap(weights).order(ByteOrder.LITTLE_ENDIAN);
    for (JsonNode entry : model.at("/weightsManifest/0/weights")) {
      int[] shape = entry.get("shape").valueStream().mapToInt(JsonNode::asInt).toArray();
      float[] values = new float[Arrays.stream(shape).reduce(1, (a, b) -> a * b)];
      boolean half = entry.has("quantization");
      boolean whole = entry.get("dtype").asString().equals("int32");
      for (int n = 0; n < values.length; n++) {
        values[n] =
            half ? Float.float16ToFloat(data.getShort()) : whole ? data.getInt() : data.getFloat();
      }
      constants.put(entry.get("name").asString(), new Constant(shape, values));
    }
  }

  Node findNodeBySuffix(String suffix) {
    return nodes.values().stream()
        .filter(n -> n.getName().endsWith(suffix))
        .findAny()
        .orElseThrow();
  }

  /** Numbers in TensorFlow's order, with the last dimension changing fastest. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Constant(int[] shape, float[] values) {}

  /** One operation. */
  final class Node {
    private final JsonNode json;

    private Node(JsonNode json) {
      this.json = json;
    }

    String getName() {
      return json.get("name").asString();
    }

    String getOp() {
      return json.get("op").asString();
    }

    Node getInput(int index) {
      return nodes.get(json.get("input").get(index).asString());
    }

    Constant getConstant(int input) {
      return constants.get(getInput(input).getName());
    }

    /** How many nodes read this one. */
    long countReaders() {
      return nodes.values().stream()
          .flatMap(node -> node.json.path("input").valueStream())
          .filter(input -> input.asString().equals(getName()))
          .count();
    }

    /** The steps that the exporter fused into a convolution. */
    List<String> getFusedOps() {
      return json.at("/attr/fused_ops/list/s").valueStream().map(Node::decodeString).toList();
    }

    /** A window's size or stride, which is the same across and down in these graphs. */
    int getSpatialAttribute(String attribute) {
      return json.at("/attr/" + attribute + "/list/i/1").asInt();
    }

    boolean hasSamePadding() {
      return decodeString(json.at("/attr/padding/s")).equals("SAME");
    }

    int getBlockSize() {
      return json.at("/attr/block_size/i").asInt();
    }

    private static String decodeString(JsonNode base64) {
      return new String(base64.binaryValue(), StandardCharsets.UTF_8);
    }
  }
}
