package app.mien.ui.sightings;

import app.mien.attendance.AttendanceService;
import app.mien.error.MienException;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.ModalDialog;
import app.mien.ui.controls.UiContext;
import app.mien.ui.model.TextFormats;
import java.util.OptionalInt;
import javafx.collections.FXCollections;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Separator;
import javafx.scene.control.TextField;

/** The dialogs that export the log, and set what it keeps. */
record LogActions(UiContext context) {

  void export(ExportForm form, String groupTitle) {
    var format = new ComboBox<>(FXCollections.observableArrayList(ExportForm.Format.values()));
    format.valueProperty().bindBidirectional(form.format);
    var dialog =
        new ModalDialog(
            "Export attendance: " + groupTitle,
            520,
            FormFields.createFieldRow(
                FormFields.createTextField("First day", "", form.first),
                FormFields.createTextField("Last day", "", form.last)),
            Controls.createField("Format", format));
    dialog.addDefaultButton(
        "Save…",
        () -> {
          try {
            context
                .files()
                .chooseOutputFile("Export attendance", form.suggestFileName())
                .ifPresent(file ->
                    dialog.submit(
                        context.gallery(),
                        form.createExport(file),
                        _ ->
                            context
                                .notifications()
                                .showSuccess("Saved " + file.getFileName() + ".")));
          } catch (MienException e) {
            dialog.showError(e.getMessage());
          }
        });
    context.dialogs().show(dialog);
  }

  private record Settings(OptionalInt retentionDays, boolean takesSnapshots) {}

  void editSettings() {
    context
        .gallery()
        .read(
            mien ->
                new Settings(
                    mien.attendance().getRetentionDays(), mien.attendance().isTakingSnapshots()),
            this::showSettings);
  }

  private void showSettings(Settings current) {
    var days =
        new TextField(
            String.valueOf(current.retentionDays.orElse(AttendanceService.DEFAULT_RETENTION_DAYS)));
    var forever = new CheckBox("Keep them for ever");
    forever.setSelected(current.retentionDays.isEmpty());
    days.disableProperty().bind(forever.selectedProperty());
    var snapshots = new CheckBox("Store a snapshot of each member's arrival");
    snapshots.setSelected(current.takesSnapshots);
    var dialog =
        new ModalDialog(
            "Retention and snapshots",
            500,
            Controls.createField("Days to keep visits", days),
            forever,
            new Separator(),
            snapshots,
            Controls.createHint(
                "A snapshot lets staff check an unverified visit. It is deleted with its visit, and never exported. Strangers get none."));
    dialog.addSecondaryButton(
        Controls.createButton(
            "Delete snapshots…",
            () -> {
              dialog.close();
              confirmSnapshotDeletion();
            }));
    dialog.addDefaultButton(
        "Save",
        () -> {
          String input = days.getText().strip();
          if (forever.isSelected() || input.matches("0*[1-9]\\d{0,8}")) {
            OptionalInt period =
                forever.isSelected()
                    ? OptionalInt.empty()
                    : OptionalInt.of(Integer.parseInt(input));
            confirmSettings(dialog, new Settings(period, snapshots.isSelected()));
          } else {
            dialog.showError("Type a number of days, 1 or more.");
          }
        });
    context.dialogs().show(dialog);
  }

  private void confirmSnapshotDeletion() {
    context
        .dialogs()
        .confirm(
            "Delete every snapshot?",
            "The visits stay. This cannot be undone.",
            "Delete",
            dialog ->
                dialog.submit(
                    context.gallery(),
                    mien -> mien.attendance().deleteSnapshots(),
                    count ->
                        context
                            .notifications()
                            .showSuccess(
                                "Deleted " + TextFormats.formatCount(count, "snapshot") + ".")));
  }

  private void confirmSettings(ModalDialog dialog, Settings settings) {
    dialog.prepare(
        context.gallery(),
        mien -> mien.attendance().countExpired(settings.retentionDays),
        expiredCount -> {
          if (expiredCount == 0) {
            storeSettings(dialog, settings);
            return;
          }
          dialog.close();
          context
              .dialogs()
              .confirm(
                  "Delete " + TextFormats.formatCount(expiredCount, "older visit") + "?",
                  "Only the last "
                      + TextFormats.formatCount(settings.retentionDays.orElseThrow(), "day")
                      + " will be kept. This cannot be undone.",
                  "Delete",
                  confirmation -> storeSettings(confirmation, settings));
        });
  }

  private void storeSettings(ModalDialog dialog, Settings settings) {
    String period =
        settings.retentionDays.isEmpty()
            ? "ever"
            : TextFormats.formatCount(settings.retentionDays.getAsInt(), "day");
    dialog.submit(
        context.gallery(),
        mien ->
            mien.write(() -> {
              mien.attendance().setTakingSnapshots(settings.takesSnapshots);
              return mien.attendance().setRetentionDays(settings.retentionDays);
            }),
        _ ->
            context
                .notifications()
                .showSuccess(
                    "Visits are kept for "
                        + period
                        + ". Snapshots are "
                        + (settings.takesSnapshots ? "on." : "off.")));
  }
}
