package app.mien.bench;

import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;

/** The least that a JavaFX program can show. */
public final class EmptyWindow {
  private EmptyWindow() {}

  public static void main(String[] args) {
    Platform.startup(() -> {
      var stage = new Stage();
      stage.setTitle("Empty");
      stage.setScene(new Scene(new StackPane(), 1100, 720));
      stage.show();
    });
  }
}
