package app.mien.ui.training;

import app.mien.training.HoldOutResult;
import app.mien.ui.controls.Controls;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Separator;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A {@link Comparison} as one column for each trial, with Keep and Discard. */
final class ComparisonCard {
  private static final int MAX_PERSON_ROWS = 30;

  private final GridPane table = new GridPane(20, 4);

  private ComparisonCard() {}

  static Node create(Comparison comparison, TrainingModel model) {
    VBox card =
        Controls.createCard(
            "Held-out results", Controls.createParagraph(comparison.formatVerdict()));
    if (comparison.candidate() != null) {
      boolean worse = comparison.compareCandidate() < 0;
      Button keep = Controls.createButton("Keep", model::keep);
      Button discard = Controls.createButton("Discard", model::discard);
      Controls.addStyles(worse ? discard : keep, Styles.ACCENT);
      card.getChildren().add(Controls.createRow(8, keep, discard));
    }
    if (comparison.current().sum(HoldOutResult::tested) > 0) {
      card.getChildren().add(new ComparisonCard().fillTable(comparison));
    }
    return card;
  }

  private Node fillTable(Comparison comparison) {
    List<Comparison.Trial> trials = comparison.getTrials();
    addRow("", Stream.of("In use", "New").limit(trials.size()), Styles.TEXT_BOLD);
    addTotalRow("Named right", trials, HoldOutResult::right);
    addTotalRow("Unknown", trials, result -> result.tested() - result.right() - result.wrong());
    addTotalRow("Named wrong", trials, HoldOutResult::wrong);
    List<List<HoldOutResult>> misses = comparison.findMisses();
    if (!misses.isEmpty()) {
      table.add(new Separator(), 0, table.getRowCount(), GridPane.REMAINING, 1);
    }
    misses.stream()
        .limit(MAX_PERSON_ROWS)
        .forEach(row ->
            addRow(row.getFirst().person().name(), row.stream().map(ComparisonCard::formatResult)));
    if (misses.size() > MAX_PERSON_ROWS) {
      addRow("And " + (misses.size() - MAX_PERSON_ROWS) + " more", Stream.of(), Styles.TEXT_MUTED);
    }
    return table;
  }

  private static String formatResult(HoldOutResult result) {
    return result.right()
        + " of "
        + result.tested()
        + (result.wrong() == 0 ? "" : ", " + result.wrong() + " wrong");
  }

  private void addTotalRow(
      String title, List<Comparison.Trial> trials, ToIntFunction<HoldOutResult> count) {
    addRow(
        title, trials.stream().map(trial -> String.format(Locale.ROOT, "%,d", trial.sum(count))));
  }

  private void addRow(String title, Stream<String> values, String... styles) {
    int row = table.getRowCount();
    table.addRow(row, Controls.createParagraph(title, styles));
    values.forEach(value -> {
      Label cell = Controls.createLabel(value, styles);
      cell.setMinWidth(Region.USE_PREF_SIZE);
      table.addRow(row, cell);
    });
  }
}
