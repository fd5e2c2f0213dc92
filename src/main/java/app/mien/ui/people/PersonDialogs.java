package app.mien.ui.people;

import app.mien.Mien;
import app.mien.gallery.Person;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.FaceThumbnail;
import app.mien.ui.controls.ModalDialog;
import app.mien.ui.controls.NameField;
import app.mien.ui.controls.UiContext;
import app.mien.ui.model.TextFormats;
import java.util.function.Function;
import javafx.scene.control.TextField;
import javafx.scene.layout.StackPane;

/** The dialogs that change a person. */
record PersonDialogs(UiContext context, PeopleModel model) {
  void showRename(Person person) {
    var name = new TextField(person.plainName());
    var dialog =
        new ModalDialog(
            "Rename " + TextFormats.formatName(person.name()),
            460,
            Controls.createField("New name", name));
    dialog.addDefaultButton(
        "Rename",
        () ->
            dialog.submit(
                context.gallery(), context.edits().rename(person, name.getText()), model::select));
    context.dialogs().show(dialog);
  }

  void showMerge(Person person) {
    NameField target = createOtherPersonField("Into", person);
    String name = TextFormats.formatName(person.name());
    var dialog =
        new ModalDialog(
            "Merge " + name + " into someone else",
            460,
            target,
            Controls.createHint(
                "That person gets the photos and sightings, and the name " + name + " goes."));
    dialog
        .addDefaultButton(
            "Merge",
            () ->
                dialog.submit(
                    context.gallery(),
                    context.edits().merge(person, target.getText().get()),
                    model::select))
        .disableProperty()
        .bind(target.blank());
    context.dialogs().show(dialog);
  }

  void showMovePhoto(Person person, String photoId) {
    NameField target = createOtherPersonField("Who it shows", person);
    var thumbnail = new FaceThumbnail(112);
    context.thumbnails().show(photoId, thumbnail.image());
    var dialog =
        new ModalDialog("Give this photo to someone else", 460, new StackPane(thumbnail), target);
    dialog
        .addDefaultButton(
            "Move",
            () ->
                dialog.submit(
                    context.gallery(),
                    context.edits().movePhoto(photoId, target.getText().get()),
                    _ -> {}))
        .disableProperty()
        .bind(target.blank());
    context.dialogs().show(dialog);
  }

  private NameField createOtherPersonField(String caption, Person person) {
    return new NameField(caption, "", context.gallery(), other -> other.id() != person.id());
  }

  void showForget(Person person) {
    Function<Mien, Person> forget =
        mien -> {
          mien.forget(person.name());
          return person;
        };
    context
        .dialogs()
        .confirm(
            "Forget " + TextFormats.formatName(person.name()) + "?",
            "Their name, "
                + TextFormats.formatCount(person.photos(), "photo")
                + " and sightings are erased from the gallery. This cannot be undone, and afterwards neither can earlier changes.",
            "Forget",
            dialog ->
                dialog.submit(
                    context.gallery(),
                    forget,
                    _ -> context.notifications().showSuccess("They have been forgotten.")));
  }
}
