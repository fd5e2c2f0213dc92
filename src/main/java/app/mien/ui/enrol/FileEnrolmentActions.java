package app.mien.ui.enrol;

import app.mien.Mien;
import app.mien.gallery.PersonNameValidator;
import app.mien.recognition.Enrolment;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.ModalDialog;
import app.mien.ui.controls.NameField;
import app.mien.ui.controls.UiContext;
import app.mien.ui.model.CancellableTask;
import app.mien.ui.model.TextFormats;
import app.mien.vision.FaceDetectionPipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.scene.layout.VBox;

/** Enrols the files and directories that the user picks or drops, asking only what is unclear. */
public record FileEnrolmentActions(UiContext context) {
  private static final int MAX_LISTED_NAMES = 8;

  /** {@code name} is empty if it is not known yet. */
  public void pickPhotos(String name) {
    add(context.files().chooseFiles("Choose photos of one person, or a group photo"), name);
  }

  public void pickDirectory() {
    context
        .files()
        .chooseDirectory("Choose one person's folder, or a folder with a subfolder for each person")
        .ifPresent(directory -> add(List.of(directory), ""));
  }

  /** {@code name} is empty if it is not known yet. */
  public void add(List<Path> paths, String name) {
    if (!paths.isEmpty()) {
      context.tasks().run(() -> FileSelection.scan(paths), selection -> add(selection, name));
    }
  }

  private void add(FileSelection selection, String name) {
    if (name.isEmpty() && !selection.people().isEmpty()) {
      ModalDialog dialog =
          createPeopleDialog(selection.people(), selection.files().size(), "folder");
      dialog.addSecondaryButton(
          Controls.createButton(
              "It is all one person", dialog.closeAndRun(() -> askName(selection))));
      context.dialogs().show(dialog);
    } else if (selection.isOnePhoto()) {
      FaceSelectionDialog.show(
          context,
          selection.files().getFirst(),
          name.isEmpty() ? selection.directoryName() : name,
          () -> {});
    } else if (name.isEmpty()) {
      askName(selection);
    } else {
      enrol(new LinkedHashMap<>(Map.of(name, selection.files())), false);
    }
  }

  /** Offers to enrol each of {@code files} as a person who is named after the file. */
  void confirmFileNames(List<Path> files) {
    context
        .dialogs()
        .show(createPeopleDialog(FileSelection.groupByFileName(files), files.size(), "file"));
  }

  private ModalDialog createPeopleDialog(
      SequencedMap<String, List<Path>> people, int fileCount, String nameSource) {
    int usedCount = people.values().stream().mapToInt(List::size).sum();
    String names =
        people.keySet().stream()
            .limit(MAX_LISTED_NAMES)
            .map(TextFormats::formatName)
            .collect(
                Collectors.joining(
                    ", ", "", people.size() > MAX_LISTED_NAMES ? " and more." : "."));
    var body =
        new VBox(
            12,
            Controls.createParagraph(
                "Each " + nameSource + "'s name becomes a person's name: " + names));
    if (usedCount < fileCount) {
      body.getChildren()
          .add(
              Controls.createHint(
                  "Left out: "
                      + TextFormats.formatCount(fileCount - usedCount, "photo")
                      + " with no usable "
                      + nameSource
                      + " name."));
    }
    var dialog =
        new ModalDialog(
            "Add %s from %s?"
                .formatted(
                    TextFormats.formatCount(people.size(), "person"),
                    TextFormats.formatCount(usedCount, "photo")),
            500,
            body);
    dialog.addDefaultButton("Add", dialog.closeAndRun(() -> enrol(people, false)));
    return dialog;
  }

  private void askName(FileSelection selection) {
    List<Path> files = selection.files();
    var field = new NameField("Name", selection.directoryName(), context.gallery());
    var dialog =
        new ModalDialog(
            files.size() == 1
                ? "Who is in this file?"
                : "Who is in these " + TextFormats.formatCount(files.size(), "file") + "?",
            500,
            field,
            Controls.createHint("A name that is enrolled already gets these photos too."));
    Runnable add =
        () -> {
          String input = field.getText().get();
          dialog.submit(
              context.gallery(),
              _ -> PersonNameValidator.normalise(input),
              name -> enrol(new LinkedHashMap<>(Map.of(name, files)), false));
        };
    dialog.addDefaultButton("Add", add).disableProperty().bind(field.blank());
    if (files.size() > 1) {
      dialog.addSecondaryButton(
          Controls.createButton(
              "One person for each file…", dialog.closeAndRun(() -> confirmFileNames(files))));
    }
    context.dialogs().show(dialog);
  }

  /** With {@code force}, faces that are too poor or seem to be someone else's are added too. */
  void enrol(SequencedMap<String, List<Path>> people, boolean force) {
    var task = new CancellableTask("Adding photos");
    Function<Mien, EnrolmentSummary> change =
        mien -> {
          var results = new ArrayList<Enrolment>();
          mien.enrolment().enrol(people, FaceDetectionPipeline.STANDARD, force, results::add, task);
          return EnrolmentSummary.of(results);
        };
    context
        .gallery()
        .change(
            task,
            context
                .undo()
                .record(change, summary -> summary.isAllSkipped() ? "" : summary.message()),
            summary -> {
              if (!summary.skips().isEmpty()) {
                new EnrolmentResultDialog(context, summary).show();
              }
            },
            context.notifications()::showError,
            () -> context.notifications().showSuccess("Adding photos was stopped."));
  }
}
