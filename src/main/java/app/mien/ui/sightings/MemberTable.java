package app.mien.ui.sightings;

import app.mien.attendance.AttendanceRow;
import app.mien.attendance.AttendanceStatus;
import app.mien.gallery.Person;
import app.mien.report.AttendanceFormat;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.FaceThumbnail;
import app.mien.ui.controls.TableViews;
import app.mien.ui.controls.UiContext;
import app.mien.ui.model.TextFormats;
import atlantafx.base.theme.Styles;
import java.text.Collator;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The day's members, each with their face and status. */
final class MemberTable {
  private static final double MIN_WIDTH_FOR_TIMES = 560;

  private final TableView<AttendanceRow> table;
  private final UiContext context;
  private final DayViewModel model;
  private boolean updating;

  MemberTable(UiContext context, DayViewModel model) {
    this.context = context;
    this.model = model;
    Label placeholder = Controls.createHint("");
    placeholder.textProperty().bind(model.emptyMessage());
    table = TableViews.createTable("Members", placeholder);
    table.setFixedCellSize(44);
    addColumn(
        "Member",
        230,
        Comparator.comparing(row -> row.person().name(), Collator.getInstance(Locale.ROOT)),
        MemberCell::new);
    addColumn("Status", 175, Comparator.comparing(AttendanceRow::status), StatusCell::new);
    TableViews.addColumn(table, "First", 68, row -> Objects.toString(row.firstSeen(), ""));
    TableViews.addColumn(table, "Last", 68, row -> Objects.toString(row.lastSeen(), ""));
    addColumn("Hours", 72, Comparator.comparingLong(AttendanceRow::minutes), HoursCell::new);
    table.getColumns().get(1).setMinWidth(170);
    // In a narrow window, the visits beside the table give the times.
    table
        .getColumns()
        .subList(2, table.getColumns().size())
        .forEach(column -> {
          column.setMinWidth(66);
          column.visibleProperty().bind(table.widthProperty().greaterThan(MIN_WIDTH_FOR_TIMES));
        });
    table
        .getSelectionModel()
        .selectedItemProperty()
        .subscribe((_, row) -> {
          if (!updating) {
            model.select(row);
          }
        });
    model.rows().subscribe(this::showRows);
    model.selectedRow().subscribe(_ -> restoreSelection());
  }

  Node getNode() {
    return table;
  }

  private void addColumn(
      String title,
      int width,
      Comparator<AttendanceRow> order,
      Supplier<TableCell<AttendanceRow, AttendanceRow>> cells) {
    var column = new TableColumn<AttendanceRow, AttendanceRow>(title);
    column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
    column.setCellFactory(_ -> cells.get());
    column.setComparator(order);
    column.setPrefWidth(width);
    column.setReorderable(false);
    table.getColumns().add(column);
  }

  private void showRows(List<AttendanceRow> rows) {
    updating = true;
    TableViews.setRows(table, rows);
    restoreSelection();
  }

  private void restoreSelection() {
    updating = true;
    int index = table.getItems().indexOf(model.selectedRow().get());
    if (index < 0) {
      table.getSelectionModel().clearSelection();
    } else if (index != table.getSelectionModel().getSelectedIndex()) {
      table.getSelectionModel().select(index);
    }
    updating = false;
  }

  /** A cell that shows one reusable node for its whole row. */
  private abstract static class RowCell extends TableCell<AttendanceRow, AttendanceRow> {
    abstract Node render(AttendanceRow row);

    @Override
    protected void updateItem(@Nullable AttendanceRow row, boolean empty) {
      super.updateItem(row, empty);
      setGraphic(empty || row == null ? null : render(row));
    }
  }

  private final class MemberCell extends RowCell {
    private final FaceThumbnail face = new FaceThumbnail(34);
    private final Label name = Controls.createLabel("");
    private final Label details = Controls.createLabel("", "caption");
    private final VBox text =
        new VBox(name, Controls.bindVisibility(details.textProperty().isNotEmpty(), details));
    private final HBox content = Controls.createRow(10, face, text);

    @Override
    Node render(AttendanceRow row) {
      Person person = row.person();
      context.thumbnails().show(person, face.image());
      name.setText(person.plainName());
      String note = person.archived() ? "archived" : (person.photos() == 0 ? "no photo" : null);
      details.setText(
          Stream.of(person.memberId(), person.group(), note)
              .filter(Objects::nonNull)
              .collect(Collectors.joining(" · ")));
      text.setAlignment(Pos.CENTER_LEFT);
      return content;
    }
  }

  private final class StatusCell extends RowCell {
    private final Label badge = new Label();
    private final Label edited = Controls.createLabel("edited", "caption");
    private final Button confirm = Controls.createButton("Confirm", this::confirmRow, Styles.SMALL);
    private final HBox content = Controls.createRow(6, badge);

    @Override
    Node render(AttendanceRow row) {
      String status = row.status().toString();
      badge.setText(status.substring(0, 1).toUpperCase(Locale.ROOT) + status.substring(1));
      badge.getStyleClass().setAll("label", "status-badge", "status-" + status);
      badge.setMinWidth(Region.USE_PREF_SIZE);
      Node extra =
          row.status() == AttendanceStatus.UNVERIFIED ? confirm : (row.edited() ? edited : null);
      List<Node> children = Stream.of(badge, extra).filter(Objects::nonNull).toList();
      // Replacing the button between a press and its release would lose the click.
      if (!content.getChildren().equals(children)) {
        content.getChildren().setAll(children);
      }
      return content;
    }

    private void confirmRow() {
      new VisitActions(context)
          .changeUndoably(
              model.createConfirmation(getItem()),
              "Confirmed " + TextFormats.formatName(getItem().person().name()) + ".");
    }
  }

  private static final class HoursCell extends RowCell {
    private final Label hours = new Label();

    @Override
    Node render(AttendanceRow row) {
      hours.setText(row.status().isHere() ? AttendanceFormat.formatDuration(row.minutes()) : "");
      return hours;
    }
  }
}
