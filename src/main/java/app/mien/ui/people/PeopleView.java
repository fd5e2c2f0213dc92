package app.mien.ui.people;

import app.mien.ui.controls.Controls;
import app.mien.ui.controls.UiContext;
import app.mien.ui.controls.View;
import app.mien.ui.enrol.FileEnrolmentActions;
import app.mien.ui.enrol.GuidedEnrolmentDialog;
import app.mien.ui.enrol.SamplePeopleAction;
import app.mien.ui.model.GallerySnapshot;
import app.mien.ui.model.VideoSourceModel;
import app.mien.ui.sightings.RosterActions;
import atlantafx.base.controls.CustomTextField;
import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Everyone enrolled as cards, beside the selected person's photos. */
public final class PeopleView implements View {
  private final UiContext context;
  private final PeopleModel model;
  private final FileEnrolmentActions files;
  private final RosterActions roster;
  private final CustomTextField search = new CustomTextField();
  private final Node page;

  public PeopleView(UiContext context) {
    this.context = context;
    model = new PeopleModel(context.gallery());
    files = new FileEnrolmentActions(context);
    roster = new RosterActions(context);
    var grid = new PersonGrid(context.thumbnails(), model);
    search.setLeft(Controls.createIcon(Feather.SEARCH));
    search.setPromptText("Name, id or group");
    search.setAccessibleText("Search people");
    search.setPrefWidth(200);
    search.setOnAction(_ -> grid.selectFirst());
    model.searchText.bind(search.textProperty());
    ObservableValue<Boolean> hasPeople =
        model.snapshot().map(snapshot -> !snapshot.people().isEmpty());
    var list = new VBox(10, createFilterBar(), Controls.setGrowing(grid.getNode()));
    page =
        Controls.createPage(
            "People",
            model.snapshot().map(PeopleModel::formatSummary),
            new StackPane(
                Controls.bindVisibility(
                    model.snapshot().map(GallerySnapshot::isEmpty), createEmptyState()),
                Controls.bindVisibility(
                    hasPeople,
                    new HBox(
                        8, Controls.setGrowing(list), new PersonPanel(context, model).getNode()))),
            Controls.bindVisibility(hasPeople, search),
            createAddMenu(),
            createArchiveMenu());
    Controls.acceptDrops(page, this::addFiles);
    context
        .navigation()
        .person()
        .subscribe(name -> {
          context.getSnapshot().find(name).ifPresent(model::select);
          context.navigation().person().set("");
        });
  }

  private void addFiles(List<Path> paths) {
    if (paths.size() == 1
        && paths.getFirst().toString().toLowerCase(Locale.ROOT).endsWith(".csv")) {
      roster.importRoster(paths.getFirst());
    } else {
      files.add(paths, "");
    }
  }

  @Override
  public Node getNode() {
    return page;
  }

  public void focusSearch() {
    search.requestFocus();
  }

  private Node createFilterBar() {
    var order = new ComboBox<>(FXCollections.observableArrayList(PeopleModel.SortOrder.values()));
    order.setAccessibleText("Sort order");
    order.valueProperty().bindBidirectional(model.sortOrder);
    var warnings = new CheckBox();
    warnings.selectedProperty().bindBidirectional(model.warningsOnly);
    warnings
        .textProperty()
        .bind(model.warningCount.asString(Locale.ROOT, "Only those who need photos (%,d)"));
    var bar =
        new FlowPane(
            14, 8, order, Controls.bindVisibility(model.warningCount.greaterThan(0), warnings));
    bar.setPrefWrapLength(0);
    return bar;
  }

  private Node createEmptyState() {
    ObservableValue<Boolean> hasCamera =
        context
            .videoSource()
            .status()
            .map(status ->
                status.state() != VideoSourceModel.State.WAITING
                    && status.state() != VideoSourceModel.State.FAILED);
    return Controls.createEmptyState(
        Feather.USERS,
        "Nobody is enrolled yet",
        "Drop someone's photos here. A folder with a subfolder for each person adds them all.",
        Controls.bindVisibility(
            hasCamera,
            Controls.createButton(
                "Use the camera", Feather.CAMERA, this::showCameraDialog, Styles.ACCENT)),
        Controls.createButton("Choose photos", Feather.IMAGE, () -> files.pickPhotos("")),
        Controls.createButton("Choose a folder", Feather.FOLDER, files::pickDirectory),
        new SamplePeopleAction(context).createButton());
  }

  private Node createAddMenu() {
    return Controls.addStyles(
        Controls.createMenu(
            "Add person",
            Feather.USER_PLUS,
            Controls.createMenuItem("With the camera…", Feather.CAMERA, this::showCameraDialog),
            Controls.createMenuItem(
                "From photos or a group photo…", Feather.IMAGE, () -> files.pickPhotos("")),
            Controls.createMenuItem("From a folder…", Feather.FOLDER, files::pickDirectory),
            new SeparatorMenuItem(),
            Controls.createMenuItem("From a roster (CSV)…", Feather.LIST, roster::importRoster),
            Controls.createMenuItem("A member without a photo…", Feather.USER, roster::addMember)),
        Styles.ACCENT);
  }

  private Node createArchiveMenu() {
    var archives = new ImportExportActions(context);
    return Controls.createOverflowMenu(
        "Export or import",
        Controls.createMenuItem("Export the gallery…", Feather.UPLOAD, archives::exportArchive),
        Controls.createMenuItem("Import a gallery…", Feather.DOWNLOAD, archives::importArchive));
  }

  private void showCameraDialog() {
    GuidedEnrolmentDialog.show(context, "");
  }
}
