package app.mien.ui.photos;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The items of a grid, the selected ones, and the keyboard's cursor. */
final class TileSelection<T> {
  private final ObservableList<T> items = FXCollections.observableArrayList();
  private final ObjectProperty<Set<T>> selected = new SimpleObjectProperty<>(Set.of());
  private int cursor = -1;
  private int anchor;

  ObservableList<T> getItems() {
    return items;
  }

  /** Iterates in the order of the items. */
  ReadOnlyObjectProperty<Set<T>> selectedProperty() {
    return selected;
  }

  List<T> getSelected() {
    return List.copyOf(selected.get());
  }

  /** The index of the item that was last selected; -1 if there is none. */
  int getCursor() {
    return cursor;
  }

  /** Replaces the items. Those that remain stay selected. */
  void setItems(List<T> newItems) {
    if (!items.equals(newItems)) {
      cursor = cursor < 0 ? -1 : newItems.indexOf(items.get(cursor));
      anchor = Math.max(cursor, 0);
      items.setAll(newItems);
      selectMatching(selected.get()::contains);
    }
  }

  /**
   * Selects only the item at {@code index}, or the nearest; with {@code extend}, the range up to
   * it.
   */
  void select(int index, boolean extend) {
    if (!items.isEmpty()) {
      cursor = Math.clamp(index, 0, items.size() - 1);
      anchor = extend ? anchor : cursor;
      selected.set(
          new LinkedHashSet<>(
              items.subList(Math.min(anchor, cursor), Math.max(anchor, cursor) + 1)));
    }
  }

  void toggle(int index) {
    cursor = index;
    anchor = index;
    T toggled = items.get(index);
    selectMatching(item -> selected.get().contains(item) != item.equals(toggled));
  }

  void selectAll() {
    selectMatching(_ -> true);
  }

  /** Removes the selected items, and returns them. */
  List<T> removeSelected() {
    List<T> removed = getSelected();
    setItems(items.stream().filter(item -> !selected.get().contains(item)).toList());
    return removed;
  }

  void selectMatching(Predicate<T> condition) {
    Set<T> matching =
        items.stream().filter(condition).collect(Collectors.toCollection(LinkedHashSet::new));
    if (cursor < 0 && !matching.isEmpty()) {
      cursor = items.indexOf(matching.iterator().next());
      anchor = cursor;
    }
    selected.set(matching);
  }
}
