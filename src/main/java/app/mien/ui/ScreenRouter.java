package app.mien.ui;

import app.mien.ui.controls.UiContext;
import app.mien.ui.controls.View;
import app.mien.ui.inspector.InspectorView;
import app.mien.ui.live.KioskView;
import app.mien.ui.live.LiveView;
import app.mien.ui.model.ScreenId;
import app.mien.ui.people.PeopleView;
import app.mien.ui.photos.PhotosView;
import app.mien.ui.review.ReviewView;
import app.mien.ui.sightings.SightingsView;
import app.mien.ui.training.TrainingView;
import java.util.EnumMap;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** Builds each screen when it is first visited, and shows the current one. */
final class ScreenRouter {
  private final UiContext context;
  private final StackPane container = new StackPane();
  private final Map<ScreenId, View> views = new EnumMap<>(ScreenId.class);
  private @Nullable View shown;

  ScreenRouter(UiContext context) {
    this.context = context;
    container.setMinSize(0, 0);
    context.navigation().screen().subscribe(_ -> update());
    context.navigation().kiosk().subscribe(_ -> update());
  }

  Node getNode() {
    return container;
  }

  LiveView showLive() {
    context.navigation().screen().set(ScreenId.LIVE);
    return (LiveView) getView(ScreenId.LIVE);
  }

  PeopleView showPeople() {
    context.navigation().screen().set(ScreenId.PEOPLE);
    return (PeopleView) getView(ScreenId.PEOPLE);
  }

  private void update() {
    show(
        context.navigation().kiosk().get()
            ? new KioskView(context)
            : getView(context.navigation().screen().get()));
  }

  private void show(View next) {
    if (!next.equals(shown)) {
      hide();
      shown = next;
      container.getChildren().setAll(next.getNode());
      // The keyboard starts at the screen itself, so that Tab leads to its first control.
      container.requestFocus();
      next.setShowing(true);
    }
  }

  void hide() {
    if (shown != null) {
      shown.setShowing(false);
    }
  }

  private View getView(ScreenId screen) {
    return views.computeIfAbsent(
        screen,
        _ ->
            switch (screen) {
              case LIVE -> new LiveView(context);
              case PEOPLE -> new PeopleView(context);
              case REVIEW -> new ReviewView(context);
              case TRAINING -> new TrainingView(context);
              case INSIDE -> new InspectorView(context);
              case SIGHTINGS -> new SightingsView(context);
              case PHOTOS -> new PhotosView(context);
            });
  }
}
