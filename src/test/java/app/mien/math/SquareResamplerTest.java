package app.mien.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SquareResamplerTest {
  @ParameterizedTest
  @CsvSource({"32, 20", "8, 32", "48, 32"})
  void preservesTheNormOfAConstantImageAndHasAnExactTranspose(int sourceSize, int targetSize) {
    var resampler = new SquareResampler(sourceSize, targetSize);
    float[] constant = new float[sourceSize * sourceSize];
    Arrays.fill(constant, 1f / sourceSize);
    float[] x = createRandomImage(sourceSize);
    float[] y = createRandomImage(targetSize);

    assertThat(Vectors.norm(resampler.apply(constant))).isCloseTo(1, within(1e-4f));
    assertThat(Vectors.dot(resampler.apply(x), y))
        .isCloseTo(Vectors.dot(x, resampler.transpose().apply(y)), within(1e-3f));
  }

  private static float[] createRandomImage(int size) {
    var random = new SplittableRandom(size);
    float[] image = new float[size * size];
    for (int index = 0; index < image.length; index++) {
      image[index] = random.nextFloat(-1, 1);
    }
    return image;
  }
}
