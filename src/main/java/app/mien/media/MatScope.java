package app.mien.media;

import java.util.ArrayList;
import java.util.List;
import org.opencv.core.Mat;

/** Owns the temporary matrices of one operation, and releases them together. */
public final class MatScope implements AutoCloseable {
  private final List<Mat> owned = new ArrayList<>();

  /** A new, empty matrix. */
  public Mat createMat() {
    return own(new Mat());
  }

  /** Takes ownership of {@code mat} and returns it. */
  public <M extends Mat> M own(M mat) {
    owned.add(mat);
    return mat;
  }

  @Override
  public void close() {
    owned.forEach(Mat::release);
  }
}
