package app.mien.identity;

import app.mien.math.Vectors;
import app.mien.network.Layer;
import app.mien.network.Network;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * What was learnt from thousands of background faces: weights and aggregate statistics, which
 * describe no individual. models/README.md gives the command that fits it.
 *
 * @param levelNetwork its output's net input is the impostor level of a whitened vector
 * @param components an equally weighted Gaussian mixture of whitened vectors. In each, row 0 is the
 *     mean, and the other rows are principal axes scaled by their standard deviations
 */
public record ImpostorModel(Whitening whitening, Network levelNetwork, List<float[][]> components) {
  /** Reads {@code models/impostors-NAME.bin} from the class path. */
  static ImpostorModel load(String name) {
    try (InputStream in =
        ImpostorModel.class.getResourceAsStream("/app/mien/models/impostors-" + name + ".bin")) {
      ByteBuffer bytes = ByteBuffer.wrap(in.readAllBytes());
      var whitening =
          new Whitening(
              readMatrix(bytes)[0],
              readMatrix(bytes),
              readMatrix(bytes)[0],
              readMatrix(bytes)[0][0]);
      var levelNetwork = new Network(readLayer(bytes), readLayer(bytes));
      var components = new ArrayList<float[][]>();
      while (bytes.hasRemaining()) {
        components.add(readMatrix(bytes));
      }
      return new ImpostorModel(whitening, levelNetwork, components);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Layer readLayer(ByteBuffer bytes) {
    return new Layer(readMatrix(bytes), readMatrix(bytes)[0]);
  }

  /** A matrix is its row and column counts, then its values as floats, all big-endian. */
  private static float[][] readMatrix(ByteBuffer bytes) {
    float[][] matrix = new float[bytes.getInt()][bytes.getInt()];
    FloatBuffer values = bytes.asFloatBuffer();
    for (float[] row : matrix) {
      values.get(row);
    }
    bytes.position(bytes.position() + Float.BYTES * values.position());
    return matrix;
  }

  float computeLevel(float[] whitened) {
    return levelNetwork.forward(whitened).outputNets()[0];
  }

  /** The synthetic impostor with this {@code index}, which is the same at every call. */
  FaceTemplate sampleImpostor(int index) {
    var random = new SplittableRandom(index);
    float[][] component = components.get(index % components.size());
    float[] vector = component[0].clone();
    for (int row = 1; row < component.length; row++) {
      Vectors.addScaled(vector, (float) random.nextGaussian(), component[row]);
    }
    vector = Vectors.normalise(vector);
    return new FaceTemplate(vector, computeLevel(vector));
  }
}
