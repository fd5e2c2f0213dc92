package app.mien.platform;

import static java.lang.foreign.ValueLayout.JAVA_CHAR;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.io.IOException;
import java.io.Writer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Optional;

/** Writes UTF-16 to a Windows console, which then shows any text whatever its code page. */
public final class WindowsConsoleWriter extends Writer {
  public static final int STANDARD_OUTPUT = -11;
  public static final int STANDARD_ERROR = -12;

  private final long handle;

  private WindowsConsoleWriter(long handle) {
    this.handle = handle;
  }

  /** Empty if the standard stream is redirected to a file or pipe. */
  public static Optional<Writer> open(int standardStream) {
    long handle = WindowsApi.call("kernel32", "GetStdHandle", standardStream);
    try (Arena arena = Arena.ofConfined()) {
      boolean isConsole =
          (int) WindowsApi.call("kernel32", "GetConsoleMode", handle, arena.allocate(JAVA_INT))
              != 0;
      return isConsole ? Optional.of(new WindowsConsoleWriter(handle)) : Optional.empty();
    }
  }

  @Override
  public void write(char[] characters, int offset, int length) throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text =
          arena.allocateFrom(JAVA_CHAR, Arrays.copyOfRange(characters, offset, offset + length));
      if ((int)
              WindowsApi.call(
                  "kernel32", "WriteConsoleW", handle, text, length, arena.allocate(JAVA_INT), 0L)
          == 0) {
        throw new IOException("WriteConsoleW failed");
      }
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
