package app.mien.ui.controls;

import javafx.scene.Node;

/** One of the window's screens. It is built when it is first visited. */
public interface View {
  Node getNode();

  /** Called when the screen is shown, and when it is hidden. */
  default void setShowing(boolean showing) {}
}
