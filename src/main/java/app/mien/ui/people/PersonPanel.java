package app.mien.ui.people;

import app.mien.enrolment.PersonDetails;
import app.mien.gallery.Person;
import app.mien.identity.IdentityCode;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.FaceThumbnail;
import app.mien.ui.controls.UiContext;
import app.mien.ui.enrol.FileEnrolmentActions;
import app.mien.ui.enrol.GuidedEnrolmentDialog;
import app.mien.ui.model.InspectedFace;
import app.mien.ui.model.TextFormats;
import app.mien.ui.sightings.RosterActions;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The selected person's details, photos and negative samples, with their actions. */
final class PersonPanel {
  private static final int PAGE_SIZE = 30;

  private final UiContext context;
  private final PeopleModel model;
  private final PersonDialogs dialogs;
  private final VBox header = new VBox(10);
  private final VBox body = Controls.addStyles(new VBox(10), "scrolled");
  private final VBox panel =
      Controls.addStyles(
          new VBox(10, header, Controls.setGrowing(Controls.createScrollPane(body))),
          "panel",
          "person");

  PersonPanel(UiContext context, PeopleModel model) {
    this.context = context;
    this.model = model;
    dialogs = new PersonDialogs(context, model);
    Controls.bindVisibility(model.selection.isNotNull(), panel);
    Controls.acceptDrops(
        panel,
        paths ->
            Optional.ofNullable(model.selection.get())
                .ifPresent(selection ->
                    new FileEnrolmentActions(context).add(paths, selection.person().name())));
    model.selection.subscribe(selection -> {
      header.getChildren().clear();
      body.getChildren().clear();
      if (selection != null) {
        fillHeader(selection.person());
        fillBody(selection);
      }
    });
  }

  Node getNode() {
    return panel;
  }

  private void fillHeader(Person person) {
    Label name = Controls.createParagraph(person.name(), "heading");
    name.setMaxWidth(Double.MAX_VALUE);
    MenuButton addMenu =
        Controls.createMenu(
            "Add photos",
            Feather.PLUS,
            Controls.createMenuItem(
                "With the camera…",
                Feather.CAMERA,
                () -> GuidedEnrolmentDialog.show(context, person.name())),
            Controls.createMenuItem(
                "From files…",
                Feather.IMAGE,
                () -> new FileEnrolmentActions(context).pickPhotos(person.name())));
    var roster = new RosterActions(context);
    MenuButton editMenu =
        Controls.createMenu(
            "Edit",
            Feather.EDIT_2,
            Controls.createMenuItem("Rename…", Feather.TYPE, () -> dialogs.showRename(person)),
            Controls.createMenuItem("Merge…", Feather.GIT_MERGE, () -> dialogs.showMerge(person)),
            Controls.createMenuItem(
                "Member id and group…", Feather.TAG, () -> roster.editMember(person)),
            new SeparatorMenuItem(),
            Controls.createMenuItem(
                person.archived() ? "Restore" : "Archive…",
                Feather.ARCHIVE,
                () -> roster.toggleArchived(person)),
            Controls.createMenuItem("Forget…", Feather.TRASH_2, () -> dialogs.showForget(person)));
    Button close =
        Controls.createIconButton("Close", Feather.X, () -> model.selectedId.set(0), Styles.FLAT);
    header
        .getChildren()
        .addAll(
            Controls.createRow(4, Controls.setGrowing(name), close),
            Controls.createRow(8, addMenu, editMenu));
  }

