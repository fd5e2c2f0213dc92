package app.mien.media;

import app.mien.media.VideoInput.Camera;
import app.mien.media.VideoInput.PlaybackMode;
import app.mien.media.VideoInput.VideoFile;
import app.mien.media.camera.CameraConnector;
import app.mien.media.camera.CameraDriver;
import app.mien.media.video.LiveSource;
import app.mien.media.video.StreamConnector;
import app.mien.media.video.VideoFiles;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The frames of a camera, video file or stream.
 *
 * <p>A source whose input {@linkplain VideoInput#isLive is live} has its own thread. It keeps only
 * the newest frame, and reconnects by itself. Any other source returns every frame.
 */
public interface FrameSource extends AutoCloseable {
  /** As {@link #open(VideoInput, Consumer)}, without a listener. */
  static FrameSource open(VideoInput input) {
    return open(input, _ -> {});
  }

  /**
   * Opens an input and waits for its first frame. If none arrives, a {@code MienException} names
   * the input and the cause.
   *
   * @param listener receives each change in a live source's connection, on that source's thread
   */
  static FrameSource open(VideoInput input, Consumer<SourceStatus> listener) {
    if (input instanceof VideoFile file && file.mode() == PlaybackMode.FAST) {
      return VideoFiles.open(file);
    }
    return LiveSource.start(input, createConnector(input), listener, false);
  }

  /**
   * As {@link #open(VideoInput, Consumer)}, for unattended use: returns at once if a camera or
   * stream is absent, reports the cause to {@code listener}, and retries. Refused credentials are
   * not retried: {@link #next} throws.
   */
  static FrameSource openWaiting(VideoInput input, Consumer<SourceStatus> listener) {
    return input instanceof VideoFile
        ? open(input, listener)
        : LiveSource.start(input, createConnector(input), listener, true);
  }

  private static LiveSource.Connector createConnector(VideoInput input) {
    return switch (input) {
      case Camera camera -> new CameraConnector(CameraDriver.getDefault(), camera);
      case VideoFile file -> cancellation -> VideoFiles.openInRealTime(file, cancellation);
      case VideoInput.Stream stream -> new StreamConnector(stream);
    };
  }

  /**
   * Waits for a frame, which the caller closes. Null at the end of the video, once this source is
   * closed, and when the calling thread is interrupted. A truncated video file returns the frames
   * that it has, and then throws a {@code MienException}.
   */
  @Nullable Frame next();

  /**
   * Says that nothing is happening in view. An idle stream decodes only key frames and the frames
   * whose compressed size suggests motion, but at least one frame in about 2 s. Other sources
   * ignore it. Any thread may call it.
   */
  default void setIdle(boolean idle) {}

  /** A file's duration, for showing progress; 0 if it is unknown or endless. */
  default double getDurationSeconds() {
    return 0;
  }

  /** Releases the input. Any thread may call this, and a waiting {@link #next} then returns. */
  @Override
  void close();
}
