package app.mien.ui.model;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.gallery.Person;
import app.mien.recognition.Recogniser;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The window's shared models on a real gallery, with no window. */
public final class ModelFixture implements AutoCloseable {
  public final NotificationModel notifications = new NotificationModel();
  public final BackgroundTaskRunner tasks = new BackgroundTaskRunner(notifications);
  public final GalleryModel gallery;

  /** A second connection, as another process would have. */
  public final Mien other;

  /** Enrols and trains the sample people with these {@code names}. */
  public ModelFixture(Path home, String... names) {
    other = Mien.open(home);
    for (String name : names) {
      other.enrolment().addUnchecked(name, GalleryFixtures.loadSamples("enrol/" + name));
    }
    other.recogniser();
    gallery = new GalleryModel(home, tasks, notifications);
    FxToolkit.run(gallery::open);
    synchronise();
  }

  /** Trains, and waits until the snapshot shows every change so far. */
  public void synchronise() {
    var done = new CompletableFuture<Recogniser>();
    FxToolkit.run(() -> gallery.change(Mien::recogniser, done::complete));
    done.join();
  }

  public Person getPerson(String name) {
    return other.faces().getPerson(name);
  }

  /** For the JavaFX thread. */
  public List<String> getMessages() {
    return notifications.getNotifications().stream()
        .map(NotificationModel.Notification::text)
        .toList();
  }

  @Override
  public void close() {
    FxToolkit.run(tasks::stop);
    tasks.close();
    gallery.close();
    other.close();
    FxToolkit.assertNoUncaughtExceptions();
  }
}