  private void fillBody(PeopleModel.Selection selection) {
    Person person = selection.person();
    PhotoAdvice advice = selection.advice();
    IdentityCode code = selection.code();
    List<PersonDetails.Item> photos = selection.details().photos();
    List<Node> rows = body.getChildren();
    if (advice != PhotoAdvice.NONE) {
      rows.add(
          advice.isWarning()
              ? Controls.createWarning(new SimpleStringProperty(advice.getText()))
              : Controls.createHint(advice.getText()));
    }
    if (!photos.isEmpty()) {
      var pane = new FlowPane(4, 4);
      pane.setRowValignment(VPos.TOP);
      addPhotoPage(pane, person, photos, 0);
      rows.add(Controls.createField(TextFormats.formatCount(photos.size(), "photo"), pane));
    }
    if (person.memberId() != null) {
      rows.add(Controls.createField("Member id", Controls.createParagraph(person.memberId())));
    }
    if (person.group() != null) {
      rows.add(Controls.createField("Group", Controls.createParagraph(person.group())));
    }
    rows.add(
        Controls.createField(
            "Code",
            Controls.createParagraph(
                code.isShort() ? code.toString() : code.brief() + " of " + code.length(), "code")));
    if (!selection.details().negativeSamples().isEmpty()) {
      var negatives =
          new VBox(
              selection.details().negativeSamples().stream()
                  .map(this::createNegativeSampleRow)
                  .toArray(Node[]::new));
      rows.add(Controls.createField("Faces marked as not this person", negatives));
    }
  }

  private void addPhotoPage(
      FlowPane pane, Person person, List<PersonDetails.Item> photos, int start) {
    int end = Math.min(photos.size(), start + PAGE_SIZE);
    for (int index = start; index < end; index++) {
      pane.getChildren().add(createPhotoMenu(person, photos.get(index), index + 1));
    }
    if (end < photos.size()) {
      Runnable showMore =
          () -> {
            pane.getChildren().removeLast();
            addPhotoPage(pane, person, photos, end);
          };
      pane.getChildren().add(Controls.createButton("Show more", showMore, Styles.FLAT));
    }
  }

  private Node createPhotoMenu(Person person, PersonDetails.Item photo, int number) {
    var thumbnail = new FaceThumbnail(76);
    context.thumbnails().show(photo.id(), thumbnail.image());
    MenuButton menu =
        Controls.createOverflowMenu(
            "Photo " + number,
            Controls.createMenuItem("Look inside", Feather.LAYERS, () -> inspect(photo)),
            Controls.createMenuItem(
                "Give it to someone else…",
                Feather.USER,
                () -> dialogs.showMovePhoto(person, photo.id())),
            Controls.createMenuItem(
                "Remove this photo",
                Feather.TRASH_2,
                () -> context.gallery().change(context.edits().removePhoto(person, photo.id()))));
    menu.setGraphic(thumbnail);
    Controls.addStyles(menu, "photo");
    if (!photo.outlier()) {
      return menu;
    }
    menu.getItems()
        .addFirst(
            Controls.createMenuItem(
                "It is this person",
                Feather.CHECK,
                () -> context.gallery().change(context.edits().confirmPhoto(person, photo.id()))));
    Label mark =
        Controls.createLabel(
            photo.active() ? "Doubtful" : "Left out", Styles.TEXT_SMALL, Styles.WARNING);
    String reason =
        "It seems to show someone else" + (photo.active() ? "." : ", so training does not use it.");
    return Controls.addStyles(new VBox(menu, Controls.addTooltip(mark, reason)), "pose");
  }

  private void inspect(PersonDetails.Item photo) {
    context
        .gallery()
        .read(
            mien -> mien.faces().loadCrop(photo.id()),
            crop -> crop.map(InspectedFace::new).ifPresent(context.navigation()::inspect));
  }

  private Node createNegativeSampleRow(PersonDetails.Item sample) {
    return Controls.createRow(
        4,
        Controls.createLabel(TextFormats.formatDateTime(sample.added())),
        Controls.addTooltip(
            Controls.createLabel(sample.active() ? "" : "inactive", Styles.WARNING),
            "It was made with other features than those in use."),
        Controls.createSpacer(),
        Controls.createIconButton(
            "Take this back",
            Feather.X,
            () -> context.gallery().change(context.edits().removeNegativeSample(sample.id())),
            Styles.FLAT));
  }
}
