package app.mien.media.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import app.mien.error.MienException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;

/** The first bytes of a file, one character each, which identify its format. */
public record FileSignature(String text) {
  public static final String RAW_FORMAT_NAME = "camera raw";

  /** Enough for three packets of an MPEG transport stream. */
  private static final int LENGTH = 512;

  /** Refuses a pipe or device, since reading one may never end. */
  public static long getRegularFileSize(Path file) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
    if (attributes.isRegularFile()) {
      return attributes.size();
    }
    if (!Files.isReadable(file)) {
      throw new AccessDeniedException(file.toString());
    }
    throw new MienException(attributes.isDirectory() ? "a folder, not a file" : "not a plain file");
  }

  public static FileSignature of(byte[] bytes) {
    return new FileSignature(new String(bytes, 0, Math.min(bytes.length, LENGTH), ISO_8859_1));
  }

  public static FileSignature of(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return of(in.readNBytes(LENGTH));
    }
  }

  /** Whether one of {@code choices} occurs at {@code offset}. */
  boolean has(int offset, String... choices) {
    for (String choice : choices) {
      if (text.startsWith(choice, offset)) {
        return true;
      }
    }
    return false;
  }

  /** Whether this is an ISO base media file whose "ftyp" box lists one of {@code brands}. */
  boolean hasBrand(String... brands) {
    for (int offset = 8; has(4, "ftyp") && offset < text.charAt(3); offset += 4) {
      if (has(offset, brands)) {
        return true;
      }
    }
    return false;
  }

  /** The name of an image format that this identifies and Mien does not read. */
  public Optional<String> findUnsupportedFormat() {
    if (has(0, "\377\n", "\0\0\0\fJXL ")) {
      return Optional.of("JPEG XL");
    } else if (has(0, "\0\0\0\fjP  ", "\377O\377Q")) {
      return Optional.of("JPEG 2000");
    } else if (has(0, "8BPS\0")) {
      return Optional.of("Photoshop");
    } else if (has(0, "II+\0", "MM\0+")) {
      return Optional.of("BigTIFF");
    }
    boolean isRaw =
        has(0, "FUJIFILMCCD-RAW", "IIRO", "IIRS", "MMOR", "IIU\0", "FOVb") || hasBrand("crx ");
    return isRaw ? Optional.of(RAW_FORMAT_NAME) : Optional.empty();
  }

  /** Whether this is a container that {@code Demuxer} opens, and not an image or audio file. */
  public boolean isVideo() {
    if (ImageFormat.of(this) != null) {
      return false;
    }
    boolean mp4 = has(4, "ftyp") && !has(8, "M4A ", "M4B ", "M4P ", "crx ");
    boolean quickTime = has(0, "\0") && has(4, "moov", "mdat", "wide", "free");
    boolean avi = has(0, "RIFF") && has(8, "AVI ");
    boolean ogg = has(0, "OggS") && text.contains("\200theora");
    // Matroska and WebM, Flash, MPEG program stream, Windows Media.
    boolean other = has(0, "\032E\337\243", "FLV\1", "\0\0\1\272", "0&\262u");
    return mp4 || quickTime || avi || ogg || other || hasPackets(0, 188) || hasPackets(4, 192);
  }

  /** Each packet of a transport stream starts with 0x47; text has no zero byte. */
  private boolean hasPackets(int first, int size) {
    return has(first, "G")
        && has(first + size, "G")
        && has(first + 2 * size, "G")
        && text.indexOf(0) >= 0;
  }
}
