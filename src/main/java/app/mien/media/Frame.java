package app.mien.media;

import org.jspecify.annotations.Nullable;
import org.opencv.core.Rect;
import org.opencv.core.Size;

/**
 * One image of a video. It is valid on any thread until it is closed, even after its source has
 * closed. The caller that receives a frame closes it.
 */
public final class Frame implements AutoCloseable {
  public static final int THUMBNAIL_WIDTH = 80;
  public static final int THUMBNAIL_HEIGHT = 60;

  private final BgrImage image;
  private final double seconds;
  private final long arrivedNanos;
  private byte @Nullable [] thumbnail;
  private volatile boolean closed;

  private Frame(BgrImage image, double seconds, long arrivedNanos) {
    this.image = image;
    this.seconds = seconds;
    this.arrivedNanos = arrivedNanos;
  }

  /** A frame that takes ownership of {@code image}, and arrives now. */
  public static Frame of(BgrImage image, double seconds) {
    return new Frame(image, seconds, System.nanoTime());
  }

  /** The upright image, valid until this frame is closed. Its pixels are converted on demand. */
  public BgrImage getImage() {
    if (closed) {
      throw new IllegalStateException("The frame is closed");
    }
    return image;
  }

  /** A new image, which the caller closes, of {@link BgrImage#extract} for this rectangle. */
  public BgrImage copyRegion(int x, int y, int width, int height, int shrinkFactor) {
    try (var scope = new MatScope()) {
      return new BgrImage(
          scope.own(getImage().extract(new Rect(x, y, width, height), shrinkFactor)).clone());
    }
  }

  /** This frame rotated by 0, 90, 180 or 270 degrees. Close the result instead of this frame. */
  public Frame rotate(int clockwiseDegrees) {
    return new Frame(
        Orientation.ofDegrees(clockwiseDegrees).createView(getImage()), seconds, arrivedNanos);
  }

  public int width() {
    return image.width();
  }

  public int height() {
    return image.height();
  }

  /** The time in the video, from 0. It never decreases, even across loops and reconnections. */
  public double seconds() {
    return seconds;
  }

  /** The {@link System#nanoTime} at which the source had this frame ready. */
  public long arrivedNanos() {
    return arrivedNanos;
  }

  /**
   * The luminance, stretched to {@link #THUMBNAIL_WIDTH} by {@link #THUMBNAIL_HEIGHT}, row by row.
   * It needs no colour conversion, and stays valid after the frame is closed.
   */
  public synchronized byte[] getThumbnail() {
    if (thumbnail == null) {
      try (var scope = new MatScope()) {
        var luminance = new byte[THUMBNAIL_WIDTH * THUMBNAIL_HEIGHT];
        scope
            .own(getImage().sampleLuminance(new Size(THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT)))
            .get(0, 0, luminance);
        thumbnail = luminance;
      }
    }
    return thumbnail;
  }

  @Override
  public synchronized void close() {
    closed = true;
    image.close();
  }
}
