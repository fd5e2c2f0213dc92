package app.mien.ui.enrol;

import app.mien.gallery.EnrolmentSample;
import app.mien.gallery.PersonNameValidator;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.ModalDialog;
import app.mien.ui.controls.NameField;
import app.mien.ui.controls.UiContext;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;

/** Asks whose faces these are, and stores them. A name that seems wrong must be given twice. */
final class NameForm {
  private final UiContext context;
  private final NameField field;
  private final StringProperty warning = new SimpleStringProperty("");

  private Runnable onUndone = () -> {};

  NameForm(UiContext context, String initial) {
    this.context = context;
    field = new NameField("Name", initial, context.gallery());
    field.getText().subscribe(_ -> facesChanged());
  }

  Node getNode() {
    return new VBox(4, field, Controls.createWarning(warning));
  }

  void setOnUndone(Runnable action) {
    onUndone = action;
  }

  void focus() {
    field.focus();
  }

  /** Withdraws a warning that was about other faces. */
  void facesChanged() {
    warning.set("");
  }

  /** Gives the dialog its Save button. {@code faces} runs off the JavaFX thread. */
  void addSave(
      ModalDialog dialog,
      ObservableValue<Boolean> ready,
      Supplier<List<EnrolmentSample>> faces,
      Runnable saved) {
    Button save = dialog.addDefaultButton("Save", () -> check(dialog, faces, saved));
    save.textProperty().bind(warning.map(text -> text.isEmpty() ? "Save" : "Save anyway"));
    save.disableProperty().bind(ready.flatMap(yes -> field.blank().map(blank -> blank || !yes)));
  }

  private record ValidatedEnrolment(
      String name, List<EnrolmentSample> faces, List<String> warnings) {}

  private void check(ModalDialog dialog, Supplier<List<EnrolmentSample>> source, Runnable saved) {
    String input = field.getText().get();
    boolean warned = !warning.get().isEmpty();
    dialog.prepare(
        context.gallery(),
        mien -> {
          String name = PersonNameValidator.normalise(input);
          List<EnrolmentSample> faces = source.get();
          return new ValidatedEnrolment(name, faces, mien.enrolment().findConflicts(name, faces));
        },
        checked -> {
          if (warned || checked.warnings.isEmpty()) {
            store(dialog, checked, saved);
          } else {
            warning.set(String.join(" ", checked.warnings));
          }
        });
  }

  private void store(ModalDialog dialog, ValidatedEnrolment checked, Runnable saved) {
    dialog.submit(
        context.gallery(),
        context.edits().addSamples(checked.name, checked.faces, onUndone),
        _ -> saved.run());
  }
}
