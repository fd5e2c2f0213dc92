package app.mien.tables;

import app.mien.error.MienException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** The largest tables and networks that are taken. MNIST, at 47 million cells, is within them. */
final class InputLimits {
  static final int FILE_BYTES = 256_000_000;
  static final int ROWS = 5_000_000;
  static final int COLUMNS = 16_384;
  static final int CELLS = 50_000_000;
  static final int CLASSES = 1000;
  static final int WEIGHTS = 12_000_000;
  static final int JSON_TOKENS = 2 * WEIGHTS;
  static final int TRACED_WEIGHTS = 100_000;

  /** The largest weight or scaled input. Sums of their products stay finite in a float. */
  static final float MAGNITUDE = 1e15f;

  /** The smallest scale of a column, which keeps dividing by it finite. */
  static final double MIN_SCALE = 1e-100;

  private InputLimits() {}

  static void require(long count, int max, String subject, String things) {
    if (count > max) {
      throw new MienException(
          String.format(
              Locale.ROOT, "%s has more than the limit of %,d %s.", subject, max, things));
    }
  }

  /** The whole file, read once, so that it may be a pipe. */
  static byte[] read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      require(Files.size(file), FILE_BYTES, file.toString(), "bytes");
      byte[] bytes = in.readNBytes(FILE_BYTES + 1);
      require(bytes.length, FILE_BYTES, file.toString(), "bytes");
      return bytes;
    } catch (IOException e) {
      throw MienException.of("Cannot read " + file, e);
    }
  }
}
