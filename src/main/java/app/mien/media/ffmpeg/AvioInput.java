package app.mien.media.ffmpeg;

import static org.bytedeco.ffmpeg.global.avformat.AVSEEK_SIZE;
import static org.bytedeco.ffmpeg.global.avformat.avio_alloc_context;
import static org.bytedeco.ffmpeg.global.avformat.avio_context_free;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EXTERNAL;
import static org.bytedeco.ffmpeg.global.avutil.av_free;
import static org.bytedeco.ffmpeg.global.avutil.av_malloc;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avformat.Read_packet_Pointer_BytePointer_int;
import org.bytedeco.ffmpeg.avformat.Seek_Pointer_long_int;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;

/**
 * Supplies FFmpeg with bytes that Java reads. FFmpeg never receives a file's name, so it cannot
 * interpret one as a protocol or a pattern, or misread its encoding.
 */
public final class AvioInput implements AutoCloseable {
  /** Reads from a position, like {@code FileChannel}. */
  private interface PositionalReader {
    int read(ByteBuffer target, long position) throws IOException;
  }

  private static final int BUFFER_BYTES = 64 * 1024;
  static final int SEEK_SET = 0;

  // JavaCPP allows ten callbacks of a type, so all inputs share one pair.
  private static final Map<Long, AvioInput> INSTANCES = new ConcurrentHashMap<>();
  private static final Read_packet_Pointer_BytePointer_int READ =
      new Read_packet_Pointer_BytePointer_int() {
        @Override
        public int call(Pointer key, BytePointer buffer, int size) {
          return getInstance(key).read(buffer.capacity(size).asBuffer());
        }
      };
  private static final Seek_Pointer_long_int SEEK =
      new Seek_Pointer_long_int() {
        @Override
        public long call(Pointer key, long offset, int whence) {
          return getInstance(key).seek(offset, whence);
        }
      };

  private final PositionalReader reader;
  private final long length;
  private final Closeable resource;
  private final Pointer key = av_malloc(1);
  private final AVIOContext context;
  private long position;

  private AvioInput(PositionalReader reader, long length, Closeable resource) {
    this.resource = resource;
    this.reader = reader;
    this.length = length;
    var buffer = new BytePointer(av_malloc(BUFFER_BYTES));
    context = avio_alloc_context(buffer, BUFFER_BYTES, 0, key, READ, null, SEEK);
    INSTANCES.put(key.address(), this);
  }

  public static AvioInput of(byte[] bytes) {
    return new AvioInput(
        (target, position) -> {
          int count = (int) Math.min(target.remaining(), bytes.length - position);
          target.put(bytes, (int) position, count);
          return count;
        },
        bytes.length,
        () -> {});
  }

  /** Takes ownership of {@code file}. */
  public static AvioInput of(FileChannel file, long length) {
    return new AvioInput(file::read, length, file);
  }

  private static AvioInput getInstance(Pointer key) {
    return Objects.requireNonNull(INSTANCES.get(key.address()));
  }

  AVIOContext getContext() {
    return context;
  }

  private int read(ByteBuffer target) {
    try {
      int count = position < length ? reader.read(target, position) : 0;
      position += Math.max(count, 0);
      return count > 0 ? count : AVERROR_EOF;
    } catch (IOException e) {
      return AVERROR_EXTERNAL;
    }
  }

  private long seek(long offset, int whence) {
    if (whence == AVSEEK_SIZE) {
      return length;
    }
    if (whence != SEEK_SET || offset < 0) {
      return AVERROR_EXTERNAL;
    }
    position = offset;
    return position;
  }

  @Override
  public void close() {
    INSTANCES.remove(key.address());
    av_free(context.buffer());
    avio_context_free(context);
    av_free(key);
    try {
      resource.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
