package app.mien.ui.sightings;

import app.mien.attendance.AttendanceRow;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.RepeatingTimer;
import app.mien.ui.controls.UiContext;
import app.mien.ui.controls.View;
import app.mien.ui.model.ScreenId;
import app.mien.ui.model.TextFormats;
import atlantafx.base.controls.ToggleSwitch;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Objects;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.DatePicker;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import javafx.util.converter.LocalDateStringConverter;
import org.kordamp.ikonli.feather.Feather;

/** One day's attendance: each member's status, beside the visits that it follows from. */
public final class SightingsView implements View {
  private static final double TICK_SECONDS = 15;

  private final UiContext context;
  private final Clock clock = Clock.system(ZoneId.systemDefault());
  private final GalleryAccess gallery;
  private final DayViewModel model;
  private final RepeatingTimer timer;
  private final VBox page;
  private Subscription subscription = Subscription.EMPTY;

  public SightingsView(UiContext context) {
    this.context = context;
    gallery = GalleryAccess.of(context.gallery(), context.notifications());
    model = new DayViewModel(gallery, clock);
    timer = new RepeatingTimer(TICK_SECONDS, model::tick);
    var logging = new ToggleSwitch("Log arrivals");
    logging.setMinWidth(Region.USE_PREF_SIZE);
    logging.selectedProperty().bindBidirectional(model.logging);
    var content =
        new HBox(
            12,
            Controls.setGrowing(new MemberTable(context, model).getNode()),
            new VisitPanel(context, model).getNode());
    var log = new LogActions(context);
    var roster = new RosterActions(context);
    page =
        Controls.createPage(
            ScreenId.SIGHTINGS.title(),
            model.date.map(TextFormats::formatDay),
            new VBox(
                10,
                createDayBar(),
                createFilterBar(),
                Controls.createWarning(model.warning()),
                Controls.setGrowing(content)),
            logging,
            Controls.createButton(
                "Export…",
                Feather.DOWNLOAD,
                () ->
                    log.export(
                        new ExportForm(model.date.get(), model.getGroupFilter(), clock),
                        model.group.get())),
            Controls.createMenu(
                "Set up",
                Feather.SETTINGS,
                Controls.createMenuItem("Import a roster…", Feather.UPLOAD, roster::importRoster),
                Controls.createMenuItem("Add a member…", Feather.USER_PLUS, roster::addMember),
                Controls.createMenuItem(
                    "Schedules and holidays…", Feather.CALENDAR, this::editCalendar),
                Controls.createMenuItem(
                    "Retention and snapshots…", Feather.CAMERA, log::editSettings)));
    page.getStylesheets()
        .add(
            Objects.requireNonNull(SightingsView.class.getResource("attendance.css"))
                .toExternalForm());
  }

  private Node createDayBar() {
    var picker = new DatePicker();
    picker.setEditable(false);
    picker.setPrefWidth(150);
    picker.setMinWidth(Region.USE_PREF_SIZE);
    picker.setAccessibleText("Day");
    picker.setConverter(
        new LocalDateStringConverter(
            DateTimeFormatter.ISO_LOCAL_DATE, DateTimeFormatter.ISO_LOCAL_DATE));
    picker.valueProperty().bindBidirectional(model.date);
    Label headcount = Controls.createParagraph("", "heading", "headcount");
    headcount.textProperty().bind(model.headcount());
    return Controls.createRow(
        6,
        Controls.createIconButton("The day before", Feather.CHEVRON_LEFT, () -> model.moveDate(-1)),
        picker,
        Controls.createIconButton("The day after", Feather.CHEVRON_RIGHT, () -> model.moveDate(1)),
        Controls.createButton("Today", model::showToday),
        headcount);
  }

  private Node createFilterBar() {
    var search = new TextField();
    search.setPromptText("Search by name or id");
    search.setAccessibleText("Search members");
    search.textProperty().bindBidirectional(model.search);
    var status =
        new ComboBox<>(FXCollections.observableArrayList(DayViewModel.StatusFilter.values()));
    status.setAccessibleText("Status");
    status.valueProperty().bindBidirectional(model.statusFilter);
    return Controls.createRow(
        6,
        Controls.setGrowing(search),
        Controls.bindVisibility(
            model.groups().map(groups -> groups.size() > 1),
            FormFields.createChoice("Group", model.groups(), model.group)),
        status,
        Controls.createButton("Add a visit", Feather.PLUS, this::addVisit));
  }

  private void addVisit() {
    AttendanceRow row = model.selectedRow().get();
    new VisitActions(context).addVisit(model.date.get(), row == null ? null : row.person());
  }

  private void editCalendar() {
    context
        .dialogs()
        .show(CalendarDialog.create(new CalendarViewModel(gallery, LocalDate.now(clock))));
  }

  @Override
  public Node getNode() {
    return page;
  }

  @Override
  public void setShowing(boolean showing) {
    subscription.unsubscribe();
    timer.setRunning(showing);
    if (showing) {
      subscription = context.gallery().changeCounter().subscribe(_ -> model.reload());
    }
  }
}
