package app.mien.media.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/**
 * Corrects a valid HEIF file that FFmpeg rejects. In the {@code ipma} box (ISO/IEC 23008-12, 9.3),
 * property index 0 means "no property"; Samsung and Nokia phones write it.
 */
final class HeifRepair {
  private static final int BOX_HEADER_BYTES = 8;
  private static final int FULL_BOX_HEADER_BYTES = 12;

  private HeifRepair() {}

  /** {@code file} itself, or a copy of the same length without such associations. */
  static byte[] removeEmptyAssociations(byte[] file) {
    ByteBuffer data = ByteBuffer.wrap(file);
    int meta = findBox(file, 0, "meta");
    int properties = meta < 0 ? -1 : findBox(file, meta + FULL_BOX_HEADER_BYTES, "iprp");
    int box = properties < 0 ? -1 : findBox(file, properties + BOX_HEADER_BYTES, "ipma");
    if (box < 0) {
      return file;
    }
    int idBytes = file[box + 8] == 0 ? 2 : 4;
    int indexBytes = (file[box + 11] & 1) + 1;
    int start = box + FULL_BOX_HEADER_BYTES + 4;
    int offset = start;
    var entries = new ByteArrayOutputStream();
    for (int entryCount = data.getInt(start - 4); entryCount > 0; entryCount--) {
      int associationCount = file[offset + idBytes] & 0xFF;
      entries.write(file, offset, idBytes);
      offset += idBytes + 1;
      var associations = new ByteArrayOutputStream();
      for (int i = 0; i < associationCount; i++, offset += indexBytes) {
        // The top bit marks the property as essential.
        if ((indexBytes == 1 ? file[offset] & 0x7F : data.getChar(offset) & 0x7FFF) != 0) {
          associations.write(file, offset, indexBytes);
        }
      }
      entries.write(associations.size() / indexBytes);
      entries.writeBytes(associations.toByteArray());
    }
    // The box keeps its length, so no offset changes. Readers skip the bytes after the last entry.
    return entries.size() == offset - start
        ? file
        : ByteBuffer.wrap(file.clone()).put(start, entries.toByteArray()).array();
  }

  /** The offset of the first box of {@code type} from {@code start} on, or -1. */
  private static int findBox(byte[] file, int start, String type) {
    ByteBuffer data = ByteBuffer.wrap(file);
    long offset = start;
    while (offset + BOX_HEADER_BYTES <= data.limit()) {
      if (new String(file, (int) offset + 4, 4, ISO_8859_1).equals(type)) {
        return (int) offset;
      }
      long size = Integer.toUnsignedLong(data.getInt((int) offset));
      size = size == 1 ? data.getLong((int) offset + BOX_HEADER_BYTES) : size;
      if (size < BOX_HEADER_BYTES || size > data.limit()) {
        break;
      }
      offset += size;
    }
    return -1;
  }
}
