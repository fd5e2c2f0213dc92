package app.mien.platform;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;

/** Calls functions of Windows' own libraries. */
public final class WindowsApi {
  private WindowsApi() {}

  /** See {@link NativeFunction#call}. Cast the result to {@code int} unless it is a pointer. */
  public static long call(String library, String function, Object... arguments) {
    return NativeFunction.call(
        SymbolLookup.libraryLookup(library, Arena.global()).findOrThrow(function), arguments);
  }

  /** The UTF-16 string at {@code address}; empty for a null pointer. */
  public static String readString(long address) {
    return address == 0
        ? ""
        : MemorySegment.ofAddress(address).reinterpret(Integer.MAX_VALUE).getString(0, UTF_16LE);
  }
}
