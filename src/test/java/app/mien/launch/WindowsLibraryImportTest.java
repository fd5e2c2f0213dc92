package app.mien.launch;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.platform.NativeLibraryExtractor;
import java.io.File;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** Every DLL that a Windows build ships must load on a computer with nothing but Windows. */
class WindowsLibraryImportTest {
  /** The build copies the Windows jars here on every platform. */
  private static final Path WINDOWS_JARS = Path.of("target/windows-libraries");

  /** Every Windows JDK has these beside java.exe. */
  private static final Set<String> JDK_LIBRARIES =
      Set.of("vcruntime140", "vcruntime140_1", "msvcp140", "java", "jvm");

  private static final Pattern WINDOWS_LIBRARIES =
      Pattern.compile(
          "(api|ext)-ms-win-.*|advapi32|avicap32|bcrypt|comctl32|comdlg32|crypt32|d2d1|d3d9|d3d11|d3d12|dbghelp|dwmapi"
              + "|dwrite|dxcore|dxgi|gdi32|imm32|kernel32|mf|mfplat|mfreadwrite|msvcrt|ncrypt|ntdll|ole32|oleaut32|psapi"
              + "|secur32|setupapi|shell32|shlwapi|uiautomationcore|urlmon|user32|uxtheme|version|winmm|ws2_32|wsock32");

  private static final Pattern OTHER_ARCHITECTURE =
      Pattern.compile(".*/(x86|x86_32|aarch64|armv7|win-arm64|win-aarch64)/.*");

  @Test
  void everyImportIsShippedBesideItsImporterOrIsPartOfWindows() throws IOException {
    Map<String, List<String>> importsByLibrary = readShippedLibraries();
    assertThat(importsByLibrary).containsKey(NativeLibraryExtractor.WINDOWS_RUNTIME_RESOURCE);
    assertThat(String.join(" ", importsByLibrary.keySet()))
        .contains("onnxruntime.dll", "opencv_java", "avcodec", "sqlitejdbc");
    assertThat(importsByLibrary.get("ai/onnxruntime/native/win-x64/onnxruntime.dll"))
        .contains("kernel32");

    var missing = new ArrayList<String>();
    importsByLibrary.forEach((library, imports) -> {
      String directory = library.substring(0, library.lastIndexOf('/') + 1);
      for (String name : imports) {
        boolean isPreloaded =
            library.contains("onnxruntime")
                && NativeLibraryExtractor.WINDOWS_RUNTIME_RESOURCE.endsWith("/" + name + ".dll");
        if (!importsByLibrary.containsKey(directory + name + ".dll")
            && !isPreloaded
            && !JDK_LIBRARIES.contains(name)
            && !WINDOWS_LIBRARIES.matcher(name).matches()) {
          missing.add(library + " imports " + name);
        }
      }
    });
    assertThat(missing).isEmpty();
  }

  private static Map<String, List<String>> readShippedLibraries() throws IOException {
    List<Path> jars;
    try (Stream<Path> copied = Files.list(WINDOWS_JARS)) {
      Stream<Path> classPath =
          Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
              .map(Path::of);
      jars =
          Stream.concat(copied, classPath)
              .filter(path -> path.toString().endsWith(".jar"))
              .toList();
    }
    var importsByLibrary = new TreeMap<String, List<String>>();
    for (Path jar : jars) {
      try (var zip = new ZipFile(jar.toFile())) {
        for (ZipEntry entry : Collections.list(zip.entries())) {
          if (entry.getName().endsWith(".dll")
              && !OTHER_ARCHITECTURE.matcher(entry.getName()).matches()) {
            importsByLibrary.put(
                entry.getName(), readImports(zip.getInputStream(entry).readAllBytes()));
          }
        }
      }
    }
    return importsByLibrary;
  }

  /** The names in a PE32+ file's import directory, in lower case and without extension. */
  private static List<String> readImports(byte[] file) {
    ByteBuffer data = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
    int header = data.getInt(0x3C);
    int sectionTable = header + 24 + data.getChar(header + 20);
    IntUnaryOperator toFileOffset =
        address ->
            IntStream.range(0, data.getChar(header + 6))
                .map(index -> sectionTable + 40 * index)
                .filter(section -> address >= data.getInt(section + 12))
                .map(section -> address - data.getInt(section + 12) + data.getInt(section + 20))
                .reduce((_, last) -> last)
                .orElseThrow();
    int importDirectory = data.getInt(header + 24 + 120);
    var names = new ArrayList<String>();
    for (int entry = importDirectory; entry != 0; entry += 20) {
      int nameAddress = data.getInt(toFileOffset.applyAsInt(entry) + 12);
      if (nameAddress == 0) {
        break;
      }
      String name = MemorySegment.ofArray(file).getString(toFileOffset.applyAsInt(nameAddress));
      names.add(name.toLowerCase(Locale.ROOT).replace(".dll", ""));
    }
    return names;
  }
}
