package app.mien.platform;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;

/** Sets this process's environment variables, the only switch for some native libraries. */
public final class ProcessEnvironment {
  private ProcessEnvironment() {}

  /** Sets a variable for native code. Call it before the library that reads it is loaded. */
  public static void set(String name, String value) {
    if (value.equals(System.getenv(name))) {
      return;
    }
    boolean windows = OperatingSystem.current() == OperatingSystem.WINDOWS;
    Linker linker = Linker.nativeLinker();
    // _putenv_s also updates the Win32 environment, which libraries with their own runtime read.
    MemorySegment function = linker.defaultLookup().findOrThrow(windows ? "_putenv_s" : "setenv");
    var signature = FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS);
    int status;
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment key = arena.allocateFrom(name);
      MemorySegment text = arena.allocateFrom(value);
      status =
          windows
              ? (int) linker.downcallHandle(function, signature).invokeExact(key, text)
              : (int)
                  linker
                      .downcallHandle(function, signature.appendArgumentLayouts(JAVA_INT))
                      .invokeExact(key, text, 1);
    } catch (Throwable e) {
      throw new IllegalStateException("Cannot set " + name, e);
    }
    if (status != 0) {
      throw new IllegalStateException("Cannot set " + name);
    }
  }
}
