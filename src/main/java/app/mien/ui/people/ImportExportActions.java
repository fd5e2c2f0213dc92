package app.mien.ui.people;

import app.mien.archive.Tally;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.ModalDialog;
import app.mien.ui.controls.UiContext;
import app.mien.ui.model.CancellableTask;
import app.mien.ui.model.TextFormats;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.layout.VBox;

/** Exports the gallery as an archive, and imports one. */
record ImportExportActions(UiContext context) {
  void exportArchive() {
    // An empty export must not pass for a backup, or replace one.
    if (context.getSnapshot().people().isEmpty()) {
      context.notifications().showError("Nobody is enrolled, so there is nothing to export.");
    } else {
      context
          .files()
          .chooseOutputFile("Export the gallery", "mien-gallery.zip")
          .ifPresent(this::exportTo);
    }
  }

  /** The file dialog has asked before replacing a file. */
  private void exportTo(Path file) {
    var task = new CancellableTask("Exporting");
    context
        .gallery()
        .change(
            task,
            mien -> mien.exportTo(file, true, task),
            tally ->
                showResult(
                    "Exported to " + file.getFileName(),
                    describe(tally),
                    List.of(
                        "The file holds faces and names, and is not encrypted. Forgetting a person later does not change it.")),
            context.notifications()::showError,
            () -> context.notifications().showSuccess("Nothing was exported."));
  }

  void importArchive() {
    context.files().chooseFile("Import a gallery that Mien exported").ifPresent(this::importFrom);
  }

  private void importFrom(Path file) {
    var task = new CancellableTask("Importing");
    context
        .gallery()
        .change(
            task,
            mien -> mien.importFrom(file, task),
            report ->
                showResult(
                    "Imported " + file.getFileName(),
                    report.added().equals(Tally.NOTHING)
                        ? "Nothing in it is new to the gallery."
                        : "Added " + describe(report.added()),
                    report.notes()),
            context.notifications()::showError,
            () -> context.notifications().showSuccess("Nothing was imported."));
  }

  private void showResult(String title, String summary, List<String> notes) {
    var body = new VBox(12, Controls.createParagraph(summary));
    if (!notes.isEmpty()) {
      body.getChildren().add(Controls.createHint(String.join("\n", notes)));
    }
    context.dialogs().show(new ModalDialog(title, 500, body).setDismissText("Close"));
  }

  private static String describe(Tally tally) {
    return "%s, %s and %s."
        .formatted(
            TextFormats.formatCount(tally.people(), "person"),
            TextFormats.formatCount(tally.photos(), "photo"),
            TextFormats.formatCount(tally.sightings(), "sighting"));
  }
}
