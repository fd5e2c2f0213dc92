package app.mien.platform;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.stream.Stream;

/** A C function that returns an integer or a pointer. */
public record NativeFunction(String name, MethodHandle handle) {
  /** A function of the C library that sets {@code errno}. Call it with {@link #callCapturing}. */
  public static NativeFunction ofLibc(
      String name, MemoryLayout result, MemoryLayout... parameters) {
    Linker linker = Linker.nativeLinker();
    return new NativeFunction(
        name,
        linker.downcallHandle(
            linker.defaultLookup().findOrThrow(name),
            FunctionDescriptor.of(result, parameters),
            Linker.Option.captureCallState("errno")));
  }

  /**
   * Calls the function at {@code address}. Each argument is a {@code MemorySegment}, {@code
   * Integer} or {@code Long}, from which the signature follows.
   */
  public static long call(MemorySegment address, Object... arguments) {
    MemoryLayout[] parameters =
        Stream.of(arguments)
            .map(argument ->
                argument instanceof Integer
                    ? JAVA_INT
                    : argument instanceof Long ? JAVA_LONG : ADDRESS)
            .toArray(MemoryLayout[]::new);
    MethodHandle handle =
        Linker.nativeLinker().downcallHandle(address, FunctionDescriptor.of(JAVA_LONG, parameters));
    return invoke(handle, arguments);
  }

  /** Calls the function, and stores {@code errno} at the start of {@code callState}. */
  public long callCapturing(MemorySegment callState, Object... arguments) {
    return invoke(handle, Stream.concat(Stream.of(callState), Stream.of(arguments)).toArray());
  }

  private static long invoke(MethodHandle handle, Object[] arguments) {
    try {
      return ((Number) handle.invokeWithArguments(arguments)).longValue();
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }
}
