package app.mien.ui.enrol;

import app.mien.ui.controls.Controls;
import app.mien.ui.controls.ModalDialog;
import app.mien.ui.controls.UiContext;
import app.mien.ui.model.TextFormats;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;

/** Lists the files that an enrolment skipped, and offers the ways to add them. */
record EnrolmentResultDialog(UiContext context, EnrolmentSummary summary) {

  void show() {
    var dialog =
        new ModalDialog(
                "Skipped " + TextFormats.formatCount(summary.countSkips(), "photo"),
                620,
                Controls.createParagraph(summary.message()),
                Controls.createHint(summary.formatSkips()))
            .setDismissText("Close");
    var files = new FileEnrolmentActions(context);
    if (!summary.otherPeople().isEmpty()) {
      dialog.addDefaultButton(
          "One person for each file…",
          dialog.closeAndRun(() -> files.confirmFileNames(summary.otherPeople())));
    } else if (!summary.groupPhotos().isEmpty()) {
      dialog.addDefaultButton(
          "Choose the faces",
          dialog.closeAndRun(() -> selectFaces(summary.groupPhotos().iterator())));
    }
    if (!summary.forceable().isEmpty()) {
      Runnable force = () -> files.enrol(summary.forceable(), true);
      dialog.addSecondaryButton(
          Controls.createButton(
              "Add them anyway",
              dialog.closeAndRun(
                  summary.otherPeople().isEmpty() ? force : () -> confirmOnePerson(force))));
    }
    context.dialogs().show(dialog);
  }

  private void confirmOnePerson(Runnable force) {
    String name = TextFormats.formatName(summary.forceable().firstEntry().getKey());
    context
        .dialogs()
        .confirm(
            "Are they all " + name + "?",
            TextFormats.formatCount(summary.otherPeople().size(), "photo")
                + " seem to show other people. Mien would call every one of them "
                + name
                + ".",
            "Add them all",
            dialog -> dialog.closeAndRun(force).run());
  }

  private void selectFaces(Iterator<Map.Entry<String, Path>> photos) {
    if (photos.hasNext()) {
      Map.Entry<String, Path> photo = photos.next();
      FaceSelectionDialog.show(
          context, photo.getValue(), photo.getKey(), () -> selectFaces(photos));
    }
  }
}
