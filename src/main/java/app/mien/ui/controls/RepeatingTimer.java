package app.mien.ui.controls;

import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.util.Duration;

/** Repeats an action on the JavaFX thread while it is switched on. */
public final class RepeatingTimer {
  private final Timeline timeline;
  private final Runnable action;

  public RepeatingTimer(double seconds, Runnable action) {
    this.action = action;
    timeline = new Timeline(new KeyFrame(Duration.seconds(seconds), _ -> action.run()));
    timeline.setCycleCount(Animation.INDEFINITE);
  }

  /** Switching on runs the action at once. */
  public void setRunning(boolean running) {
    if (running) {
      timeline.play();
      action.run();
    } else {
      timeline.stop();
    }
  }
}
