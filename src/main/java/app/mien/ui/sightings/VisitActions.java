package app.mien.ui.sightings;

import app.mien.Mien;
import app.mien.attendance.AttendanceRow;
import app.mien.attendance.AttendanceService;
import app.mien.attendance.DateTimeParser;
import app.mien.gallery.DateRange;
import app.mien.gallery.Person;
import app.mien.gallery.Sighting;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.FaceThumbnail;
import app.mien.ui.controls.ModalDialog;
import app.mien.ui.controls.NameField;
import app.mien.ui.controls.UiContext;
import app.mien.ui.model.TextFormats;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The dialogs that add, correct, confirm and delete visits, and excuse absences. */
public record VisitActions(UiContext context) {
  /** A visit is written within seconds of its frames, and spans short gaps. */
  private static final Duration TIME_TOLERANCE = Duration.ofSeconds(10);

  /**
   * After "Not this person": offers to remove or reassign what was logged under {@code name} while
   * the face was seen. It shows nothing if no camera logged such a visit.
   */
  public void offerCorrection(String name, Instant firstSeen, Instant lastSeen) {
    context
        .gallery()
        .read(
            mien ->
                mien
                    .attendance()
                    .findVisits(
                        firstSeen.minus(TIME_TOLERANCE), lastSeen.plus(TIME_TOLERANCE), name)
                    .stream()
                    .filter(visit -> !visit.edited())
                    .toList(),
            visits -> {
              if (!visits.isEmpty()) {
                context.dialogs().show(createCorrectionOffer(name, visits));
              }
            });
  }

  private ModalDialog createCorrectionOffer(String name, List<Sighting> visits) {
    var choices = new LinkedHashMap<Sighting, CheckBox>();
    for (Sighting visit : visits) {
      var box = new CheckBox(TextFormats.formatDateTime(visit.arrived()) + ", " + visit.source());
      box.setMnemonicParsing(false);
      // Of several visits, only the user knows which were this face.
      box.setSelected(visit.equals(visits.getLast()));
      choices.put(visit, box);
    }
    var member =
        new NameField(
            "It was really", "", context.gallery(), person -> !person.name().equals(name));
    var dialog =
        new ModalDialog(
            "Correct the attendance of " + TextFormats.formatName(name) + "?",
            540,
            Controls.createParagraph(
                "This was logged under their name while that face was in view:"),
            new VBox(8, choices.values().toArray(Node[]::new)),
            member);
    BiConsumer<BiFunction<AttendanceService, Long, Sighting>, String> submit =
        (edit, verb) -> {
          List<Long> ids =
              visits.stream()
                  .filter(visit -> Objects.requireNonNull(choices.get(visit)).isSelected())
                  .map(Sighting::id)
                  .toList();
          submitUndoable(
              dialog,
              mien ->
                  mien.write(
                      () -> ids.stream().map(id -> edit.apply(mien.attendance(), id)).toList()),
              edited -> verb + " " + TextFormats.formatCount(edited.size(), "visit") + ".");
        };
    dialog.addDestructiveButton(
        "Remove", () -> submit.accept(AttendanceService::removeVisit, "Removed"));
    dialog
        .addDefaultButton(
            "Reassign",
            () -> {
              String target = member.getText().get();
              submit.accept((attendance, id) -> attendance.reassignVisit(id, target), "Reassigned");
            })
        .disableProperty()
        .bind(member.blank());
    return dialog.setDismissText("Keep");
  }

  void addVisit(LocalDate day, @Nullable Person person) {
    var form = new VisitForm(day, ZoneId.systemDefault(), null);
    form.member.set(person == null ? "" : person.name());
    showVisitForm("Add a visit on " + TextFormats.formatDay(day), form);
  }

  void correctVisit(Sighting visit, LocalDate day) {
    showVisitForm("Correct this visit", new VisitForm(day, ZoneId.systemDefault(), visit));
  }

