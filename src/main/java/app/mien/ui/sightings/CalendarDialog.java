package app.mien.ui.sightings;

import app.mien.ui.controls.Controls;
import app.mien.ui.controls.ModalDialog;
import atlantafx.base.theme.Styles;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.TextStyle;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Separator;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The dialog for schedules and holidays. */
final class CalendarDialog {
  private CalendarDialog() {}

  static ModalDialog create(CalendarViewModel model) {
    var days = new FlowPane(14, 8);
    model.days.forEach((day, selected) -> {
      var box = new CheckBox(day.getDisplayName(TextStyle.SHORT, Locale.ENGLISH));
      box.selectedProperty().bindBidirectional(selected);
      days.getChildren().add(box);
    });
    var list = new VBox(4);
    model.items.subscribe(items -> {
      list.getChildren().setAll(items.stream().map(item -> createItemRow(model, item)).toList());
      if (items.isEmpty()) {
        list.getChildren()
            .add(
                Controls.createHint("There is no schedule: every day counts, and nobody is late."));
      }
    });
    var dialog =
        new ModalDialog(
            "Schedules and holidays",
            660,
            Controls.createField(
                "Group", FormFields.createChoice("Group", model.groups, model.group)),
            Controls.createLabel("Expected on", "heading"),
            days,
            FormFields.createFieldRow(
                FormFields.createTextField("Starts at", "Nobody is late", model.start),
                FormFields.createTextField("Grace in minutes", "0", model.graceMinutes),
                FormFields.createTextField("Applies from", "Past days too", model.since),
                Controls.createButton("Save schedule", model::saveSchedule, Styles.ACCENT)),
            Controls.createLabel("Holiday", "heading"),
            FormFields.createFieldRow(
                FormFields.createTextField(
                    "First day",
                    LocalDate.now(ZoneId.systemDefault()).toString(),
                    model.holidayFirst),
                FormFields.createTextField("Last day", "The same day", model.holidayLast),
                FormFields.createTextField("Holiday name", "Optional", model.holidayName),
                Controls.createButton("Add holiday", model::addHoliday)),
            new Separator(),
            list);
    model.error.subscribe(dialog::showError);
    return dialog.setDismissText("Close");
  }

  private static Node createItemRow(CalendarViewModel model, CalendarViewModel.Item item) {
    return Controls.createRow(
        8,
        Controls.createLabel(item.text()),
        Controls.createSpacer(),
        Controls.createIconButton(
            "Remove " + item.text(),
            Feather.TRASH_2,
            () -> model.remove(item),
            Styles.FLAT,
            Styles.SMALL));
  }
}
