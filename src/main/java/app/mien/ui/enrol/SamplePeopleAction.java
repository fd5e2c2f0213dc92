package app.mien.ui.enrol;

import app.mien.Mien;
import app.mien.error.MienException;
import app.mien.platform.TempSampleDirectory;
import app.mien.recognition.Enrolment;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.UiContext;
import app.mien.ui.model.CancellableTask;
import app.mien.ui.model.ScreenId;
import java.io.IOException;
import java.util.List;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/** Enrols the sample people A to D, so that a new user can try Mien with no photos or camera. */
public record SamplePeopleAction(UiContext context) {
  public Button createButton() {
    return Controls.createButton("Add the sample people", Feather.USERS, this::run);
  }

  /** Enrols them, and shows People. */
  public void run() {
    context
        .gallery()
        .change(
            new CancellableTask("Adding the sample people"),
            context
                .undo()
                .record(SamplePeopleAction::enrol, _ -> "Added the sample people A, B, C and D."),
            _ -> context.navigation().screen().set(ScreenId.PEOPLE),
            context.notifications()::showError,
            () -> {});
  }

  private static List<Enrolment> enrol(Mien mien) {
    try (var samples = TempSampleDirectory.unpack()) {
      return mien.enrol(samples.directory().resolve("enrol"));
    } catch (IOException e) {
      throw MienException.of("Cannot unpack the sample faces", e);
    }
  }
}
