package app.mien.media.video;

import static org.bytedeco.ffmpeg.global.avutil.AVERROR_DECODER_NOT_FOUND;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_STREAM_NOT_FOUND;

import app.mien.error.MienException;
import app.mien.media.FrameSource;
import app.mien.media.VideoInput.PlaybackMode;
import app.mien.media.VideoInput.VideoFile;
import app.mien.media.ffmpeg.AvioInput;
import app.mien.media.ffmpeg.Demuxer;
import app.mien.media.ffmpeg.FfmpegException;
import app.mien.media.ffmpeg.FfmpegLoader;
import app.mien.media.image.FileSignature;
import app.mien.media.image.ImageFormat;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.time.temporal.ChronoUnit;

/** Opens video files, and describes their failures. */
public final class VideoFiles {
  private VideoFiles() {}

  /** A source of every frame, decoded on the caller's thread. */
  public static FrameSource open(VideoFile file) {
    String action = "Cannot open " + file.label();
    try {
      long length = FileSignature.getRegularFileSize(file.path());
      FileSignature signature = FileSignature.of(file.path());
      ImageFormat imageFormat = ImageFormat.of(signature);
      if (!signature.isVideo() && imageFormat != ImageFormat.GIF) {
        throw new MienException(imageFormat == null ? "not a video." : "a photo, not a video.");
      }
      FfmpegLoader.load();
      return new VideoReader(
          Demuxer.open(AvioInput.of(FileChannel.open(file.path()), length)),
          ChronoUnit.FOREVER.getDuration(),
          e -> createFailure("Cannot read the rest of " + file.label(), e),
          () -> {});
    } catch (IOException e) {
      throw MienException.of(action, e);
    } catch (MienException e) {
      throw new MienException(action + ": " + e.getMessage(), e);
    } catch (FfmpegException e) {
      throw createFailure(action, e);
    }
  }

  /** A source that returns each frame at its timestamp, and loops if the file's mode says so. */
  public static FrameSource openInRealTime(VideoFile file, CancellationToken cancellation) {
    return new RealTimeFrameSource(
        open(file), file.mode() == PlaybackMode.LOOP ? () -> open(file) : null, cancellation);
  }

  private static MienException createFailure(String action, FfmpegException cause) {
    String reason = "the video is damaged or cut short.";
    if (cause.hasCode(AVERROR_DECODER_NOT_FOUND)) {
      reason = "Mien has no decoder for it. Convert it to H.264.";
    } else if (cause.hasCode(AVERROR_STREAM_NOT_FOUND)) {
      reason = "it has no video track.";
    }
    return new MienException(action + ": " + reason, cause);
  }
}
