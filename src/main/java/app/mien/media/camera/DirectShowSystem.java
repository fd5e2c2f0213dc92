package app.mien.media.camera;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import app.mien.media.camera.CameraDriver.Capture;
import app.mien.media.camera.DirectShowDriver.Device;
import app.mien.media.ffmpeg.FfmpegException;
import app.mien.platform.NativeFunction;
import app.mien.platform.WindowsApi;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The Windows calls of {@link DirectShowDriver}. Devices are enumerated through COM, because
 * FFmpeg's own enumeration fails on a computer without a microphone.
 */
final class DirectShowSystem implements DirectShowDriver.SystemCalls {
  private static final String CLSID_SYSTEM_DEVICE_ENUM = "{62BE5D10-60EB-11D0-BD3B-00A0C911CE86}";
  private static final String CLSID_VIDEO_INPUT_CATEGORY = "{860BB310-5D01-11D0-BD3B-00A0C911CE86}";
  private static final String IID_CREATE_DEV_ENUM = "{29840822-5B84-11D0-BD3B-00A0C911CE86}";
  private static final String IID_PROPERTY_BAG = "{55272A00-42CB-11CE-8135-00AA004BB851}";
  private static final int CLSCTX_INPROC_SERVER = 1;
  private static final int VARIANT_BYTES = 24;
  private static final short VT_BSTR = 8;

  // Indices in the interfaces' virtual method tables.
  private static final int RELEASE = 2;
  private static final int CREATE_CLASS_ENUMERATOR = 3;
  private static final int NEXT = 3;
  private static final int READ = 3;
  private static final int BIND_TO_STORAGE = 9;
  private static final int GET_DISPLAY_NAME = 20;

  private static final String CONSENT_STORE_KEY =
      "\\Software\\Microsoft\\Windows\\CurrentVersion\\CapabilityAccessManager\\ConsentStore\\webcam";

  private static final MemorySegment NULL = MemorySegment.NULL;

  @Override
  public List<Device> listDevices() {
    var devices = new ArrayList<Device>();
    // It fails, harmlessly, on a thread that is already in another apartment.
    boolean initialised = callFunction("CoInitialize", NULL) >= 0;
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment result = arena.allocate(ADDRESS);
      MemorySegment classId = parseGuid(CLSID_SYSTEM_DEVICE_ENUM, arena);
      if (callFunction(
              "CoCreateInstance",
              classId,
              NULL,
              CLSCTX_INPROC_SERVER,
              parseGuid(IID_CREATE_DEV_ENUM, arena),
              result)
          == 0) {
        MemorySegment factory = result.get(ADDRESS, 0);
        // An empty category returns S_FALSE.
        if (callMethod(
                factory,
                CREATE_CLASS_ENUMERATOR,
                parseGuid(CLSID_VIDEO_INPUT_CATEGORY, arena),
                result,
                0)
            == 0) {
          MemorySegment enumerator = result.get(ADDRESS, 0);
          while (callMethod(enumerator, NEXT, 1, result, NULL) == 0) {
            MemorySegment moniker = result.get(ADDRESS, 0);
            devices.add(
                new Device(readFriendlyName(moniker, arena), readDisplayName(moniker, arena)));
            callMethod(moniker, RELEASE);
          }
          callMethod(enumerator, RELEASE);
        }
        callMethod(factory, RELEASE);
      }
    } finally {
      if (initialised) {
        callFunction("CoUninitialize");
      }
    }
    return devices;
  }

  private String readDisplayName(MemorySegment moniker, Arena arena) {
    MemorySegment bindContext = arena.allocate(ADDRESS);
    MemorySegment result = arena.allocate(ADDRESS);
    String name = "";
    if (callFunction("CreateBindCtx", 0, bindContext) == 0) {
      if (callMethod(moniker, GET_DISPLAY_NAME, bindContext.get(ADDRESS, 0), NULL, result) == 0) {
        name = WindowsApi.readString(result.get(ADDRESS, 0).address());
        callFunction("CoTaskMemFree", result.get(ADDRESS, 0));
      }
      callMethod(bindContext.get(ADDRESS, 0), RELEASE);
    }
    return name;
  }

  private String readFriendlyName(MemorySegment moniker, Arena arena) {
    MemorySegment result = arena.allocate(ADDRESS);
    String name = "";
    if (callMethod(moniker, BIND_TO_STORAGE, NULL, NULL, parseGuid(IID_PROPERTY_BAG, arena), result)
        == 0) {
      MemorySegment properties = result.get(ADDRESS, 0);
      MemorySegment variant = arena.allocate(VARIANT_BYTES, 8);
      if (callMethod(
              properties,
              READ,
              arena.allocateFrom("FriendlyName", StandardCharsets.UTF_16LE),
              variant,
              NULL)
          == 0) {
        name =
            variant.get(JAVA_SHORT, 0) == VT_BSTR
                ? WindowsApi.readString(variant.get(JAVA_LONG, 8))
                : "";
        WindowsApi.call("oleaut32", "VariantClear", variant);
      }
      callMethod(properties, RELEASE);
    }
    return name;
  }

  private MemorySegment parseGuid(String text, Arena arena) {
    MemorySegment guid = arena.allocate(16, 4);
    callFunction("IIDFromString", arena.allocateFrom(text, StandardCharsets.UTF_16LE), guid);
    return guid;
  }

  /** Returns the HRESULT. */
  private static int callFunction(String name, Object... arguments) {
    return (int) WindowsApi.call("ole32", name, arguments);
  }

  /** Returns the HRESULT. */
  private static int callMethod(MemorySegment object, int methodIndex, Object... arguments) {
    MemorySegment table = object.reinterpret(8).get(ADDRESS, 0).reinterpret(8L * (methodIndex + 1));
    return (int)
        NativeFunction.call(
            table.getAtIndex(ADDRESS, methodIndex),
            Stream.concat(Stream.of(object), Stream.of(arguments)).toArray());
  }

  @Override
  public Optional<Capture> open(String url, Map<String, String> options) {
    try {
      return Optional.of(FfmpegCapture.open("dshow", url, options));
    } catch (FfmpegException e) {
      return Optional.empty();
    }
  }

  @Override
  public String queryConsentStore() {
    var output = new StringBuilder();
    for (String hive : List.of("HKLM", "HKCU")) {
      var query =
          new ProcessBuilder("reg.exe", "query", hive + CONSENT_STORE_KEY, "/s")
              .redirectErrorStream(true);
      try (InputStream in = query.start().getInputStream()) {
        output.append(new String(in.readAllBytes(), ISO_8859_1));
      } catch (IOException _) {
        // Without it, the failure is reported with no specific cause.
      }
    }
    return output.toString();
  }
}
