package app.mien.media;

import org.opencv.core.Mat;

/** An image whose complete BGR matrix is computed by the first call of {@link #mat}. */
public abstract class LazyImage extends BgrImage {
  private final int width;
  private final int height;
  private boolean closed;

  protected LazyImage(int width, int height) {
    super(new Mat());
    this.width = width;
    this.height = height;
  }

  /** A new matrix with all pixels. */
  protected abstract Mat convert();

  /** Releases the data that the pixels are computed from. Called once. */
  protected abstract void releaseSource();

  @Override
  public final synchronized Mat mat() {
    checkOpen();
    if (super.mat().empty()) {
      try (var scope = new MatScope()) {
        scope.own(convert()).assignTo(super.mat());
      }
    }
    return super.mat();
  }

  @Override
  public final int width() {
    return width;
  }

  @Override
  public final int height() {
    return height;
  }

  protected final synchronized void checkOpen() {
    if (closed) {
      throw new IllegalStateException("The image is closed");
    }
  }

  @Override
  public final synchronized void close() {
    if (!closed) {
      closed = true;
      releaseSource();
      super.close();
    }
  }
}
