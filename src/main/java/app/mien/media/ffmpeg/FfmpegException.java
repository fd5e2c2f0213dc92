package app.mien.media.ffmpeg;

import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;

import java.util.stream.IntStream;

/** An FFmpeg call failed, or reached the end of its input. */
public final class FfmpegException extends Exception {
  private static final long serialVersionUID = 1L;

  private final int code;

  public FfmpegException(int code) {
    super("FFmpeg error " + code);
    this.code = code;
  }

  /** Returns {@code result} unless it is an error code. */
  public static int check(int result) throws FfmpegException {
    if (result < 0) {
      throw new FfmpegException(result);
    }
    return result;
  }

  /** Whether the error is one of these {@code AVERROR} codes. */
  public boolean hasCode(int... codes) {
    return IntStream.of(codes).anyMatch(candidate -> candidate == code);
  }

  public boolean isEndOfInput() {
    return code == AVERROR_EOF;
  }
}
