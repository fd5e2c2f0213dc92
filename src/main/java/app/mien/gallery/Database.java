package app.mien.gallery;

import app.mien.error.MienException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;

/**
 * The SQLite file, with its errors translated for the user. Writes and single queries share one
 * connection. Each read transaction borrows another, so that a long one blocks no other reader.
 */
final class Database implements AutoCloseable {
  private static final String CORRUPT_MESSAGE =
      "is damaged, and was left as it is. Restore it from a backup, or move it away and import an"
          + " export.";

  private final Path file;
  private final Supplier<Connection> connector;
  private final Connection sharedConnection;
  private final Queue<Connection> idleReaders = new ConcurrentLinkedQueue<>();

  /** The connection of the calling thread's transaction. */
  private final ScopedValue<Connection> transaction = ScopedValue.newInstance();

  private volatile boolean isVerified;
  private volatile boolean isClosed;
  private volatile long changeCounter;

  /** Reads one row. */
  interface RowMapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  Database(Path file, Supplier<Connection> connector) {
    this.file = file;
    this.connector = connector;
    sharedConnection = connector.get();
  }

  /** Does all of {@code work} or none of it. It is on disk when this returns. */
  <T> T write(Supplier<T> work) {
    verify();
    if (transaction.isBound()) {
      return work.get();
    }
    synchronized (sharedConnection) {
      return runTransaction(sharedConnection, "BEGIN IMMEDIATE", work);
    }
  }

  /** Runs {@code work} on one unchanging state of the file. */
  <T> T read(Supplier<T> work) {
    if (transaction.isBound()) {
      return work.get();
    }
    Connection reader =
        isClosed ? sharedConnection : Objects.requireNonNullElseGet(idleReaders.poll(), connector);
    try {
      return runTransaction(reader, "BEGIN", work);
    } finally {
      idleReaders.add(reader);
      if (isClosed) {
        close();
      }
    }
  }

  private <T> T runTransaction(Connection connection, String begin, Supplier<T> work) {
    return ScopedValue.where(transaction, connection)
        .call(() -> {
          execute(begin);
          try {
            T result = work.get();
            execute("COMMIT");
            return result;
          } catch (RuntimeException | Error e) {
            try {
              execute("ROLLBACK");
            } catch (MienException alreadyRolledBack) {
              e.addSuppressed(alreadyRolledBack);
            }
            throw e;
          }
        });
  }

  /** Checks every page, once. Writing to a corrupt file could destroy what is left of it. */
  void verify() {
    if (!isVerified
        && !query("PRAGMA integrity_check(1)", row -> row.getString(1)).contains("ok")) {
      throw createCorruptError();
    }
    isVerified = true;
  }

  /** Runs a statement, and returns how many rows it changed. */
  int update(String sql, @Nullable Object... values) {
    return write(() -> execute(sql, values));
  }

  /** Rewrites the file with no unused space. */
  void vacuum() {
    verify();
    execute("VACUUM");
  }

  private int execute(String sql, @Nullable Object... values) {
    return runStatement(
        sql,
        values,
        statement -> {
          statement.execute();
          return statement.getUpdateCount();
        });
  }

  <T> List<T> query(String sql, RowMapper<T> mapper, @Nullable Object... values) {
    return runStatement(
        sql,
        values,
        statement -> {
          try (ResultSet rows = statement.executeQuery()) {
            var result = new ArrayList<T>();
            while (rows.next()) {
              result.add(mapper.map(rows));
            }
            return result;
          }
        });
  }

  long queryLong(String sql, @Nullable Object... values) {
    return query(sql, row -> row.getLong(1), values).getFirst();
  }

  /** Differs after any commit. Inside {@link #read} it is the last value seen outside. */
  long getChangeCounter() {
    // A reader must not wait for the shared connection, whose commit may be waiting for that
    // reader.
    if (transaction.orElse(sharedConnection).equals(sharedConnection)) {
      changeCounter = queryLong("SELECT data_version + total_changes() FROM pragma_data_version");
    }
    return changeCounter;
  }

  private interface StatementAction<T> {
    T run(PreparedStatement statement) throws SQLException;
  }

  private <T> T runStatement(String sql, @Nullable Object[] values, StatementAction<T> action) {
    Connection connection = transaction.orElse(sharedConnection);
    synchronized (connection) {
      try (PreparedStatement statement = connection.prepareStatement(sql)) {
        for (int n = 0; n < values.length; n++) {
          statement.setObject(
              n + 1, values[n] instanceof float[] vector ? BlobCodec.encode(vector) : values[n]);
        }
        return action.run(statement);
      } catch (SQLException e) {
        throw translateError(file, e);
      }
    }
  }

  MienException createCorruptError() {
    return new MienException("The gallery " + file + " " + CORRUPT_MESSAGE);
  }

  static MienException translateError(Path file, SQLException e) {
    String problem =
        switch (SQLiteErrorCode.getErrorCode(e.getErrorCode() & 0xff)) {
          case SQLITE_FULL -> "cannot grow: the disk is full. Free some space; it is unharmed.";
          case SQLITE_READONLY, SQLITE_CANTOPEN, SQLITE_PERM ->
              "cannot be written. Check the permissions of the file and its folder. Nothing was changed.";
          case SQLITE_BUSY, SQLITE_LOCKED -> "is locked by another program. Try again.";
          case SQLITE_CORRUPT, SQLITE_NOTADB -> CORRUPT_MESSAGE;
          case SQLITE_IOERR -> "met a disk error; the disk may be full. That step was undone.";
          default -> "failed: " + e.getMessage();
        };
    return new MienException("The gallery " + file + " " + problem, e);
  }

  @Override
  public void close() {
    isClosed = true;
    try {
      synchronized (sharedConnection) {
        sharedConnection.close();
      }
      for (Connection reader = idleReaders.poll(); reader != null; reader = idleReaders.poll()) {
        reader.close();
      }
    } catch (SQLException e) {
      throw translateError(file, e);
    }
  }
}
