package app.mien.ui.enrol;

import app.mien.ui.controls.AnnotatedImageView;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.ModalDialog;
import app.mien.ui.controls.UiContext;
import app.mien.ui.model.IdentifiedImage;
import app.mien.ui.model.TextFormats;
import java.nio.file.Path;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Enrols one face of a photo, which the user clicks if there are several. */
final class FaceSelectionDialog {
  private final IdentifiedImage photo;
  private final AnnotatedImageView image = new AnnotatedImageView();
  private final BooleanProperty hasSelection = new SimpleBooleanProperty();
  private volatile int selectedIndex = -1;

  private FaceSelectionDialog(IdentifiedImage photo) {
    this.photo = photo;
  }

  /** Reads the photo, and asks. {@code next} runs after the dialog closes, or reading fails. */
  static void show(UiContext context, Path file, String name, Runnable next) {
    context
        .tasks()
        .run(
            () -> IdentifiedImage.read(file, context.gallery().getRecogniser()),
            photo -> {
              if (photo.faces().isEmpty()) {
                context
                    .notifications()
                    .showError("No face was found in " + file.getFileName() + ".");
                next.run();
              } else {
                new FaceSelectionDialog(photo).open(context, name, next);
              }
            },
            reason -> {
              context.notifications().showError(reason);
              next.run();
            });
  }

  private void open(UiContext context, String name, Runnable next) {
    var form = new NameForm(context, name);
    boolean hasOneFace = photo.faces().size() == 1;
    image.image().set(photo.image());
    image.setCaptionFormatter(annotation ->
        annotation.id() == selectedIndex
            ? "This face"
            : annotation.isKnown() ? annotation.name() : "");
    image.setOnSelect(annotation -> {
      selectFace((int) annotation.id());
      form.facesChanged();
      form.focus();
    });
    selectFace(hasOneFace ? 0 : -1);
    var stage = Controls.addStyles(new StackPane(image), "stage");
    stage.setPrefSize(440, 320);
    var controls =
        new VBox(
            8, form.getNode(), Controls.createHint(String.valueOf(photo.file().getFileName())));
    controls.setMinWidth(240);
    controls.setPrefWidth(240);
    String subject = name.isEmpty() ? "the face to add" : TextFormats.formatName(name);
    var dialog =
        new ModalDialog(
            hasOneFace ? "Who is this?" : "Click " + subject,
            860,
            new HBox(20, Controls.setGrowing(stage), controls));
    form.addSave(
        dialog,
        hasSelection,
        () ->
            List.of(
                context
                    .gallery()
                    .getMien()
                    .enrolment()
                    .createSample(photo.faces().get(selectedIndex).face().crop(), photo.digest())),
        () -> {});
    dialog.onClose(next);
    context.dialogs().show(dialog);
  }

  private void selectFace(int face) {
    selectedIndex = face;
    hasSelection.set(face >= 0);
    image.setAnnotations(photo.getAnnotations());
    image.select(face);
  }
}
