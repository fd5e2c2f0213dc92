package app.mien.ui;

import app.mien.Mien;
import app.mien.SyntheticImages;
import app.mien.media.BgrImage;
import app.mien.media.Mp4Writer;
import app.mien.media.VideoInput.VideoFile;
import app.mien.ui.controls.FilePicker;
import app.mien.ui.model.FxToolkit;
import atlantafx.base.controls.ToggleSwitch;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;

/** Drives the real window by its visible text. Each step waits until it is possible. */
final class UiTestDriver implements AutoCloseable, FilePicker {
  private final Stage stage;
  private final MainWindow window;
  private volatile List<Path> picked = List.of();

  /** Opens the window with a video file as the camera. */
  UiTestDriver(Path home, Path camera, boolean kiosk) {
    stage = callOnFxThread(Stage::new);
    window =
        callOnFxThread(() -> {
          var opened = new MainWindow(stage, home, this);
          // The headless screen throws if a frame reaches past its edge.
          stage.setX(0);
          stage.setY(0);
          opened.show(kiosk, new VideoFile(camera));
          return opened;
        });
  }

  /** Opens the window with a camera that does not work. */
  UiTestDriver(Path home) {
    this(home, home.resolveSibling("missing.mp4"), false);
  }

  /** A video in which these sample photos stand side by side. */
  static Path video(Path file, String... photos) {
    try (BgrImage image = SyntheticImages.createRow(photos)) {
      return Mp4Writer.write(file, Collections.nCopies(30, image), 10);
    }
  }

  /** A gallery with these sample people. */
  static Path gallery(Path home, String... people) {
    try (Mien mien = Mien.open(home)) {
      for (String name : people) {
        mien.enrol(name, List.of(SyntheticImages.sample("enrol/" + name)));
      }
      mien.recogniser();
    }
    return home;
  }

  /** Presses the button, card or menu item with this text, once it can be pressed. */
  UiTestDriver click(String query) {
    return waitUntil(
        "to press " + query,
        () -> {
          for (Node node : findEnabledNodes()) {
            if (node instanceof MenuButton menu) {
              Optional<MenuItem> item =
                  menu.getItems().stream().filter(each -> query.equals(each.getText())).findFirst();
              if (item.isPresent()) {
                item.get().fire();
                return true;
              }
            } else if (query.equals(node.getAccessibleText())
                || (node instanceof Labeled text && query.equals(text.getText()))) {
              if (activate(node)) {
                return true;
              }
            }
          }
          return false;
        });
  }

  private static boolean activate(Node node) {
    switch (node) {
      case ButtonBase button -> button.fire();
      case ToggleSwitch toggle -> toggle.fire();
      case VBox card when card.getOnMouseClicked() != null -> card.getOnMouseClicked().handle(null);
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Types into the field with this caption, or picks from its list. */
  UiTestDriver enter(String caption, String text) {
    return waitUntil(
        "a field called " + caption,
        () -> {
          for (Node node : findEnabledNodes()) {
            Node field =
                node instanceof Label label && caption.equals(label.getText())
                    ? label.getLabelFor()
                    : caption.equals(node.getAccessibleText()) ? node : null;
            if (field instanceof TextField input) {
              input.setText(text);
              return true;
            } else if (field instanceof ComboBox<?> box) {
              box.getSelectionModel()
                  .select(box.getItems().stream().map(String::valueOf).toList().indexOf(text));
              return true;
            }
          }
          return false;
        });
  }

  UiTestDriver selectRow(String table, int row) {
    return waitUntil(
        "row " + row + " of " + table,
        () -> {
          for (Node node : findEnabledNodes()) {
            if (node instanceof TableView<?> view
                && table.equals(view.getAccessibleText())
                && view.getItems().size() > row) {
              view.getSelectionModel().select(row);
              return true;
            }
          }
          return false;
        });
  }

  UiTestDriver press(KeyCode key) {
    return waitUntil(
        "a key",
        () -> {
          stage
              .getScene()
              .getRoot()
              .fireEvent(
                  new KeyEvent(KeyEvent.KEY_PRESSED, "", "", key, false, false, false, false));
          return true;
        });
  }

  /** Sets the result of the following file dialogs. */
  UiTestDriver setPickedFiles(Path... files) {
    picked = List.of(files);
    return this;
  }

  /** Waits until some text in the window contains {@code query}. */
  UiTestDriver waitForText(String query) {
    return waitUntil(
        "to see " + query, () -> getTexts().stream().anyMatch(text -> text.contains(query)));
  }

  UiTestDriver waitForNoText(String query) {
    return waitUntil(
        "to see no " + query, () -> getTexts().stream().noneMatch(text -> text.contains(query)));
  }

  long count(String styleClass) {
    return callOnFxThread(() ->
        streamVisibleNodes(stage.getScene().getRoot())
            .filter(node -> node.getStyleClass().contains(styleClass))
            .count());
  }

  Stage stage() {
    return stage;
  }

  /** Waits until {@code condition} is true on the JavaFX thread, with the scene laid out. */
  UiTestDriver waitUntil(String description, BooleanSupplier condition) {
    try {
      FxToolkit.waitUntil(() -> {
        stage.getScene().getRoot().applyCss();
        stage.getScene().getRoot().layout();
        return condition.getAsBoolean();
      });
    } catch (org.awaitility.core.ConditionTimeoutException e) {
      throw new AssertionError(
          "Timed out waiting for " + description + " among " + callOnFxThread(this::getTexts), e);
    }
    return this;
  }

  private List<String> getTexts() {
    return streamVisibleNodes(stage.getScene().getRoot())
        .flatMap(node ->
            Stream.of(
                node.getAccessibleText(),
                node instanceof Labeled labeled ? labeled.getText() : null))
        .filter(Objects::nonNull)
        .toList();
  }

  /** An open dialog covers everything else. */
  private List<Node> findEnabledNodes() {
    Node dialog = stage.getScene().lookup(".dialog-box");
    return streamVisibleNodes(dialog == null ? stage.getScene().getRoot() : dialog)
        .filter(node -> !node.isDisabled())
        .toList();
  }

  private static Stream<Node> streamVisibleNodes(Node node) {
    if (!node.isVisible()) {
      return Stream.empty();
    }
    List<Node> children =
        node instanceof Parent parent ? parent.getChildrenUnmodifiable() : List.of();
    return Stream.concat(
        Stream.of(node), children.stream().flatMap(UiTestDriver::streamVisibleNodes));
  }

  static <T> T callOnFxThread(Supplier<T> supplier) {
    return FxToolkit.call(supplier);
  }

  @Override
  public List<Path> chooseFiles(String title) {
    return picked;
  }

  @Override
  public Optional<Path> chooseFile(String title) {
    return picked.stream().findFirst();
  }

  @Override
  public Optional<Path> chooseDirectory(String title) {
    return chooseFile(title);
  }

  @Override
  public Optional<Path> chooseOutputFile(String title, String suggestedName) {
    return chooseFile(title);
  }

  @Override
  public void close() {
    FxToolkit.run(stage::close);
    window.close();
    FxToolkit.assertNoUncaughtExceptions();
  }
}
