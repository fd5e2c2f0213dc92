package app.mien.ui.model;

import java.time.Duration;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** Short messages for the user, newest last. */
public final class NotificationModel {
  private static final int MAX_NOTIFICATIONS = 3;

  private final ObservableList<Notification> notifications = FXCollections.observableArrayList();

  /**
   * One message.
   *
   * @param undo reverts the change that the message reports; null if that is not offered
   */
  public record Notification(String text, boolean failure, @Nullable Runnable undo) {
    /** How long it is shown, unless the pointer is on it. A long message gets time to be read. */
    public Duration getDisplayTime() {
      return Duration.ofMillis((failure || undo != null ? 8000 : 3000) + 30L * text.length());
    }
  }

  public ObservableList<Notification> getNotifications() {
    return notifications;
  }

  public void showSuccess(String text) {
    add(new Notification(text, false, null));
  }

  public void showError(String text) {
    add(new Notification(text, true, null));
  }

  void showUndoable(String text, Runnable undo) {
    add(new Notification(text, false, undo));
  }

  void removeUndoable() {
    notifications.removeIf(notification -> notification.undo != null);
  }

  private void add(Notification notification) {
    if (!notifications.contains(notification)) {
      notifications.add(notification);
      if (notifications.size() > MAX_NOTIFICATIONS) {
        notifications.removeFirst();
      }
    }
  }
}
