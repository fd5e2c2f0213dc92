package app.mien.ui;

import app.mien.media.VideoInput;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.DialogLayer;
import app.mien.ui.controls.FilePicker;
import app.mien.ui.controls.Theme;
import app.mien.ui.controls.UiContext;
import app.mien.ui.model.BackgroundTaskRunner;
import app.mien.ui.model.GalleryModel;
import app.mien.ui.model.Navigation;
import app.mien.ui.model.NotificationModel;
import app.mien.ui.model.ThumbnailCache;
import app.mien.ui.model.VideoSourceModel;
import app.mien.ui.model.WindowSettings;
import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import javafx.beans.property.BooleanProperty;
import javafx.geometry.Pos;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Wires the models to the screens, and puts them in a stage. */
final class MainWindow implements AutoCloseable {
  private static final int MIN_WIDTH = 720;
  private static final int MIN_HEIGHT = 520;
  private static final int NARROW_WIDTH = 980;

  private final Stage stage;
  private final WindowSettings settings;
  private final UiContext context;
  private final ScreenRouter screens;

  MainWindow(Stage stage, Path home, FilePicker files) {
    this.stage = stage;
    settings = new WindowSettings(home);
    var theme = new Theme(settings);
    var notifications = new NotificationModel();
    var tasks = new BackgroundTaskRunner(notifications);
    var galleryModel = new GalleryModel(home, tasks, notifications);
    var navigation = new Navigation();
    context =
        new UiContext(
            galleryModel,
            new VideoSourceModel(galleryModel, tasks, notifications, settings),
            tasks,
            notifications,
            navigation,
            new ThumbnailCache(galleryModel),
            new DialogLayer(),
            files);
    galleryModel.addErasureListener(() -> {
      navigation.inspectedFace().set(null);
      notifications.getNotifications().clear();
    });
    screens = new ScreenRouter(context);
    var keys = new KeyboardShortcuts(context, screens, theme, stage::close);
    var sideBar = new SideBar(navigation, theme, keys::showHelp);

    var frame = new BorderPane(screens.getNode());
    frame.setLeft(Controls.bindVisibility(navigation.kiosk().not(), sideBar.getNode()));
    frame.setTop(Controls.createWarning(galleryModel.failure(), Styles.DANGER, "gallery-failure"));
    Node toasts = new Toasts(notifications, tasks).getNode();
    navigation
        .kiosk()
        .subscribe(on -> StackPane.setAlignment(toasts, on ? Pos.TOP_CENTER : Pos.BOTTOM_CENTER));
    var scene = new Scene(new StackPane(frame, toasts, context.dialogs().getNode()));
    theme.applyStylesheet(scene);
    scene.addEventFilter(KeyEvent.KEY_PRESSED, keys::handleKeyPress);
    stage.setScene(scene);
    stage.setTitle("Mien");
    stage.getIcons().add(Theme.loadIcon(128));
    restoreSize();
    stage.widthProperty().subscribe(width -> sideBar.setNarrow(width.doubleValue() < NARROW_WIDTH));
    bindKioskMode(navigation.kiosk());
  }

  /** Shows the window first. The gallery, the models and the camera follow in the background. */
  void show(boolean kiosk, @Nullable VideoInput input) {
    screens.getNode().requestFocus();
    stage.setFullScreen(kiosk);
    stage.show();
    context.gallery().open();
    if (input == null) {
      context.videoSource().resumeCamera();
    } else {
      context.videoSource().useAsCamera(input);
    }
    context.navigation().kiosk().set(kiosk);
    stage.setOnHiding(_ -> {
      rememberSize();
      screens.hide();
      context.tasks().stop();
    });
  }

  UiContext getContext() {
    return context;
  }

  private void bindKioskMode(BooleanProperty kiosk) {
    stage.setFullScreenExitKeyCombination(KeyCombination.NO_MATCH);
    stage.setFullScreenExitHint("");
    kiosk.subscribe((_, on) -> {
      if (on) {
        rememberSize();
        context.notifications().showSuccess("Press Esc to leave the kiosk.");
      }
      stage.setFullScreen(on);
    });
  }

  private void restoreSize() {
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    stage.setMinWidth(MIN_WIDTH);
    stage.setMinHeight(MIN_HEIGHT);
    stage.setWidth(
        Math.max(MIN_WIDTH, Math.min(settings.getInt("width", 1100), screen.getWidth())));
    stage.setHeight(
        Math.max(MIN_HEIGHT, Math.min(settings.getInt("height", 720), screen.getHeight())));
    stage.setMaximized(Boolean.parseBoolean(settings.getString("maximised")));
  }

  private void rememberSize() {
    if (!stage.isFullScreen()) {
      settings.put("maximised", stage.isMaximized());
      if (!stage.isMaximized()) {
        settings.put("width", (int) stage.getWidth());
        settings.put("height", (int) stage.getHeight());
      }
    }
  }

  /** Waits for what is under way once the stage has closed, so it is not for the JavaFX thread. */
  @Override
  public void close() {
    context.videoSource().close();
    context.tasks().close();
    context.gallery().close();
    settings.save();
  }
}
