package app.mien.ui.sightings;

import app.mien.Mien;
import app.mien.error.MienException;
import app.mien.gallery.MemberDetails;
import app.mien.gallery.Person;
import app.mien.report.AttendanceFormat;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.ModalDialog;
import app.mien.ui.controls.UiContext;
import app.mien.ui.model.CancellableTask;
import app.mien.ui.model.TextFormats;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The dialogs that import a roster, and add, edit, archive and restore members. */
public record RosterActions(UiContext context) {

  public void importRoster() {
    context
        .files()
        .chooseFile("Import a roster (CSV with id, name and group)")
        .ifPresent(this::importRoster);
  }

  /** Asks for the photos that go with {@code csvFile}, and imports both. */
  public void importRoster(Path csvFile) {
    var directory = new SimpleObjectProperty<@Nullable Path>();
    Label directoryLabel = Controls.createLabel("");
    directoryLabel.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
    directory.subscribe(path -> directoryLabel.setText(Objects.toString(path, "No photos")));
    var dialog =
        new ModalDialog(
            "Import " + csvFile.getFileName(),
            520,
            Controls.createParagraph(
                "New members are added and known ones updated. A photo belongs to the member whose id starts its file name,"
                    + " such as 1042_Jane Doe.jpg, or else whose name it is."),
            Controls.createRow(
                12,
                Controls.createButton(
                    "Choose photos…",
                    Feather.FOLDER,
                    () ->
                        context
                            .files()
                            .chooseDirectory("The folder of ID photos")
                            .ifPresent(directory::set)),
                directoryLabel),
            Controls.createHint("Enrol people only with their consent."));
    dialog.addDefaultButton(
        "Import",
        () -> {
          dialog.close();
          startImport(csvFile, directory.get());
        });
    context.dialogs().show(dialog);
  }

  private void startImport(Path csvFile, @Nullable Path photoDirectory) {
    var task = new CancellableTask("Importing the roster");
    context
        .gallery()
        .change(
            task,
            mien -> mien.roster().importFrom(csvFile, photoDirectory, task),
            report ->
                showResult(
                    "Imported " + csvFile.getFileName(),
                    report.formatSummary(),
                    report.formatLists()),
            message -> showResult("The roster was not imported", message, Map.of()),
            () ->
                context
                    .notifications()
                    .showSuccess("Cancelled. The members and the photos so far were kept."));
  }

  private void showResult(String title, String summary, Map<String, List<String>> lists) {
    var body = new VBox(12, Controls.createParagraph(summary));
    lists.forEach((listTitle, lines) -> {
      // Unlike a label, a text area can be copied from, and lays out thousands of lines.
      var text = new TextArea(String.join("\n", lines));
      text.setEditable(false);
      text.setWrapText(true);
      text.setPrefRowCount(Math.min(6, lines.size() + 1));
      body.getChildren().add(Controls.createField(listTitle + " (" + lines.size() + ")", text));
    });
    context.dialogs().show(new ModalDialog(title, 640, body).setDismissText("Close"));
  }

  public void addMember() {
    showMemberForm("Add a member", null);
  }

  /** Edits a person's name, member id and group. */
  public void editMember(Person person) {
    showMemberForm("Details of " + TextFormats.formatName(person.name()), person);
  }

  private void showMemberForm(String title, @Nullable Person person) {
    var name = new SimpleStringProperty(person == null ? "" : person.plainName());
    var memberId =
        new SimpleStringProperty(person == null ? "" : Objects.toString(person.memberId(), ""));
    var group =
        new SimpleStringProperty(person == null ? "" : Objects.toString(person.group(), ""));
    var dialog =
        new ModalDialog(
            title,
            480,
            FormFields.createTextField("Name", "", name),
            FormFields.createFieldRow(
                FormFields.createTextField("Member id", "Optional", memberId),
                FormFields.createTextField("Group", "Optional", group)));
    dialog.addDefaultButton(
        "Save",
        () -> {
          try {
            var details = new MemberDetails(name.get(), memberId.get(), group.get());
            Function<Mien, Person> change =
                mien ->
                    person == null
                        ? mien.roster().add(details)
                        : mien.roster().update(person.name(), details);
            dialog.submit(
                context.gallery(),
                context
                    .undo()
                    .record(
                        change,
                        saved ->
                            "Saved "
                                + TextFormats.formatName(AttendanceFormat.formatMember(saved))
                                + "."),
                saved -> context.navigation().person().set(saved.name()));
          } catch (MienException e) {
            dialog.showError(e.getMessage());
          }
        });
    context.dialogs().show(dialog);
  }

  /** Archives a member after a confirmation, or restores one who is archived. */
  public void toggleArchived(Person person) {
    String name = TextFormats.formatName(person.name());
    if (person.archived()) {
      context
          .gallery()
          .change(
              mien -> mien.roster().restore(person.name()),
              _ ->
                  context
                      .notifications()
                      .showSuccess("Restored " + name + ". Add a photo of them again."));
      return;
    }
    context
        .dialogs()
        .confirm(
            "Archive " + name + "?",
            "Their photos, snapshots and face data are erased, which cannot be undone. Their attendance stays, and they are not expected after today.",
            "Archive",
            dialog ->
                dialog.submit(
                    context.gallery(),
                    mien -> mien.roster().archive(person.name()),
                    _ -> context.notifications().showSuccess("Archived " + name + ".")));
  }
}
