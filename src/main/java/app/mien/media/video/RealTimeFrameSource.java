package app.mien.media.video;

import app.mien.media.Frame;
import app.mien.media.FrameSource;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Delays each frame of a recording until its timestamp, so that it behaves like a camera. */
final class RealTimeFrameSource implements FrameSource {
  /** After a longer delay, such as system sleep, playback resumes instead of catching up. */
  private static final long MAX_CATCH_UP_NANOS = 1_000_000_000;

  private final @Nullable Supplier<FrameSource> reopener;
  private final CancellationToken cancellation;
  private FrameSource recording;
  private long startNanos = System.nanoTime();
  private double loopStartSeconds;
  private double seconds;
  private double frameSeconds = 1 / 30.0;

  /** Takes ownership of {@code recording}. With a {@code reopener}, playback loops. */
  RealTimeFrameSource(
      FrameSource recording,
      @Nullable Supplier<FrameSource> reopener,
      CancellationToken cancellation) {
    this.recording = recording;
    this.reopener = reopener;
    this.cancellation = cancellation;
  }

  @Override
  public @Nullable Frame next() {
    Frame frame = recording.next();
    if (frame == null && reopener != null) {
      recording.close();
      recording = reopener.get();
      loopStartSeconds = seconds + frameSeconds;
      frame = recording.next();
    }
    if (frame == null) {
      return null;
    }
    double dueSeconds = loopStartSeconds + frame.seconds();
    frameSeconds = dueSeconds > seconds ? dueSeconds - seconds : frameSeconds;
    seconds = dueSeconds;
    long delayNanos = startNanos + (long) (dueSeconds * 1e9) - System.nanoTime();
    if (delayNanos < -MAX_CATCH_UP_NANOS) {
      startNanos -= delayNanos;
    }
    cancellation.sleep(Duration.ofNanos(delayNanos));
    return Frame.of(frame.getImage(), dueSeconds);
  }

  @Override
  public double getDurationSeconds() {
    return reopener == null ? recording.getDurationSeconds() : 0;
  }

  @Override
  public void close() {
    recording.close();
  }
}