  private void showVisitForm(String title, VisitForm form) {
    var member = new NameField("Name or member id", "", context.gallery());
    member.getText().bindBidirectional(form.member);
    var dialog =
        new ModalDialog(
            title,
            480,
            member,
            FormFields.createFieldRow(
                FormFields.createTextField("Arrived", "9:05", form.arrived),
                FormFields.createTextField("Left", "17:30", form.departed)));
    dialog.addDefaultButton(
        "Save",
        () ->
            submitUndoable(dialog, form.createChange(), visit -> "Saved " + describe(visit) + "."));
    context.dialogs().show(dialog);
  }

  void confirmVisit(Sighting visit) {
    changeUndoably(
        mien -> mien.attendance().confirmVisit(visit.id()), "Confirmed " + describe(visit) + ".");
  }

  void deleteVisit(Sighting visit) {
    changeUndoably(
        mien -> mien.attendance().removeVisit(visit.id()), "Deleted " + describe(visit) + ".");
  }

  /** Shows a visit's snapshot beside the member's enrolled photo. */
  void showSnapshot(Sighting visit, Image snapshot) {
    var view = new ImageView(snapshot);
    view.setPreserveRatio(true);
    view.setFitWidth(320);
    view.setFitHeight(320);
    var reference = new FaceThumbnail(160);
    context
        .getSnapshot()
        .find(visit.name())
        .ifPresent(person -> context.thumbnails().show(person, reference.image()));
    var dialog =
        new ModalDialog(
            TextFormats.formatName(visit.name())
                + ", "
                + TextFormats.formatDateTime(visit.arrived()),
            560,
            new HBox(
                16,
                new VBox(4, Controls.createLabel("At " + visit.source(), "caption"), view),
                new VBox(4, Controls.createLabel("Enrolled photo", "caption"), reference)));
    dialog.addDestructiveButton(
        "Delete visit",
        () -> {
          dialog.close();
          deleteVisit(visit);
        });
    if (!visit.verified()) {
      dialog.addDefaultButton(
          "Confirm",
          () -> {
            dialog.close();
            confirmVisit(visit);
          });
    }
    context.dialogs().show(dialog.setDismissText("Close"));
  }

  void excuse(AttendanceRow row) {
    var first = new SimpleStringProperty(row.date().toString());
    var last = new SimpleStringProperty(row.date().toString());
    var reason = new SimpleStringProperty("");
    String name = row.person().name();
    var dialog =
        new ModalDialog(
            "Excuse " + TextFormats.formatName(name),
            480,
            FormFields.createTextField("Reason", "Optional", reason),
            FormFields.createFieldRow(
                FormFields.createTextField("First day", "", first),
                FormFields.createTextField("Last day", "", last)));
    dialog.addDefaultButton(
        "Excuse",
        () -> {
          String firstText = first.get();
          String lastText = last.get();
          String reasonText = reason.get();
          submitUndoable(
              dialog,
              mien ->
                  mien.attendance()
                      .schedules()
                      .excuse(
                          name,
                          DateTimeParser.parseDateRange(
                              firstText, lastText, LocalDate.now(ZoneId.systemDefault())),
                          reasonText),
              excuse -> "Excused " + TextFormats.formatName(name) + " for " + excuse.dates() + ".");
        });
    context.dialogs().show(dialog);
  }

  void withdrawExcuse(AttendanceRow row) {
    changeUndoably(
        mien ->
            mien.attendance()
                .schedules()
                .removeExcuses(row.person().name(), DateRange.ofDay(row.date())),
        TextFormats.formatName(row.person().name())
            + " is no longer excused on "
            + row.date()
            + ".");
  }

  <T> void changeUndoably(Function<Mien, T> change, String message) {
    context.gallery().change(context.undo().record(change, _ -> message), _ -> {});
  }

  private <T> void submitUndoable(
      ModalDialog dialog, Function<Mien, T> change, Function<T, String> message) {
    dialog.submit(context.gallery(), context.undo().record(change, message), _ -> {});
  }

  private static String describe(Sighting visit) {
    return "the visit of "
        + TextFormats.formatName(visit.name())
        + " at "
        + TextFormats.formatDateTime(visit.arrived());
  }
}
