package app.mien.ui.model;

import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The current screen. Screens lead to each other through it. */
public final class Navigation {
  private final ObjectProperty<ScreenId> screen = new SimpleObjectProperty<>(ScreenId.LIVE);
  private final BooleanProperty kiosk = new SimpleBooleanProperty();
  private final ObjectProperty<@Nullable InspectedFace> inspectedFace =
      new SimpleObjectProperty<>();

  private final StringProperty person = new SimpleStringProperty("");

  /** Set it to a name to make People select that person. People then resets it to empty. */
  public StringProperty person() {
    return person;
  }

  public ObjectProperty<ScreenId> screen() {
    return screen;
  }

  public BooleanProperty kiosk() {
    return kiosk;
  }

  /** The face that the Inside screen shows. */
  public ObjectProperty<@Nullable InspectedFace> inspectedFace() {
    return inspectedFace;
  }

  public void inspect(InspectedFace face) {
    inspectedFace.set(face);
    screen.set(ScreenId.INSIDE);
  }
}
