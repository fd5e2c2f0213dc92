package app.mien.ui;

import app.mien.ui.controls.Controls;
import app.mien.ui.controls.RepeatingTimer;
import app.mien.ui.model.BackgroundTaskRunner;
import app.mien.ui.model.CancellableTask;
import app.mien.ui.model.NotificationModel;
import atlantafx.base.controls.Notification;
import atlantafx.base.theme.Styles;
import java.util.HashMap;
import java.util.function.Function;
import javafx.animation.KeyFrame;
import javafx.animation.PauseTransition;
import javafx.animation.Timeline;
import javafx.collections.ListChangeListener;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;

/** Notifications and long tasks, stacked in the window's corner. */
final class Toasts {
  /** A task that ends within this time is never shown. */
  private static final Duration TASK_DELAY = Duration.seconds(0.4);

  private final VBox stack = Controls.addStyles(new VBox(), "toasts");
  private final NotificationModel notifications;

  Toasts(NotificationModel notifications, BackgroundTaskRunner tasks) {
    this.notifications = notifications;
    stack.setPickOnBounds(false);
    stack.setMaxSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
    bindToasts(notifications.getNotifications(), this::createMessageToast);
    bindToasts(tasks.getLongTasks(), Toasts::createTaskToast);
  }

  Node getNode() {
    return stack;
  }

  private <T> void bindToasts(ObservableList<T> items, Function<T, Node> toastFactory) {
    var toasts = new HashMap<T, Node>();
    items.addListener(
        (ListChangeListener<T>)
            change -> {
              while (change.next()) {
                change
                    .getRemoved()
                    .forEach(item -> stack.getChildren().remove(toasts.remove(item)));
                change
                    .getAddedSubList()
                    .forEach(item ->
                        stack.getChildren().add(toasts.computeIfAbsent(item, toastFactory)));
              }
            });
  }

  private Node createMessageToast(NotificationModel.Notification message) {
    Runnable dismiss = () -> notifications.getNotifications().remove(message);
    var toast =
        new Notification(
            message.text(),
            Controls.createIcon(message.failure() ? Feather.ALERT_TRIANGLE : Feather.CHECK_CIRCLE));
    toast.setAccessibleText(message.text());
    toast.setOnClose(_ -> dismiss.run());
    if (message.undo() != null) {
      toast.setPrimaryActions(Controls.createButton("Undo", message.undo(), Styles.SMALL));
    }
    var timeout =
        new PauseTransition(Duration.millis((double) message.getDisplayTime().toMillis()));
    timeout.setOnFinished(_ -> dismiss.run());
    toast
        .hoverProperty()
        .subscribe(hover -> {
          timeout.stop();
          if (!hover) {
            timeout.play();
          }
        });
    return Controls.addStyles(toast, message.failure() ? Styles.DANGER : Styles.SUCCESS);
  }

  private static Node createTaskToast(CancellableTask task) {
    var bar = Controls.addStyles(new ProgressBar(), Styles.SMALL);
    bar.setMaxWidth(Double.MAX_VALUE);
    HBox toast =
        Controls.createRow(
            10,
            Controls.createLabel(task.title()),
            Controls.setGrowing(bar),
            Controls.createButton("Stop", task::cancel, Styles.FLAT));
    var timer = new RepeatingTimer(0.2, () -> bar.setProgress(Math.max(0, task.fraction())));
    toast.parentProperty().subscribe(parent -> timer.setRunning(parent != null));
    toast.managedProperty().bind(toast.visibleProperty());
    toast.setVisible(false);
    new Timeline(new KeyFrame(TASK_DELAY, _ -> toast.setVisible(true))).play();
    return Controls.addStyles(toast, "toast");
  }
}
