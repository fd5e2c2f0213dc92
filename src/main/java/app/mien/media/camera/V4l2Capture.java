package app.mien.media.camera;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_MJPEG;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_RAWVIDEO;
import static org.bytedeco.ffmpeg.global.avutil.av_get_pix_fmt;
import static org.bytedeco.ffmpeg.global.avutil.av_pix_fmt_desc_get;

import app.mien.media.BgrImage;
import app.mien.media.camera.CameraDriver.CaptureException;
import app.mien.media.camera.DeviceFile.ErrnoException;
import app.mien.media.ffmpeg.FfmpegException;
import app.mien.media.ffmpeg.FfmpegLoader;
import app.mien.media.ffmpeg.VideoDecoder;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Streams from a Video4Linux node through memory-mapped buffers. */
final class V4l2Capture implements CameraDriver.Capture {
  private static final long VIDIOC_S_FMT = 0xC0D05605L;
  private static final long VIDIOC_S_PARM = 0xC0CC5616L;
  private static final long VIDIOC_REQBUFS = 0xC0145608L;
  private static final long VIDIOC_QUERYBUF = 0xC0585609L;
  private static final long VIDIOC_QBUF = 0xC058560FL;
  private static final long VIDIOC_DQBUF = 0xC0585611L;
  private static final long VIDIOC_STREAMON = 0x40045612L;
  private static final int MEMORY_MMAP = 1;
  private static final int BUFFER_FLAG_ERROR = 0x40;
  private static final int BUFFER_COUNT = 4;

  // Indices of 32-bit fields in struct v4l2_buffer, on a 64-bit system.
  private static final int BYTES_USED_FIELD = 2;
  private static final int FLAGS_FIELD = 3;
  private static final int MEMORY_FIELD = 15;
  private static final int OFFSET_FIELD = 16;
  private static final int LENGTH_FIELD = 18;

  private static final Duration POLL_TIMEOUT = Duration.ofMillis(250);

  private final DeviceFile file;
  private final CaptureMode mode;
  private final List<MemorySegment> buffers = new ArrayList<>();
  private final VideoDecoder decoder;

  /** Starts streaming. If that succeeds, it takes ownership of {@code file}. */
  V4l2Capture(DeviceFile file, CaptureMode requested) throws ErrnoException, CaptureException {
    this.file = file;
    int type = V4l2Driver.BUFFER_TYPE_CAPTURE;
    int fourcc =
        ByteBuffer.wrap(requested.fourcc().getBytes(ISO_8859_1))
            .order(ByteOrder.LITTLE_ENDIAN)
            .getInt();
    int[] format =
        file.control(VIDIOC_S_FMT, type, 0, requested.width(), requested.height(), fourcc);
    if (format[4] != fourcc) {
      throw new CaptureException("its driver refuses the format " + requested.fourcc() + ".");
    }
    mode =
        new CaptureMode(
            requested.fourcc(),
            format[2],
            format[3],
            Math.min(requested.framesPerSecond(), CaptureMode.TARGET_RATE));
    try {
      file.control(VIDIOC_S_PARM, type, 0, 0, 1, CaptureMode.TARGET_RATE);
    } catch (ErrnoException _) {
      // A camera with a fixed rate need not implement this.
    }
    // The library takes a while to load, during which a started camera would queue stale frames.
    decoder = createDecoder(mode, format[6]);
    try {
      int bufferCount = file.control(VIDIOC_REQBUFS, BUFFER_COUNT, type, MEMORY_MMAP)[0];
      for (int index = 0; index < bufferCount; index++) {
        int[] buffer = controlBuffer(VIDIOC_QUERYBUF, index);
        buffers.add(file.map(Integer.toUnsignedLong(buffer[OFFSET_FIELD]), buffer[LENGTH_FIELD]));
        controlBuffer(VIDIOC_QBUF, index);
      }
      file.control(VIDIOC_STREAMON, type);
    } catch (ErrnoException e) {
      decoder.close();
      throw e;
    }
  }

  /** Padding at the end of each row is decoded as further columns. */
  private static VideoDecoder createDecoder(CaptureMode mode, int bytesPerRow)
      throws CaptureException {
    FfmpegLoader.load();
    int pixelFormat = av_get_pix_fmt(mode.getPixelFormatName());
    int columnCount =
        mode.isJpeg()
            ? mode.width()
            : Math.max(mode.width(), bytesPerRow / av_pix_fmt_desc_get(pixelFormat).comp(0).step());
    try {
      return VideoDecoder.open(
          mode.isJpeg() ? AV_CODEC_ID_MJPEG : AV_CODEC_ID_RAWVIDEO,
          columnCount,
          mode.height(),
          pixelFormat,
          VideoDecoder.MAX_FRAME_PIXELS,
          Map.of());
    } catch (FfmpegException e) {
      throw new CaptureException("Mien cannot decode " + mode + ".");
    }
  }

  private int[] controlBuffer(long request, int index) throws ErrnoException {
    var buffer = new int[MEMORY_FIELD + 1];
    buffer[0] = index;
    buffer[1] = V4l2Driver.BUFFER_TYPE_CAPTURE;
    buffer[MEMORY_FIELD] = MEMORY_MMAP;
    return file.control(request, buffer);
  }

  @Override
  public @Nullable BgrImage poll() throws CaptureException {
    try {
      if (!file.awaitInput(POLL_TIMEOUT)) {
        return null;
      }
      int[] buffer = controlBuffer(VIDIOC_DQBUF, 0);
      if ((buffer[FLAGS_FIELD] & BUFFER_FLAG_ERROR) == 0 && buffer[BYTES_USED_FIELD] > 0) {
        decoder.sendBytes(
            buffers.get(buffer[0]).asSlice(0, buffer[BYTES_USED_FIELD]).asByteBuffer());
      }
      controlBuffer(VIDIOC_QBUF, buffer[0]);
    } catch (ErrnoException e) {
      if (e.errno != DeviceFile.EAGAIN) {
        throw V4l2Driver.createFailure(e);
      }
    } catch (FfmpegException e) {
      throw new CaptureException("there is not enough memory for a frame.");
    }
    VideoDecoder.Output output = decoder.receive(1);
    if (output == null || output.image().width() <= mode.width()) {
      return output == null ? null : output.image();
    }
    try (BgrImage padded = output.image()) {
      return new BgrImage(padded.mat().colRange(0, mode.width()));
    }
  }

  @Override
  public String describeMode() {
    return mode.toString();
  }

  @Override
  public void close() {
    decoder.close();
    file.close();
  }
}
