package app.mien.build;

import java.util.List;

/**
 * How one published graph becomes a model.
 *
 * @param size the input's width and height in pixels
 * @param centre the graph takes (pixel - centre) / spread
 * @param cuts how the names of the nodes end at which the graph is cut, one for each output
 */
record ConversionSpec(
    String source, String name, int size, float centre, float spread, List<String> cuts) {
  static final int ANY_SIZE = -1;

  String getFileName() {
    return name + ".onnx";
  }
}
