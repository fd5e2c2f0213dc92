package app.mien.gallery;

import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.sqlite.SQLiteErrorCode;

/**
 * Vectors and weights as they are stored, with a CRC-32C after them. SQLite does not notice a
 * changed byte inside a value, and here one could give a stranger a name.
 */
final class BlobCodec {
  private BlobCodec() {}

  static byte[] encode(float[] vector) {
    ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * vector.length);
    bytes.asFloatBuffer().put(vector);
    return encode(bytes.array());
  }

  static byte[] encode(byte[] content) {
    return ByteBuffer.allocate(content.length + Integer.BYTES)
        .put(content)
        .putInt(computeChecksum(content, content.length))
        .array();
  }

  static float[] readVector(ResultSet row, String column) throws SQLException {
    byte[] bytes = readBytes(row, column);
    float[] vector = new float[bytes.length / Float.BYTES];
    ByteBuffer.wrap(bytes).asFloatBuffer().get(vector);
    return vector;
  }

  static byte[] readBytes(ResultSet row, String column) throws SQLException {
    byte[] stored = row.getBytes(column);
    int length = stored == null ? -1 : stored.length - Integer.BYTES;
    if (length < 0 || ByteBuffer.wrap(stored).getInt(length) != computeChecksum(stored, length)) {
      throw new SQLException("Bad checksum in " + column, "", SQLiteErrorCode.SQLITE_CORRUPT.code);
    }
    return Arrays.copyOf(stored, length);
  }

  private static int computeChecksum(byte[] bytes, int length) {
    var crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
