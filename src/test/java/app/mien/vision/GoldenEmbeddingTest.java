package app.mien.vision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import app.mien.math.Vectors;
import app.mien.media.BgrImage;
import app.mien.media.OpenCvLoader;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.opencv.core.CvType;
import org.opencv.core.Mat;

/**
 * Stored embeddings stay valid only while the model conversion gives the released model's values.
 */
class GoldenEmbeddingTest {
  /** The ten largest components, from the released model in ONNX Runtime's Python binding. */
  private static final Map<Integer, Float> EXPECTED =
      Map.of(
          27, 0.2205f, 28, 0.1959f, 63, -0.2025f, 79, -0.2013f, 89, -0.1999f, 95, -0.2678f, 106,
          -0.1955f, 113, 0.2228f, 151, -0.2561f, 186, -0.2373f);

  @Test
  void embedderMatchesTheReleasedModelOnSyntheticPattern() {
    byte[] pixels = new byte[112 * 112 * 3];
    for (int index = 0; index < pixels.length; index++) {
      int channel = index % 3;
      int x = index / 3 % 112;
      int y = index / 3 / 112;
      pixels[index] = (byte) (x * x / 37 + y * y / 23 + x * y / 19 * channel + 40 * channel);
    }
    OpenCvLoader.load();
    try (var image = new BgrImage(new Mat(112, 112, CvType.CV_8UC3))) {
      image.mat().put(0, 0, pixels);

      float[] embedding = Vectors.normalise(OnnxModel.EMBEDDER.run(image)[0]);

      EXPECTED.forEach(
          (index, value) -> assertThat(embedding[index]).isCloseTo(value, within(1e-3f)));
    }
  }
}
