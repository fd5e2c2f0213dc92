package app.mien.ui.controls;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.Node;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;

/** Read-only tables, whose columns share the width. */
public final class TableViews {
  private TableViews() {}

  public static <R> TableView<R> createTable(String description, Node whenEmpty) {
    var table = new TableView<R>();
    table.setAccessibleText(description);
    table.setPlaceholder(whenEmpty);
    table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    return Controls.addStyles(table, Styles.DENSE);
  }

  /** Adds a column, whose width is in proportion to {@code relativeWidth}. */
  public static <R, V> void addColumn(
      TableView<R> table, String title, int relativeWidth, Function<R, V> value) {
    var column = new TableColumn<R, V>(title);
    column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(value.apply(cell.getValue())));
    column.setPrefWidth(relativeWidth);
    column.setReorderable(false);
    table.getColumns().add(column);
  }

  /** Shows these rows, in the order that the user has chosen. */
  public static <R> void setRows(TableView<R> table, List<R> rows) {
    table.getItems().setAll(rows);
    table.sort();
  }
}
