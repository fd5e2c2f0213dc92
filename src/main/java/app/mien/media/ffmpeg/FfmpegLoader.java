package app.mien.media.ffmpeg;

import static org.bytedeco.ffmpeg.global.avcodec.avcodec_version;
import static org.bytedeco.ffmpeg.global.avformat.avformat_version;
import static org.bytedeco.ffmpeg.global.avutil.AV_LOG_QUIET;
import static org.bytedeco.ffmpeg.global.avutil.av_log_set_level;
import static org.bytedeco.ffmpeg.global.avutil.av_version_info;
import static org.bytedeco.ffmpeg.global.swscale.swscale_version;

import app.mien.platform.NativeLibraryExtractor;
import app.mien.platform.OperatingSystem;

/** Loads FFmpeg's libraries. Call {@link #load} before using any of its classes. */
public final class FfmpegLoader {
  private static boolean loaded;

  private FfmpegLoader() {}

  public static synchronized void load() {
    if (loaded) {
      return;
    }
    String cache = OperatingSystem.current().getCacheDirectory().resolve("ffmpeg").toString();
    System.getProperties().putIfAbsent("org.bytedeco.javacpp.cachedir", cache);
    // JavaCPP otherwise measures the whole process at each allocation, against the heap's limit.
    System.getProperties().putIfAbsent("org.bytedeco.javacpp.maxPhysicalBytes", "0");
    try {
      // FFmpeg's messages quote URLs, passwords included.
      av_log_set_level(AV_LOG_QUIET);
      // FFmpeg's other libraries load at their first use, so that a JPEG does not wait for them.
      avcodec_version();
    } catch (LinkageError e) {
      throw NativeLibraryExtractor.createLoadFailure("FFmpeg", e);
    }
    loaded = true;
  }

  /** Loads the libraries, and returns their version. */
  public static String getVersion() {
    load();
    try {
      avformat_version();
      swscale_version();
    } catch (LinkageError e) {
      throw NativeLibraryExtractor.createLoadFailure("FFmpeg", e);
    }
    return av_version_info().getString();
  }
}
