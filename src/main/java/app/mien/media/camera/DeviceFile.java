package app.mien.media.camera;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import app.mien.platform.NativeFunction;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An open Linux device node, through the C library. It is confined to the opening thread. */
final class DeviceFile implements AutoCloseable {
  /** A failed system call. */
  static final class ErrnoException extends Exception {
    private static final long serialVersionUID = 1L;

    final int errno;

    ErrnoException(String function, int errno) {
      super(function + " failed with errno " + errno);
      this.errno = errno;
    }
  }

  static final int EPERM = 1;
  static final int ENOENT = 2;
  static final int EINTR = 4;
  static final int EIO = 5;
  static final int EAGAIN = 11;
  static final int EACCES = 13;
  static final int EBUSY = 16;
  static final int ENODEV = 19;
  static final int ENOSPC = 28;

  private static final int O_RDWR_NONBLOCK_CLOEXEC = 0x2 | 0x800 | 0x80000;
  private static final int PROT_READ = 1;
  private static final int MAP_SHARED = 1;
  private static final short POLLIN = 1;

  private static final NativeFunction OPEN =
      NativeFunction.ofLibc("open", JAVA_INT, ADDRESS, JAVA_INT);
  private static final NativeFunction CLOSE = NativeFunction.ofLibc("close", JAVA_INT, JAVA_INT);
  private static final NativeFunction IOCTL =
      NativeFunction.ofLibc("ioctl", JAVA_INT, JAVA_INT, JAVA_LONG, ADDRESS);
  private static final NativeFunction POLL =
      NativeFunction.ofLibc("poll", JAVA_INT, ADDRESS, JAVA_LONG, JAVA_INT);
  private static final NativeFunction MMAP =
      NativeFunction.ofLibc(
          "mmap", JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_LONG);
  private static final NativeFunction MUNMAP =
      NativeFunction.ofLibc("munmap", JAVA_INT, JAVA_LONG, JAVA_LONG);

  private final Arena arena = Arena.ofConfined();
  private final MemorySegment callState = arena.allocate(Linker.Option.captureStateLayout());
  private final MemorySegment pollDescriptor = arena.allocate(JAVA_LONG);
  private final List<MemorySegment> mappings = new ArrayList<>();
  private final int descriptor;

  DeviceFile(String path) throws ErrnoException {
    try {
      descriptor = (int) call(OPEN, arena.allocateFrom(path), O_RDWR_NONBLOCK_CLOEXEC);
    } catch (ErrnoException e) {
      arena.close();
      throw e;
    }
    pollDescriptor.set(JAVA_INT, 0, descriptor);
    pollDescriptor.set(JAVA_SHORT, 4, POLLIN);
  }

  /**
   * Issues an ioctl whose argument is a struct of 32-bit fields, and returns the struct afterwards.
   *
   * @param request encodes the struct's size in bits 16 to 29
   * @param fields the leading fields; the others are 0
   */
  int[] control(long request, int... fields) throws ErrnoException {
    try (Arena temporary = Arena.ofConfined()) {
      MemorySegment struct =
          temporary.allocateFrom(
              JAVA_INT, Arrays.copyOf(fields, (int) (request >> 16 & 0x3FFF) / 4));
      call(IOCTL, descriptor, request, struct);
      return struct.toArray(JAVA_INT);
    }
  }

  /** Whether data or an error became available within {@code timeout}. */
  boolean awaitInput(Duration timeout) throws ErrnoException {
    return call(POLL, pollDescriptor, 1L, (int) timeout.toMillis()) > 0;
  }

  /** Maps device memory, valid until this file is closed. */
  MemorySegment map(long offset, long length) throws ErrnoException {
    long address = call(MMAP, 0L, length, PROT_READ, MAP_SHARED, descriptor, offset);
    mappings.add(MemorySegment.ofAddress(address).reinterpret(length, arena, null));
    return mappings.getLast();
  }

  private long call(NativeFunction function, Object... arguments) throws ErrnoException {
    while (true) {
      long result = function.callCapturing(callState, arguments);
      int errno = callState.get(JAVA_INT, 0);
      if (result != -1) {
        return result;
      } else if (errno != EINTR) {
        throw new ErrnoException(function.name(), errno);
      }
    }
  }

  @Override
  public void close() {
    mappings.forEach(
        mapping -> MUNMAP.callCapturing(callState, mapping.address(), mapping.byteSize()));
    CLOSE.callCapturing(callState, descriptor);
    arena.close();
  }
}
