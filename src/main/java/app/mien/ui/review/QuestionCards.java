package app.mien.ui.review;

import app.mien.gallery.Person;
import app.mien.identity.Identity;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.FaceThumbnail;
import app.mien.ui.controls.UiContext;
import app.mien.ui.enrol.FaceLabellingActions;
import app.mien.ui.model.FxImages;
import app.mien.ui.model.TextFormats;
import app.mien.vision.FaceCrop;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Creates the card of each question: its faces beside the reference photo, and its answers. */
record QuestionCards(UiContext context, ReviewModel model) {
  private static final double FACE_SIZE = 84;

  Region createCard(Question question) {
    return switch (question) {
      case Question.RecentFaces recent -> createRecentFacesCard(recent);
      case Question.SuspectPhoto suspect -> createSuspectPhotoCard(suspect);
      case Question.LookAlikes pair -> createLookAlikesCard(pair);
    };
  }

  private Region createRecentFacesCard(Question.RecentFaces question) {
    List<FaceCrop> faces = question.cluster().faces();
    ObservableList<FaceCrop> selected = FXCollections.observableArrayList(faces);
    var toggles = new FlowPane(2, 2);
    toggles.setPrefWrapLength(0);
    faces.forEach(face ->
        toggles
            .getChildren()
            .add(
                createToggle(
                    face,
                    faces.size() > (question.suggestion().isPresent() ? 2 : 1) ? 52 : FACE_SIZE,
                    selected)));
    var actions = new FaceLabellingActions(context);
    Runnable askName =
        () ->
            actions.askName(
                List.copyOf(selected),
                () -> model.dismiss(question),
                () -> model.restore(question));
    String seen = TextFormats.formatDateTime(question.cluster().lastSeen());
    Person person = question.suggestion().orElse(null);
    HBox buttons =
        person == null
            ? Controls.createRow(6, Controls.createButton("Name…", Feather.USER_PLUS, askName))
            : Controls.createRow(
                6,
                Controls.createButton(
                    "Yes", Feather.CHECK, () -> model.confirm(question, List.copyOf(selected))),
                Controls.createButton(
                    "Not this person",
                    () ->
                        actions.reject(
                            person.name(),
                            List.copyOf(selected),
                            Optional.of(question.cluster().lastSeen()))),
                Controls.createButton("Name…", askName));
    buttons.disableProperty().bind(Bindings.isEmpty(selected));
    Node seenFaces =
        Controls.setGrowing(person == null ? toggles : Controls.createField("Seen", toggles));
    if (person == null) {
      return createCard(question, "Unknown", seen, buttons, seenFaces);
    }
    Identity identity = question.cluster().identity();
    String verdict =
        identity.knownName().isPresent() ? "named at " + identity.percent() + "%" : "nearly named";
    return createCard(
        question,
        formatTitle(person),
        seen + " · " + verdict,
        buttons,
        createReference("Enrolled", person),
        seenFaces);
  }

  private Region createSuspectPhotoCard(Question.SuspectPhoto question) {
    Person person = question.outlier().person();
    String photoId = question.outlier().photoId();
    var photo = new FaceThumbnail(FACE_SIZE);
    context.thumbnails().show(photoId, photo.image());
    return createCard(
        question,
        formatTitle(person),
        "It is unlike their other photos"
            + (question.outlier().leftOut() ? ", so training leaves it out" : ""),
        Controls.createRow(
            6,
            Controls.createButton(
                "Yes",
                Feather.CHECK,
                () -> model.answer(question, context.edits().confirmPhoto(person, photoId))),
            Controls.createButton(
                "Remove the photo",
                () -> model.answer(question, context.edits().removePhoto(person, photoId)))),
        createReference("Enrolled", person),
        Controls.createField("This photo", photo));
  }

  private Region createLookAlikesCard(Question.LookAlikes pair) {
    String first = TextFormats.formatName(pair.first().name());
    String second = TextFormats.formatName(pair.second().name());
    return createCard(
        pair,
        first + " and " + second + " look like one person",
        "Merging keeps the name " + first,
        Controls.createRow(
            6,
            Controls.createButton(
                "Merge",
                Feather.GIT_MERGE,
                () ->
                    model.answer(pair, context.edits().merge(pair.second(), pair.first().name()))),
            Controls.createButton("They are two people", () -> model.dismiss(pair))),
        createReference(first, pair.first()),
        createReference(second, pair.second()));
  }

  private static String formatTitle(Person person) {
    return "Is this " + TextFormats.formatName(person.name()) + "?";
  }

  private Node createReference(String caption, Person person) {
    var thumbnail = new FaceThumbnail(FACE_SIZE);
    context.thumbnails().show(person, thumbnail.image());
    return Controls.createField(caption, thumbnail);
  }

  private static Node createToggle(FaceCrop face, double size, List<FaceCrop> selected) {
    var toggle = new ToggleButton("", new FaceThumbnail(size, FxImages.of(face)));
    toggle.getStyleClass().setAll("tick");
    toggle.setSelected(true);
    toggle.setOnAction(_ -> {
      boolean _ = toggle.isSelected() ? selected.add(face) : selected.remove(face);
    });
    return Controls.addTooltip(toggle, "Click to leave this face out, or put it back");
  }

  private Region createCard(
      Question question, String title, String subtitle, Node buttons, Node... faces) {
    var titles =
        new VBox(
            Controls.createParagraph(title, "heading"),
            Controls.createParagraph(subtitle, "caption"));
    HBox.setHgrow(titles, Priority.ALWAYS);
    var header =
        new HBox(
            titles,
            Controls.createIconButton(
                "Dismiss", Feather.X, () -> model.dismiss(question), Styles.FLAT));
    return Controls.addStyles(
        new VBox(10, header, Controls.setGrowing(new HBox(16, faces)), buttons),
        "panel",
        "question");
  }
}
