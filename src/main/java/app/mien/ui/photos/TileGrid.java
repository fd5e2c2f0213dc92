package app.mien.ui.photos;

import app.mien.ui.controls.Controls;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javafx.collections.ObservableList;
import javafx.css.PseudoClass;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/**
 * A virtualised grid of selectable tiles: only the visible rows have nodes. Click selects, with
 * Shift a range and with Ctrl one more; the arrow keys and Ctrl+A work as in a list.
 */
final class TileGrid<T> {
  private static final double SCROLL_BAR_WIDTH = 14;
  private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");

  private final TileSelection<T> selection;
  private final Layout layout;
  private final Supplier<Tile<T>> tileFactory;

  /** Its items are the indices of the rows. */
  private final ListView<Integer> list = Controls.addStyles(new ListView<>(), "grid");

  private Consumer<T> onOpen = _ -> {};
  private int columnCount = 1;

  /** A reusable node, and the function that makes it show an item. */
  record Tile<T>(Region node, Consumer<T> update) {}

  /**
   * The size of a tile.
   *
   * @param clickToggles whether a plain click adds to the selection, as with check boxes
   */
  record Layout(double width, double height, boolean clickToggles) {}

  TileGrid(
      String description,
      TileSelection<T> selection,
      Layout layout,
      Supplier<Tile<T>> tileFactory) {
    this.selection = selection;
    this.layout = layout;
    this.tileFactory = tileFactory;
    list.setAccessibleText(description);
    list.setFixedCellSize(layout.height);
    list.setCellFactory(_ -> new Row());
    list.setMinWidth(layout.width + SCROLL_BAR_WIDTH);
    list.setPrefWidth(list.getMinWidth());
    list.widthProperty()
        .subscribe(width -> {
          int fitting =
              Math.max(1, (int) ((width.doubleValue() - SCROLL_BAR_WIDTH) / layout.width));
          if (fitting != columnCount) {
            columnCount = fitting;
            updateRows();
          }
        });
    selection.getItems().subscribe(this::updateRows);
    selection.selectedProperty().subscribe(_ -> updateVisibleRows());
    list.addEventFilter(KeyEvent.KEY_PRESSED, this::handleKeyPress);
    updateRows();
  }

  Region getNode() {
    return list;
  }

  /** Sets the action of a double click and of Enter. */
  void setOnOpen(Consumer<T> action) {
    onOpen = action;
  }

  private void updateRows() {
    ObservableList<Integer> rows = list.getItems();
    int rowCount = Math.ceilDiv(selection.getItems().size(), columnCount);
    // Adding and removing only at the end keeps the scroll position.
    rows.remove(Math.min(rowCount, rows.size()), rows.size());
    rows.addAll(IntStream.range(rows.size(), rowCount).boxed().toList());
    updateVisibleRows();
  }

  private void updateVisibleRows() {
    for (Node cell : list.lookupAll(".list-cell")) {
      if (cell instanceof TileGrid<?>.Row row) {
        row.updateTiles();
      }
    }
  }

  /** Handles the keys of this grid, which may come from a text field beside it. */
  void handleKeyPress(KeyEvent key) {
    int cursor = selection.getCursor();
    int pageSize = columnCount * Math.max(1, (int) (list.getHeight() / layout.height));
    int step =
        switch (key.getCode()) {
          case LEFT -> -1;
          case RIGHT -> 1;
          case UP -> -columnCount;
          case DOWN -> columnCount;
          case PAGE_UP -> -pageSize;
          case PAGE_DOWN -> pageSize;
          case HOME -> -selection.getItems().size();
          case END -> selection.getItems().size();
          default -> 0;
        };
    if (step != 0) {
      selection.select(cursor < 0 ? 0 : cursor + step, key.isShiftDown());
      if (selection.getCursor() >= 0
          && list.lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
        flow.scrollTo(selection.getCursor() / columnCount);
      }
    } else if (key.getCode() == KeyCode.A && key.isShortcutDown()) {
      selection.selectAll();
    } else if (key.getCode() == KeyCode.ENTER && cursor >= 0) {
      onOpen.accept(selection.getItems().get(cursor));
    } else {
      return;
    }
    key.consume();
  }

  private void handleClick(int index, MouseEvent click) {
    if (click.isShortcutDown() || layout.clickToggles) {
      selection.toggle(index);
    } else {
      selection.select(index, click.isShiftDown());
      if (click.getClickCount() == 2) {
        onOpen.accept(selection.getItems().get(index));
      }
    }
  }

  private final class Row extends ListCell<Integer> {
    private final HBox box = new HBox();
    private final List<Tile<T>> tiles = new ArrayList<>();
    private final Map<Integer, T> shownItems = new HashMap<>();

    Row() {
      // The list's width determines the row's, and not the reverse.
      setPrefWidth(0);
      setGraphic(box);
    }

    @Override
    protected void updateItem(@Nullable Integer row, boolean empty) {
      super.updateItem(row, empty);
      updateTiles();
    }

    void updateTiles() {
      while (tiles.size() < columnCount) {
        addTile(tiles.size());
      }
      for (int column = 0; column < tiles.size(); column++) {
        int index = getIndex() * columnCount + column;
        Tile<T> tile = tiles.get(column);
        tile.node.setManaged(column < columnCount);
        tile.node.setVisible(
            column < columnCount && getIndex() >= 0 && index < selection.getItems().size());
        if (tile.node.isVisible()) {
          T item = selection.getItems().get(index);
          if (!item.equals(shownItems.put(column, item))) {
            tile.update.accept(item);
          }
          tile.node.pseudoClassStateChanged(
              SELECTED, selection.selectedProperty().get().contains(item));
        }
      }
    }

    private void addTile(int column) {
      Tile<T> tile = tileFactory.get();
      tile.node.getStyleClass().add("tile-cell");
      tile.node.setMinSize(layout.width, layout.height);
      tile.node.setMaxSize(layout.width, layout.height);
      tile.node.setAccessibleRole(AccessibleRole.BUTTON);
      tile.node.setOnMouseClicked(click -> handleClick(getIndex() * columnCount + column, click));
      tiles.add(tile);
      box.getChildren().add(tile.node);
    }
  }
}
