package app.mien.ui;

import app.mien.ui.controls.Controls;
import app.mien.ui.controls.Theme;
import app.mien.ui.model.Navigation;
import app.mien.ui.model.ScreenId;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.image.ImageView;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The buttons that switch screens. In a narrow window it shows only their icons. */
final class SideBar {
  private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");
  private static final PseudoClass NARROW = PseudoClass.getPseudoClass("narrow");

  private final VBox bar = Controls.addStyles(new VBox(), "side-bar");

  SideBar(Navigation navigation, Theme theme, Runnable help) {
    Label brand = Controls.createLabel("Mien", "brand");
    var icon = new ImageView(Theme.loadIcon(64));
    icon.setFitWidth(32);
    icon.setFitHeight(32);
    brand.setGraphic(icon);
    bar.getChildren().add(brand);
    for (ScreenId screen : ScreenId.values()) {
      Button entry =
          addEntry(screen.title(), getIcon(screen), () -> navigation.screen().set(screen));
      navigation
          .screen()
          .subscribe(current -> entry.pseudoClassStateChanged(CURRENT, current == screen));
    }
    bar.getChildren().add(Controls.createSpacer());
    addEntry("Kiosk", Feather.MAXIMIZE, () -> navigation.kiosk().set(true));
    addEntry("Light or dark", Feather.MOON, theme::toggle);
    addEntry("Help", Feather.HELP_CIRCLE, help);
  }

  Node getNode() {
    return bar;
  }

  void setNarrow(boolean narrow) {
    bar.pseudoClassStateChanged(NARROW, narrow);
  }

  private Button addEntry(String text, Feather icon, Runnable action) {
    Button button = Controls.addTooltip(Controls.createButton(text, icon, action), text);
    button.getStyleClass().setAll("entry");
    button.setMaxWidth(Double.MAX_VALUE);
    bar.getChildren().add(button);
    return button;
  }

  private static Feather getIcon(ScreenId screen) {
    return switch (screen) {
      case LIVE -> Feather.VIDEO;
      case PEOPLE -> Feather.USERS;
      case REVIEW -> Feather.CHECK_SQUARE;
      case TRAINING -> Feather.ACTIVITY;
      case INSIDE -> Feather.LAYERS;
      case SIGHTINGS -> Feather.CALENDAR;
      case PHOTOS -> Feather.IMAGE;
    };
  }
}
