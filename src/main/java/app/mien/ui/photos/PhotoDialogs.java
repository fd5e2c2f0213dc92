package app.mien.ui.photos;

import static java.util.Objects.requireNonNullElse;

import app.mien.gallery.IndexedFace;
import app.mien.library.LibraryDirectory;
import app.mien.media.BgrImage;
import app.mien.media.Photo;
import app.mien.ui.controls.AnnotatedImageView;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.ModalDialog;
import app.mien.ui.controls.UiContext;
import app.mien.ui.model.FaceAnnotation;
import app.mien.ui.model.FxImages;
import app.mien.ui.model.TextFormats;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.scene.image.Image;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The Photos screen's dialogs. */
record PhotoDialogs(UiContext context) {
  private static final int MAX_LISTED_PROBLEMS = 50;

  /** A decoded photo, and its scale relative to the file. */
  private record Preview(Image image, double scale) {}

  /** Shows a whole photo, with these faces outlined. */
  void showPhoto(Path file, List<IndexedFace> faces) {
    var view = Controls.addStyles(new AnnotatedImageView(), "stage");
    view.setPrefHeight(420);
    view.setCaptionFormatter(
        annotation -> requireNonNullElse(faces.get((int) annotation.id()).name(), ""));
    var dialog =
        new ModalDialog(
            String.valueOf(file.getFileName()), 760, view, Controls.createHint(file.toString()));
    dialog
        .setDismissText("Close")
        .addSecondaryButton(
            Controls.createButton("Copy path", Feather.COPY, () -> copyText(file.toString())));
    context.dialogs().show(dialog);
    context
        .gallery()
        .read(
            _ -> readPreview(file),
            preview -> {
              view.image().set(preview.image);
              view.setAnnotations(
                  IntStream.range(0, faces.size())
                      .mapToObj(index ->
                          new FaceAnnotation(
                              index, faces.get(index).box().scale(preview.scale), null))
                      .toList());
            },
            reason -> dialog.showError("The photo cannot be shown: " + reason + "."));
  }

  private static Preview readPreview(Path file) {
    Photo photo = Photo.read(file);
    try (BgrImage decoded = photo.decode(FxImages.MAX_LONG_SIDE)) {
      Image image = FxImages.of(decoded);
      return new Preview(image, image.getWidth() / photo.width());
    }
  }

  void copyText(String text) {
    Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    context.notifications().showSuccess("Copied to the clipboard.");
  }

  void showReport(PhotosViewModel.Report report) {
    if (report.problems().isEmpty()) {
      context.notifications().showSuccess(report.summary());
      return;
    }
    var lines = new VBox(4);
    report.problems().stream()
        .limit(MAX_LISTED_PROBLEMS)
        .forEach(problem -> lines.getChildren().add(Controls.createHint(problem)));
    if (report.problems().size() > MAX_LISTED_PROBLEMS) {
      lines
          .getChildren()
          .add(
              Controls.createHint(
                  "And " + (report.problems().size() - MAX_LISTED_PROBLEMS) + " more."));
    }
    context.dialogs().show(new ModalDialog(report.summary(), 620, lines).setDismissText("Close"));
  }

  void showConflict(GroupsViewModel.Conflict conflict) {
    confirm(
        "Name these faces " + TextFormats.formatName(conflict.name()) + "?",
        conflict.reason(),
        "Name anyway",
        conflict.override());
  }

  /** Enter does not confirm it, since the user may be typing the next name. */
  private void confirm(String question, String consequence, String verb, Runnable action) {
    context
        .dialogs()
        .confirm(
            question,
            consequence,
            verb,
            dialog -> {
              dialog.close();
              action.run();
            });
  }

  void confirmWritingTags(PhotosViewModel model) {
    var dialog =
        new ModalDialog(
            "Write the names to sidecars?",
            480,
            Controls.createParagraph(
                "Each photo with a named face gets a small .xmp file beside it, from which other photo programs can read the names. "
                    + "Your photos are not changed, and existing sidecars keep what they hold."));
    dialog.addDefaultButton(
        "Write names",
        () -> {
          dialog.close();
          model.writeTags();
        });
    context.dialogs().show(dialog);
  }

  void showDirectories(PhotosViewModel model) {
    var rows = new VBox(10);
    var dialog = new ModalDialog("Folders", 560, rows).setDismissText("Close");
    for (LibraryDirectory directory : model.snapshotProperty().get().directories()) {
      Runnable remove =
          () -> {
            dialog.close();
            confirm(
                "Remove this folder from the library?",
                "Mien erases the faces that it found in %s, and your decisions about them. The photos and the people you enrolled stay. This cannot be undone."
                    .formatted(directory.path()),
                "Remove folder",
                () -> model.removeDirectory(directory.path()));
          };
      var labels =
          new VBox(
              Controls.createParagraph(directory.path().toString()),
              Controls.createLabel(
                  TextFormats.formatCount(directory.photoCount(), "photo"), "caption"));
      rows.getChildren()
          .add(
              Controls.createRow(
                  10, Controls.setGrowing(labels), Controls.createButton("Remove…", remove)));
    }
    context.dialogs().show(dialog);
  }
}
