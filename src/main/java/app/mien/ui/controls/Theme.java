package app.mien.ui.controls;

import app.mien.ui.model.WindowSettings;
import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import javafx.application.Application;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Scene;
import javafx.scene.image.Image;

/** The light or dark theme, following the system until the user chooses. */
public final class Theme {
  private static final String SETTING = "theme";

  private final BooleanProperty dark = new SimpleBooleanProperty();
  private final WindowSettings settings;

  /** Make it before any control, which would otherwise load JavaFX's own style sheet. */
  public Theme(WindowSettings settings) {
    this.settings = settings;
    dark.bind(
        Platform.getPreferences()
            .colorSchemeProperty()
            .map(scheme ->
                settings.getString(SETTING).isEmpty()
                    ? scheme == ColorScheme.DARK
                    : settings.getString(SETTING).equals("dark")));
    dark.subscribe(isDark ->
        Application.setUserAgentStylesheet(
            isDark
                ? new PrimerDark().getUserAgentStylesheet()
                : new PrimerLight().getUserAgentStylesheet()));
  }

  public void applyStylesheet(Scene scene) {
    scene.getStylesheets().add(getResourceUrl("window.css"));
  }

  /** The application's icon, at this many pixels a side. It loads in the background. */
  public static Image loadIcon(int size) {
    return new Image(getResourceUrl("icon.png"), size, size, true, true, true);
  }

  public void toggle() {
    dark.unbind();
    dark.set(!dark.get());
    settings.put(SETTING, dark.get() ? "dark" : "light");
  }

  private static String getResourceUrl(String name) {
    return String.valueOf(Theme.class.getResource("/app/mien/ui/" + name));
  }
}
