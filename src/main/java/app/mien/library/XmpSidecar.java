package app.mien.library;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import app.mien.error.MienException;
import app.mien.platform.OutputFile;
import com.adobe.internal.xmp.XMPConst;
import com.adobe.internal.xmp.XMPException;
import com.adobe.internal.xmp.XMPMeta;
import com.adobe.internal.xmp.XMPMetaFactory;
import com.adobe.internal.xmp.options.ParseOptions;
import com.adobe.internal.xmp.options.SerializeOptions;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An XMP sidecar file, which may not exist yet. Its errors name it. */
record XmpSidecar(Path path) {
  /** A darktable sidecar with a long history and drawn masks takes a few megabytes. */
  private static final int MAX_BYTES = 32_000_000;

  private static final Pattern RDF_ELEMENT = Pattern.compile("<[\\w.-]{1,64}:RDF[\\s/>]");

  /** A photo's own sidecar: {@code a.jpg.xmp} for {@code a.jpg}. */
  static XmpSidecar of(Path photo) {
    String location = FileLocations.toLocation(photo);
    return findExisting(location)
        .orElseGet(() -> new XmpSidecar(Path.of(URI.create(location + ".xmp"))));
  }

  /** The sidecar that Lightroom shares between {@code a.jpg} and its raw file: {@code a.xmp}. */
  static Optional<XmpSidecar> findShared(Path photo) {
    String location = FileLocations.toLocation(photo);
    int dot = location.lastIndexOf('.');
    return dot > location.lastIndexOf('/')
        ? findExisting(location.substring(0, dot))
        : Optional.empty();
  }

  private static Optional<XmpSidecar> findExisting(String locationStem) {
    return Stream.of(".xmp", ".XMP")
        .map(extension -> new XmpSidecar(Path.of(URI.create(locationStem + extension))))
        .filter(XmpSidecar::exists)
        .findFirst();
  }

  boolean exists() {
    return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
  }

  /** Empty if the file does not exist, or is blank. */
  Optional<XMPMeta> read() {
    if (!exists()) {
      return Optional.empty();
    }
    try {
      if (!Files.isRegularFile(path) || Files.size(path) > MAX_BYTES) {
        throw createError("it is not a file of at most " + MAX_BYTES / 1_000_000 + " MB");
      }
      byte[] bytes = Files.readAllBytes(path);
      // Without its zero bytes, the markup of UTF-16 is ASCII too.
      String markup = new String(bytes, ISO_8859_1).replace("\0", "");
      if (markup.isBlank()) {
        return Optional.empty();
      }
      // XMPCore would read other XML as empty, and would drop a second rdf:RDF element.
      if (RDF_ELEMENT.matcher(markup).results().count() != 1 || !markup.contains(XMPConst.NS_RDF)) {
        throw createError("it is not an XMP file");
      }
      return Optional.of(parse(bytes));
    } catch (IOException e) {
      throw createError(MienException.describeCause(e));
    } catch (XMPException e) {
      throw createError(e);
    }
  }

  /** Normalisation would rename and rewrite other programs' properties. */
  private static XMPMeta parse(byte[] bytes) throws XMPException {
    return XMPMetaFactory.parseFromBuffer(
        bytes, new ParseOptions().setOmitNormalization(true).setDisallowDoctype(true));
  }

  static byte[] serialise(XMPMeta xmp) throws XMPException {
    return XMPMetaFactory.serializeToBuffer(
        xmp, new SerializeOptions().setOmitPacketWrapper(true).setSort(true));
  }

  /**
   * Writes the file atomically. It is private if the earlier sidecar, or else {@code photo}, is.
   */
  void write(byte[] content, Path photo) throws XMPException {
    // A name may hold a character that XML cannot, and that must not corrupt the file.
    parse(content);
    boolean exists = exists();
    if (exists && !Files.isWritable(path)) {
      throw createError("it is read-only");
    }
    var kind = new OutputFile.Kind("an XMP sidecar", isPrivate(exists ? path : photo), _ -> true);
    new OutputFile(path, kind).write(exists, out -> out.write(content));
  }

  private boolean isPrivate(Path file) {
    PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    try {
      return view != null
          && Collections.disjoint(
              view.readAttributes().permissions(),
              Set.of(PosixFilePermission.GROUP_READ, PosixFilePermission.OTHERS_READ));
    } catch (IOException e) {
      throw createError(MienException.describeCause(e));
    }
  }

  MienException createError(XMPException cause) {
    return createError("its XMP is malformed (" + cause.getMessage() + ")");
  }

  private MienException createError(String reason) {
    return new MienException(path + ": " + reason + "; it was left as it is");
  }
}
