package app.mien.ui.enrol;

import app.mien.ui.controls.Controls;
import app.mien.ui.controls.FaceThumbnail;
import app.mien.ui.controls.ModalDialog;
import app.mien.ui.controls.UiContext;
import app.mien.ui.model.FaceAnnotation;
import app.mien.ui.model.FxImages;
import app.mien.ui.model.InspectedFace;
import app.mien.ui.model.TextFormats;
import app.mien.ui.sightings.VisitActions;
import app.mien.vision.FaceCrop;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Asks the user about faces that Mien has seen. Each answer becomes training data. */
public record FaceLabellingActions(UiContext context) {
  private static final ObservableValue<Boolean> ALWAYS = new SimpleBooleanProperty(true);

  /** Asks about one face: who it is, or whether its name is right. */
  public void ask(InspectedFace face, FaceAnnotation annotation) {
    ModalDialog dialog =
        annotation.isKnown()
            ? createConfirmationDialog(annotation.name(), face)
            : createNameDialog(List.of(face.crop()), () -> {}, () -> {});
    dialog.addSecondaryButton(
        Controls.createButton(
            "Look inside",
            Feather.LAYERS,
            dialog.closeAndRun(() -> context.navigation().inspect(face))));
    context.dialogs().show(dialog);
  }

  /** Asks for the name of {@code faces}, and stores them. */
  public void askName(List<FaceCrop> faces, Runnable onSaved, Runnable onUndone) {
    context.dialogs().show(createNameDialog(faces, onSaved, onUndone));
  }

  /**
   * Records that {@code faces} are not the person with this {@code name}, and offers to correct the
   * visit that a camera logged at {@code seenAt}, which is empty if no camera saw them.
   */
  public void reject(String name, List<FaceCrop> faces, Optional<Instant> seenAt) {
    context
        .gallery()
        .change(
            context.edits().rejectFaces(name, faces),
            _ ->
                seenAt.ifPresent(
                    time -> new VisitActions(context).offerCorrection(name, time, time)));
  }

  private ModalDialog createNameDialog(List<FaceCrop> faces, Runnable onSaved, Runnable onUndone) {
    var form = new NameForm(context, "");
    var thumbnails = new FlowPane(8, 8);
    thumbnails.setAlignment(Pos.CENTER);
    faces.forEach(face ->
        thumbnails
            .getChildren()
            .add(new FaceThumbnail(faces.size() > 3 ? 60 : 112, FxImages.of(face))));
    var dialog =
        new ModalDialog(
            "Who is this?",
            460,
            thumbnails,
            form.getNode(),
            Controls.createHint("Enrol people only with their consent."));
    form.setOnUndone(onUndone);
    form.addSave(
        dialog,
        ALWAYS,
        () -> faces.stream().map(context.gallery().getMien().enrolment()::createSample).toList(),
        onSaved);
    return dialog;
  }

  private ModalDialog createConfirmationDialog(String name, InspectedFace inspected) {
    FaceCrop face = inspected.crop();
    Optional<Instant> seenAt =
        Optional.of(Instant.now())
            .filter(_ -> !inspected.fromPhoto() && context.videoSource().status().get().isCamera());
    var reference = new FaceThumbnail(112);
    context
        .getSnapshot()
        .find(name)
        .ifPresent(person -> context.thumbnails().show(person, reference.image()));
    var pair =
        new HBox(
            16,
            Controls.createField("Seen now", new FaceThumbnail(112, FxImages.of(face))),
            Controls.createField("Enrolled", reference));
    pair.setAlignment(Pos.CENTER);
    var dialog =
        new ModalDialog(
            "Is this " + TextFormats.formatName(name) + "?",
            500,
            pair,
            Controls.createHint(
                "Yes adds this picture to their photos. No teaches Mien the difference, and keeps no picture."));
    dialog.addDestructiveButton(
        "Not this person", dialog.closeAndRun(() -> reject(name, List.of(face), seenAt)));
    dialog.addDefaultButton(
        "Yes",
        dialog.closeAndRun(() ->
            context.gallery().change(context.edits().confirmFaces(name, List.of(face), () -> {}))));
    return dialog;
  }
}
