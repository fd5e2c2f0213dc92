package app.mien.ui.photos;

import static java.util.Objects.requireNonNull;

import app.mien.ui.controls.Controls;
import app.mien.ui.controls.UiContext;
import app.mien.ui.controls.View;
import atlantafx.base.theme.Styles;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** The photo library: groups to name, near misses to confirm, and a search by person. */
public final class PhotosView implements View {
  private final UiContext context;
  private final PhotosViewModel model;
  private final PhotoDialogs dialogs;
  private final TabPane tabs = Controls.addStyles(new TabPane(), "library-tabs");
  private final Map<Tab, View> panes = new HashMap<>();
  private final Parent page;
  private boolean showing;

  public PhotosView(UiContext context) {
    this.context = context;
    dialogs = new PhotoDialogs(context);
    model = new PhotosViewModel(new WindowLibraryExecutor(context), dialogs::showReport);
    addTabs(new TileGrids(new TileImageLoader(context.gallery()), dialogs));
    ObservableValue<Boolean> hasDirectories =
        model.snapshotProperty().map(snapshot -> !snapshot.directories().isEmpty());
    var actions =
        Controls.createRow(
            8,
            Controls.createButton("Rescan", Feather.REFRESH_CW, model::rescan),
            Controls.createButton("Add folder", Feather.FOLDER_PLUS, this::chooseDirectoryToScan),
            Controls.createOverflowMenu(
                "More",
                Controls.createMenuItem(
                    "Write names to sidecars…",
                    Feather.TAG,
                    () -> dialogs.confirmWritingTags(model)),
                Controls.createMenuItem(
                    "Enrol from face tags…", Feather.USER_PLUS, this::chooseTaggedDirectory),
                Controls.createMenuItem(
                    "Folders…", Feather.FOLDER, () -> dialogs.showDirectories(model))));
    actions.disableProperty().bind(model.busyProperty());
    var isEmpty = Bindings.createBooleanBinding(() -> !hasDirectories.getValue(), hasDirectories);
    var isUnread = model.snapshotProperty().isEqualTo(LibrarySnapshot.UNREAD);
    page =
        Controls.createPage(
            "Photos",
            model.snapshotProperty().map(LibrarySnapshot::formatSummary),
            new StackPane(
                Controls.bindVisibility(isUnread, Controls.createHint("Loading the library…")),
                Controls.bindVisibility(
                    isEmpty.and(isUnread.or(model.busyProperty()).not()), createEmptyState()),
                Controls.bindVisibility(
                    isEmpty.and(model.busyProperty()),
                    Controls.createEmptyState(
                        Feather.IMAGE,
                        "Reading your photos",
                        "You can stop at any time, and go on later where you stopped.")),
                Controls.bindVisibility(hasDirectories, tabs)),
            Controls.bindVisibility(hasDirectories, actions));
    page.getStylesheets().add(String.valueOf(PhotosView.class.getResource("photos.css")));
    Controls.acceptDrops(
        page,
        paths -> {
          if (!model.busyProperty().get()) {
            model.scan(paths);
          }
        });
    // After the tabs' listeners, so that the name field is visible by then.
    model.addLoadListener(_ -> {
      if (showing && !tabs.isFocusWithin() && !context.dialogs().isOpen()) {
        getCurrentPane().setShowing(true);
      }
    });
    // A hidden screen must not keep a forgotten person's name and faces either.
    context.gallery().addErasureListener(model::refresh);
    context
        .gallery()
        .changeCounter()
        .subscribe(_ -> {
          if (showing) {
            model.refresh();
          }
        });
  }

  private Node createEmptyState() {
    return Controls.createEmptyState(
        Feather.IMAGE,
        "Name the people in your photos",
        "Choose a folder, or drop one here. Mien groups the faces in it, and you name each group once. "
            + "It keeps an index of those faces in its gallery until you remove the folder, and never changes a photo.",
        Controls.createButton(
            "Choose a folder", Feather.FOLDER_PLUS, this::chooseDirectoryToScan, Styles.ACCENT),
        Controls.createButton("Enrol from face tags…", Feather.TAG, this::chooseTaggedDirectory));
  }

  private void addTabs(TileGrids grids) {
    addGroupsTab("Unnamed", GroupsViewModel.Kind.UNNAMED, grids);
    var suggestions = new SuggestionsViewModel(model);
    addTab(
        "Suggestions",
        suggestions.totalCountProperty(),
        new SuggestionsPane(context, suggestions, grids));
    addGroupsTab("Named", GroupsViewModel.Kind.NAMED, grids);
    addGroupsTab("Ignored", GroupsViewModel.Kind.IGNORED, grids);
    addTab("Find", new SimpleIntegerProperty(), new SearchPane(new SearchViewModel(model), grids));
    tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
    tabs.getSelectionModel()
        .selectedItemProperty()
        .subscribe((previous, _) -> {
          requireNonNull(panes.get(previous)).setShowing(false);
          // The tab pane takes the focus, and shows the new content, after this listener.
          Platform.runLater(() -> getCurrentPane().setShowing(true));
        });
  }

  private void addGroupsTab(String title, GroupsViewModel.Kind kind, TileGrids grids) {
    var groups = new GroupsViewModel(model, kind, dialogs::showConflict);
    addTab(
        title,
        Bindings.size(groups.getGroups().getItems()),
        new GroupsPane(context, groups, kind, grids));
  }

  private void addTab(String title, ObservableValue<Number> count, View pane) {
    var tab = new Tab(title, Controls.addStyles(pane.getNode(), "library-pane"));
    tab.textProperty()
        .bind(
            count.map(number ->
                number.intValue() == 0
                    ? title
                    : String.format(Locale.ROOT, "%s (%,d)", title, number.intValue())));
    panes.put(tab, pane);
    tabs.getTabs().add(tab);
  }

  private View getCurrentPane() {
    return requireNonNull(panes.get(tabs.getSelectionModel().getSelectedItem()));
  }

  private void chooseDirectoryToScan() {
    context
        .files()
        .chooseDirectory("Choose a folder of photos")
        .map(List::of)
        .ifPresent(model::scan);
  }

  private void chooseTaggedDirectory() {
    context
        .files()
        .chooseDirectory("Choose a folder of tagged photos")
        .ifPresent(model::enrolTagged);
  }

  @Override
  public Node getNode() {
    return page;
  }

  @Override
  public void setShowing(boolean isShowing) {
    showing = isShowing;
    getCurrentPane().setShowing(isShowing);
    if (isShowing) {
      model.refresh();
    }
  }
}
