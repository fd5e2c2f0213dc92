package app.mien.gallery;

import app.mien.error.MienException;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Records, for each row that a step changes, the SQL statement that reverts the change. Temporary
 * triggers write the log, so it covers every table, rolls back with its transaction, and is never
 * on disk. See https://sqlite.org/undoredo.html for the technique.
 */
public final class UndoLog {
  /** Derived data and state that no user action edits. */
  private static final Set<String> EXCLUDED_TABLES =
      Set.of("network", "revision", "setting", "monitoring", "library_state");

  private final ScopedValue<Long> currentStep = ScopedValue.newInstance();
  private final Database database;
  private final NetworkRepository networks;
  private volatile boolean installed;

  private record Column(String name, boolean isKey, boolean isBlob) {}

  private record LoggedStatement(String sql, boolean required) {}

  UndoLog(Database database, NetworkRepository networks) {
    this.database = database;
    this.networks = networks;
  }

  /** Runs {@code changes}, and logs under {@code step} what they write on the calling thread. */
  public <T> T record(long step, Supplier<T> changes) {
    if (!installed) {
      database.write(this::installTriggers);
      installed = true;
    }
    return ScopedValue.where(currentStep, step).call(changes::get);
  }

  public boolean hasChanges(long step) {
    return installed
        && database.queryLong("SELECT EXISTS (SELECT 1 FROM undo_log WHERE step = ?)", step) > 0;
  }

  /**
   * Reverts {@code step} in one transaction. A row that was changed again since keeps that change.
   *
   * @throws MienException if a deleted row cannot be inserted again, or a person has changed or
   *     gained photos since; nothing is then reverted
   */
  public void revert(long step) {
    database.write(() -> {
      database.update("PRAGMA defer_foreign_keys = ON");
      for (LoggedStatement statement :
          database.query(
              "SELECT statement, required FROM undo_log WHERE step = ? ORDER BY rowid DESC",
              row -> new LoggedStatement(row.getString(1), row.getBoolean(2)),
              step)) {
        if (database.update(statement.sql) == 0 && statement.required) {
          throw new MienException("A person was changed after step " + step + ".");
        }
      }
      networks.incrementRevision();
      return step;
    });
  }

  public void discard(long step) {
    database.update("DELETE FROM undo_log WHERE step = ?", step);
  }

  /** Differs after a vacuum by any process, which is the last part of every erasure. */
  public long getVacuumCounter() {
    return database.queryLong("PRAGMA schema_version");
  }

  private int installTriggers() {
    database.query(
        "SELECT 1",
        row -> {
          org.sqlite.Function.create(
              row.getStatement().getConnection(), "undo_step", new StepFunction());
          return 0;
        });
    // Without it, a row that OR REPLACE deletes fires no trigger.
    database.update("PRAGMA recursive_triggers = ON");
    database.update(
        "CREATE TEMP TABLE IF NOT EXISTS undo_log (step INTEGER, statement TEXT, required INTEGER)");
    List<String> tables =
        database.query(
            "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%'",
            row -> row.getString(1));
    tables.stream()
        .filter(table -> !EXCLUDED_TABLES.contains(table))
        .forEach(this::installTriggers);
    return tables.size();
  }

  private void installTriggers(String table) {
    List<Column> columns =
        database.query(
            "SELECT name, pk > 0, type = 'BLOB' FROM pragma_table_info(?)",
            row -> new Column('"' + row.getString(1) + '"', row.getBoolean(2), row.getBoolean(3)),
            table);
    Predicate<Column> isKey = columns.stream().anyMatch(Column::isKey) ? Column::isKey : _ -> true;
    String equalsNew = " || ' AND @ IS ' || quote(new.@)";
    installTrigger(
        table,
        "DELETE",
        "'INSERT INTO \""
            + table
            + "\" VALUES (' || substr(''"
            + expand(columns, _ -> true, " || ',' || quote(old.@)")
            + ", 2) || ')'");
    installTrigger(
        table,
        "UPDATE",
        "'UPDATE \""
            + table
            + "\" SET ' || substr(''"
            + expand(columns, _ -> true, " || ',@=' || iif(old.@ IS new.@, '@', quote(old.@))")
            + ", 2) || ' WHERE true'"
            + expand(columns, isKey, equalsNew)
            + expand(columns, isKey.negate(), " || iif(old.@ IS new.@, '', ''" + equalsNew + ")"));
    // A crop is deleted with its face, and its key alone may since have been reused.
    if (!table.equals("crop")) {
      // Deleting a person would cascade to photos that were added since.
      String guard =
          table.equals("person")
              ? " || ' AND NOT EXISTS (SELECT 1 FROM face WHERE person = person.id)'"
              : "";
      installTrigger(
          table,
          "INSERT",
          "'DELETE FROM \""
              + table
              + "\" WHERE true'"
              + expand(columns, isKey.or(column -> !column.isBlob), equalsNew)
              + guard);
    }
  }

  /** {@code template} once for each column that passes {@code filter}, with its name for @. */
  private static String expand(List<Column> columns, Predicate<Column> filter, String template) {
    return columns.stream()
        .filter(filter)
        .map(column -> template.replace("@", column.name))
        .collect(Collectors.joining());
  }

  private void installTrigger(String table, String event, String statementExpression) {
    database.update(
        """
        CREATE TEMP TRIGGER IF NOT EXISTS undo_%1$s_%2$s AFTER %2$s ON main."%1$s" WHEN undo_step() > 0
        BEGIN INSERT INTO undo_log VALUES (undo_step(), %3$s, '%1$s' = 'person'); END
        """
            .formatted(table, event, statementExpression));
  }

  /** The step that the calling thread is recording, or 0. */
  private final class StepFunction extends org.sqlite.Function {
    @Override
    protected void xFunc() throws SQLException {
      result(currentStep.orElse(0L));
    }
  }
}
