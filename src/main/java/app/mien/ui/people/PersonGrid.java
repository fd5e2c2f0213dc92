package app.mien.ui.people;

import app.mien.gallery.Person;
import app.mien.ui.controls.AnnotatedImageView;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.FaceThumbnail;
import app.mien.ui.model.ThumbnailCache;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.stream.Gatherers;
import javafx.application.Platform;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.LongProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.css.PseudoClass;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** People as rows of cards. Only the rows in view exist, so thousands cost no more than ten. */
final class PersonGrid {
  private static final double MIN_CARD_WIDTH = 140;
  private static final double ROW_HEIGHT = 212;
  private static final double GAP = 12;
  private static final int MAX_FULL_SIZE_NAME_LENGTH = 26;
  private static final PseudoClass LONG = PseudoClass.getPseudoClass("long");
  private static final double SCROLL_BAR_WIDTH = 14;

  private final ThumbnailCache thumbnails;
  private final PeopleModel model;
  private final ListView<List<Person>> list = Controls.addStyles(new ListView<>(), "grid");
  private final DoubleProperty cardWidth = new SimpleDoubleProperty(MIN_CARD_WIDTH);
  private int columnCount = 1;

  PersonGrid(ThumbnailCache thumbnails, PeopleModel model) {
    this.thumbnails = thumbnails;
    this.model = model;
    list.setAccessibleText("People");
    list.setFixedCellSize(ROW_HEIGHT);
    list.setCellFactory(_ -> new Row());
    list.setPlaceholder(
        Controls.createEmptyState(
            Feather.SEARCH, "Nobody matches", "Search by name, member id or group."));
    list.setMinWidth(MIN_CARD_WIDTH + SCROLL_BAR_WIDTH);
    list.widthProperty()
        .subscribe(width -> fitColumns(width.doubleValue() - SCROLL_BAR_WIDTH + GAP));
    list.addEventFilter(KeyEvent.KEY_PRESSED, this::moveSelection);
    model.visiblePeople.subscribe(_ -> updateRows());
    // A code, a cover photo or the advice can change while the list of people stays equal.
    model.snapshot().subscribe(_ -> list.refresh());
  }

  Node getNode() {
    return list;
  }

  private void fitColumns(double width) {
    int fittingCount = Math.max(1, (int) (width / (MIN_CARD_WIDTH + GAP)));
    cardWidth.set(Math.floor(width / fittingCount - GAP));
    if (fittingCount != columnCount) {
      columnCount = fittingCount;
      updateRows();
      // The list is in its layout pass.
      Platform.runLater(this::scrollToSelection);
    }
  }

  private void updateRows() {
    list.getItems()
        .setAll(
            model.visiblePeople.get().stream().gather(Gatherers.windowFixed(columnCount)).toList());
  }

  void selectFirst() {
    selectIndex(0);
    list.requestFocus();
  }

  private void moveSelection(KeyEvent key) {
    int offset =
        switch (key.getCode()) {
          case LEFT -> -1;
          case RIGHT -> 1;
          case UP -> -columnCount;
          case DOWN -> columnCount;
          default -> 0;
        };
    if (offset != 0) {
      int index = model.getSelectedIndex();
      selectIndex(index < 0 ? 0 : index + offset);
      key.consume();
    }
  }

  private void selectIndex(int index) {
    model.selectIndex(index);
    scrollToSelection();
  }

  private void scrollToSelection() {
    int index = model.getSelectedIndex();
    if (index >= 0 && list.lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
      list.setAccessibleText("People: " + model.visiblePeople.get().get(index).name());
      flow.scrollTo(index / columnCount);
    }
  }

  private final class Row extends ListCell<List<Person>> {
    final HBox cards = new HBox(GAP);

    Row() {
      // The list's width determines the row's.
      setPrefWidth(0);
      setGraphic(cards);
    }

    @Override
    protected void updateItem(@Nullable List<Person> row, boolean empty) {
      super.updateItem(row, empty);
      List<Person> people = empty || row == null ? List.of() : row;
      while (cards.getChildren().size() < people.size()) {
        cards.getChildren().add(new Card());
      }
      for (int index = 0; index < cards.getChildren().size(); index++) {
        var card = (Card) cards.getChildren().get(index);
        card.setVisible(index < people.size());
        card.setManaged(index < columnCount);
        if (index < people.size()) {
          card.show(people.get(index));
        }
      }
    }
  }

  private final class Card extends VBox {
    final FaceThumbnail thumbnail = new FaceThumbnail(96);
    final Label name = Controls.createLabel("", Styles.TEXT_BOLD, "name");
    final Label subtitle = Controls.createLabel("", "code");
    final Label caption = Controls.createLabel("", "caption");
    final LongProperty personId = new SimpleLongProperty(-1);
    final BooleanBinding selected = model.selectedId.isEqualTo(personId);

    Card() {
      getStyleClass().add("person-card");
      getChildren()
          .addAll(
              thumbnail,
              name,
              Controls.bindVisibility(subtitle.textProperty().isNotEmpty(), subtitle),
              caption);
      minWidthProperty().bind(cardWidth);
      maxWidthProperty().bind(cardWidth);
      setMinHeight(ROW_HEIGHT - GAP);
      setMaxHeight(ROW_HEIGHT - GAP);
      setAccessibleRole(AccessibleRole.BUTTON);
      accessibleTextProperty().bind(name.textProperty());
      selected.subscribe(
          isSelected -> pseudoClassStateChanged(AnnotatedImageView.CHOSEN, isSelected));
      setOnMouseClicked(_ -> model.selectedId.set(personId.get()));
    }

    void show(Person person) {
      PhotoAdvice advice = model.getAdvice(person);
      personId.set(person.id());
      name.setText(person.name());
      name.pseudoClassStateChanged(LONG, person.name().length() > MAX_FULL_SIZE_NAME_LENGTH);
      subtitle.setText(model.formatSubtitle(person));
      caption.setText(advice.formatCaption(person));
      caption.pseudoClassStateChanged(Styles.STATE_WARNING, advice.isWarning());
      thumbnails.show(person, thumbnail.image());
    }
  }
}
