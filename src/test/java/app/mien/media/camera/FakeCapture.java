package app.mien.media.camera;

import app.mien.media.BgrImage;
import app.mien.media.ImageFixtures;
import app.mien.media.camera.CameraDriver.CaptureException;
import java.util.concurrent.atomic.AtomicLong;

/** A capture whose every poll takes one second of {@code clockNanos}. */
final class FakeCapture implements CameraDriver.Capture {
  final AtomicLong clockNanos = new AtomicLong();
  int emptyPollCount;
  boolean unplugged;
  boolean closed;

  @Override
  public BgrImage poll() throws CaptureException {
    clockNanos.addAndGet(1_000_000_000);
    if (unplugged) {
      throw new CaptureException("it was unplugged.");
    }
    return emptyPollCount-- > 0 ? null : ImageFixtures.createGrey(100);
  }

  @Override
  public String describeMode() {
    return "fake";
  }

  @Override
  public void close() {
    closed = true;
  }
}
