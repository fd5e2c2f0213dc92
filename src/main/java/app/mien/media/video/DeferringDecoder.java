package app.mien.media.video;

import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_clone;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;

import app.mien.media.ffmpeg.VideoDecoder;
import java.util.ArrayList;
import java.util.List;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a stream, but while idle only its key frames. The other packets of a group of pictures
 * (GOP) are deferred: they are decoded if motion appears, and discarded at the next key frame.
 */
final class DeferringDecoder implements AutoCloseable {
  /** Bounds the time for which motion that does not show in packet sizes goes unnoticed. */
  private static final double MAX_DEFERRAL_SECONDS = 2.2;

  /** Bounds the memory when timestamps do not advance. */
  private static final int MAX_DEFERRED_PACKETS = 150;

  /** While idle, a stream of key frames only, such as MJPEG, is decoded at this interval. */
  private static final double MIN_KEY_FRAME_INTERVAL_SECONDS = 0.25;

  private final VideoDecoder decoder;
  private final double pixelAspectRatio;
  private final MotionEstimator motion = new MotionEstimator();
  private final List<AVPacket> deferred = new ArrayList<>();
  private double decodedSeconds = Double.NEGATIVE_INFINITY;

  /** Takes ownership of {@code decoder}. */
  DeferringDecoder(VideoDecoder decoder, double pixelAspectRatio) {
    this.decoder = decoder;
    this.pixelAspectRatio = pixelAspectRatio;
  }

  /**
   * Processes a packet that arrived at {@code seconds}. Returns the newest image of those that it
   * skipped ahead over, if any; call {@link #receive} for further ones.
   */
  VideoDecoder.@Nullable Output send(AVPacket packet, double seconds, boolean idle) {
    if ((packet.flags() & AV_PKT_FLAG_KEY) != 0) {
      motion.startGop();
      discardDeferred();
      if (idle) {
        deferred.add(av_packet_clone(packet));
        return seconds - decodedSeconds < MIN_KEY_FRAME_INTERVAL_SECONDS
            ? null
            : decodeAlone(packet, seconds);
      }
    } else if (!motion.addPacket(packet.size()) && idle && canDefer(seconds)) {
      deferred.add(av_packet_clone(packet));
      return null;
    }
    VideoDecoder.Output newest = null;
    for (AVPacket earlier : deferred) {
      decoder.send(earlier);
      newest = receiveNewest(newest);
    }
    discardDeferred();
    decoder.send(packet);
    return newest == null ? null : receiveNewest(newest);
  }

  private boolean canDefer(double seconds) {
    return !deferred.isEmpty()
        && deferred.size() < MAX_DEFERRED_PACKETS
        && seconds - decodedSeconds < MAX_DEFERRAL_SECONDS;
  }

  /** Drains the decoder, since reordering and threads would otherwise delay the frame by GOPs. */
  private VideoDecoder.@Nullable Output decodeAlone(AVPacket keyFrame, double seconds) {
    decodedSeconds = seconds;
    decoder.send(keyFrame);
    decoder.send(null);
    VideoDecoder.Output output = receiveNewest(null);
    decoder.reset();
    return output;
  }

  private VideoDecoder.@Nullable Output receiveNewest(VideoDecoder.@Nullable Output previous) {
    VideoDecoder.Output newest = previous;
    for (VideoDecoder.Output output; (output = receive()) != null; newest = output) {
      if (newest != null) {
        newest.image().close();
      }
    }
    return newest;
  }

  /** The next decoded image, or null if the decoder needs more input. */
  VideoDecoder.@Nullable Output receive() {
    return decoder.receive(pixelAspectRatio);
  }

  /** Signals the end of the stream, after which {@link #receive} returns the buffered images. */
  void drain() {
    decoder.send(null);
  }

  int getThreadCount() {
    return decoder.getThreadCount();
  }

  private void discardDeferred() {
    for (AVPacket packet : deferred) {
      av_packet_free(packet);
    }
    deferred.clear();
  }

  @Override
  public void close() {
    discardDeferred();
    decoder.close();
  }
}
