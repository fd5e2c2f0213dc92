package app.mien.ui.sightings;

import app.mien.attendance.AttendanceRow;
import app.mien.gallery.Excuse;
import app.mien.gallery.Person;
import app.mien.gallery.Sighting;
import app.mien.report.SightingFormatter;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.UiContext;
import atlantafx.base.theme.Styles;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.time.ZoneId;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.OverrunStyle;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The selected member's visits with their snapshots, or the day's latest visits. */
final class VisitPanel {
  private final UiContext context;
  private final DayViewModel model;
  private final VisitActions actions;
  private final VBox header = new VBox(8);
  private final VBox root;

  VisitPanel(UiContext context, DayViewModel model) {
    this.context = context;
    this.model = model;
    actions = new VisitActions(context);
    var list = new ListView<Sighting>();
    list.setAccessibleText("Visits");
    list.setPlaceholder(Controls.createHint("No visits"));
    list.setCellFactory(_ -> new VisitCell());
    list.setFixedCellSize(62);
    list.setPrefHeight(100);
    list.setOnKeyPressed(key -> {
      Sighting visit = list.getSelectionModel().getSelectedItem();
      if (visit != null && key.getCode() == KeyCode.ENTER) {
        actions.correctVisit(visit, model.date.get());
      } else if (visit != null
          && (key.getCode() == KeyCode.DELETE || key.getCode() == KeyCode.BACK_SPACE)) {
        actions.deleteVisit(visit);
      }
    });
    model
        .visits()
        .subscribe(visits -> {
          Sighting selected = list.getSelectionModel().getSelectedItem();
          list.getItems().setAll(visits);
          list.getSelectionModel().clearSelection();
          visits.stream()
              .filter(visit -> selected != null && visit.id() == selected.id())
              .forEach(list.getSelectionModel()::select);
        });
    model.selectedRow().subscribe(this::showHeader);
    root = Controls.addStyles(new VBox(8, header, Controls.setGrowing(list)), "visit-panel");
  }

  Node getNode() {
    return root;
  }

  private void showHeader(@Nullable AttendanceRow row) {
    if (row == null) {
      header.getChildren().setAll(Controls.createLabel("Latest visits", "heading"));
      return;
    }
    Person person = row.person();
    var roster = new RosterActions(context);
    Excuse excuse = row.excuse();
    header
        .getChildren()
        .setAll(
            Controls.createRow(
                4,
                Controls.createParagraph(person.name(), "heading"),
                Controls.createSpacer(),
                Controls.createIconButton(
                    "Show everyone's visits", Feather.X, () -> model.select(null), Styles.FLAT)),
            new FlowPane(
                6,
                6,
                excuse == null
                    ? Controls.createButton("Excuse…", () -> actions.excuse(row), Styles.SMALL)
                    : Controls.createButton(
                        "Withdraw excuse", () -> actions.withdrawExcuse(row), Styles.SMALL),
                Controls.createButton("Details…", () -> roster.editMember(person), Styles.SMALL),
                Controls.createButton(
                    person.archived() ? "Restore" : "Archive…",
                    () -> roster.toggleArchived(person),
                    Styles.SMALL)));
    if (excuse != null) {
      header
          .getChildren()
          .add(
              Controls.createHint(
                  "Excused "
                      + excuse.dates()
                      + (excuse.reason() == null ? "" : ": " + excuse.reason())));
    }
  }

  private final class VisitCell extends ListCell<Sighting> {
    private final ImageView snapshot = new ImageView();
    private final Button snapshotButton =
        Controls.createButton(
            "",
            () -> actions.showSnapshot(getItem(), snapshot.getImage()),
            Styles.FLAT,
            "snapshot");
    private final Label name = Controls.createLabel("");
    private final Label times = Controls.createLabel("", "caption");
    private final Label origin = Controls.createLabel("", "caption");
    private final MenuItem confirm =
        Controls.createMenuItem(
            "Confirm visit", Feather.CHECK, () -> actions.confirmVisit(getMenuVisit()));
    private final HBox content;
    private long snapshotVisitId = -1;
    private @Nullable Sighting menuVisit;

    VisitCell() {
      snapshot.setPreserveRatio(true);
      snapshot.setFitWidth(52);
      snapshot.setFitHeight(52);
      snapshotButton.setGraphic(snapshot);
      Controls.bindVisibility(
          snapshot.imageProperty().isNotNull(),
          Controls.addTooltip(snapshotButton, "Enlarge the snapshot"));
      origin.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
      var text = Controls.setGrowing(new VBox(name, times, origin));
      text.setAlignment(Pos.CENTER_LEFT);
      MenuButton menu =
          Controls.createOverflowMenu(
              "Edit this visit",
              confirm,
              Controls.createMenuItem(
                  "Correct…",
                  Feather.EDIT_2,
                  () -> actions.correctVisit(getMenuVisit(), model.date.get())),
              Controls.createMenuItem(
                  "Delete visit", Feather.TRASH_2, () -> actions.deleteVisit(getMenuVisit())));
      menu.setOnShowing(_ -> {
        menuVisit = getItem();
        confirm.setVisible(!getItem().verified());
      });
      content = Controls.createRow(8, snapshotButton, text, Controls.addStyles(menu, Styles.FLAT));
      // The cell takes the list's width, so that long text is cut and does not scroll.
      setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable Sighting visit, boolean empty) {
      super.updateItem(visit, empty);
      setGraphic(empty ? null : content);
      if (visit != null) {
        name.setText(visit.name());
        times.setText(formatTime(visit.arrived()) + " to " + formatTime(visit.departed()));
        origin.setText(SightingFormatter.formatOrigin(visit));

        loadSnapshot(visit.hasSnapshot() ? visit.id() : -1);
      }
    }

    /** An arrival moves another visit into this cell while its menu is open. */
    private Sighting getMenuVisit() {
      return menuVisit == null ? getItem() : menuVisit;
    }

    private String formatTime(Instant time) {
      return VisitForm.formatTime(time, model.date.get(), ZoneId.systemDefault(), "HH:mm");
    }

    private void loadSnapshot(long visitId) {
      if (visitId == snapshotVisitId) {
        return;
      }
      snapshotVisitId = visitId;
      snapshot.setImage(null);
      if (visitId >= 0) {
        context
            .gallery()
            .read(
                mien ->
                    mien.attendance()
                        .readSnapshot(visitId)
                        .map(jpeg -> new Image(new ByteArrayInputStream(jpeg))),
                image ->
                    image.filter(_ -> snapshotVisitId == visitId).ifPresent(snapshot::setImage));
      }
    }
  }
}
