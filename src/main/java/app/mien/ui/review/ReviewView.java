package app.mien.ui.review;

import app.mien.ui.controls.Controls;
import app.mien.ui.controls.RepeatingTimer;
import app.mien.ui.controls.UiContext;
import app.mien.ui.controls.View;
import app.mien.ui.model.ScreenId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The questions that need an answer, above the faces that were named with certainty. */
public final class ReviewView implements View {
  private static final double MIN_CARD_WIDTH = 390;
  private static final double GAP = 12;
  private static final double SCROLL_BAR_WIDTH = 14;

  private final ReviewModel model;
  private final DoubleProperty columnWidth = new SimpleDoubleProperty();
  private final QuestionCards cardFactory;
  private final Map<Question, Region> cards = new HashMap<>();
  private final FlowPane open = new FlowPane(GAP, GAP);
  private final FlowPane certain = new FlowPane(GAP, GAP);
  private final RepeatingTimer timer;
  private final Node page;

  public ReviewView(UiContext context) {
    model = new ReviewModel(context.gallery(), context.videoSource()::getRecentFaces);
    cardFactory = new QuestionCards(context, model);
    timer = new RepeatingTimer(1, model::refresh);
    model.questions.subscribe(this::updateCards);
    BooleanBinding empty = Bindings.isEmpty(model.questions);
    Button clear =
        Controls.createButton("Clear recent faces", Feather.TRASH_2, model::clearRecentFaces);
    clear.disableProperty().bind(empty);
    ScrollPane scrollPane =
        Controls.createScrollPane(
            new VBox(
                20, createSection("Needs an answer", open), createSection("Recognised", certain)));
    scrollPane
        .widthProperty()
        .subscribe(width -> {
          double available = width.doubleValue() - SCROLL_BAR_WIDTH + GAP;
          columnWidth.set(
              Math.floor(available / Math.max(1, (int) (available / (MIN_CARD_WIDTH + GAP)))));
        });
    page =
        Controls.createPage(
            "Review",
            new SimpleStringProperty("Recent faces stay in memory only, until you name them"),
            new StackPane(
                Controls.bindVisibility(empty.not(), scrollPane),
                Controls.bindVisibility(
                    empty,
                    Controls.createEmptyState(
                        Feather.CHECK_SQUARE,
                        "Nothing to review",
                        "Faces from the camera, and from photos and videos that you open, gather here. So do enrolled photos that look wrong. Each answer teaches Mien.",
                        Controls.createButton(
                            "Go to Live",
                            Feather.VIDEO,
                            () -> context.navigation().screen().set(ScreenId.LIVE))))),
            clear);
  }

  private static Node createSection(String title, FlowPane pane) {
    Label heading = Controls.createLabel("", "heading");
    heading.textProperty().bind(Bindings.size(pane.getChildren()).asString(title + " (%d)"));
    return Controls.bindVisibility(
        Bindings.isNotEmpty(pane.getChildren()), new VBox(8, heading, pane));
  }

  @Override
  public Node getNode() {
    return page;
  }

  @Override
  public void setShowing(boolean showing) {
    model.reset();
    timer.setRunning(showing);
  }

  private void updateCards() {
    boolean hadFocus = open.isFocusWithin() || certain.isFocusWithin();
    cards.keySet().retainAll(model.questions);
    open.getChildren().setAll(getCards(Question::needsAnswer));
    certain.getChildren().setAll(getCards(question -> !question.needsAnswer()));
    if (hadFocus && cards.values().stream().noneMatch(Node::isFocusWithin)) {
      // JavaFX would give the focus of an answered card to the Clear button.
      page.requestFocus();
    }
  }

  private List<Region> getCards(Predicate<Question> filter) {
    return model.questions.stream()
        .filter(filter)
        .map(question -> cards.computeIfAbsent(question, this::createCard))
        .toList();
  }

  /** An unknown face has no reference photo and one button, so its card takes half a column. */
  private Region createCard(Question question) {
    Region card = cardFactory.createCard(question);
    boolean narrow =
        question instanceof Question.RecentFaces recent && recent.suggestion().isEmpty();
    card.prefWidthProperty()
        .bind(columnWidth.map(width -> Math.floor(width.doubleValue() / (narrow ? 2 : 1)) - GAP));
    return card;
  }
}
