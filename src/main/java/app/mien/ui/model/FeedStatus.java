package app.mien.ui.model;

import app.mien.media.VideoInput;
import app.mien.ui.model.VideoSourceModel.State;
import org.jspecify.annotations.Nullable;

/**
 * What a feed watches, and its state.
 *
 * @param input null until it has been resolved
 * @param isCamera false for a video that the user opened
 * @param message why there are no frames
 */
public record FeedStatus(
    State state, @Nullable VideoInput input, boolean isCamera, String message) {
  public String getLabel() {
    return switch (input) {
      case null -> "Camera";
      case VideoInput.VideoFile file -> String.valueOf(file.path().getFileName());
      case VideoInput.Camera camera when camera.name().isEmpty() -> "Camera";
      default -> input.label();
    };
  }

  public boolean hasEnded() {
    return state == State.ENDED || state == State.FAILED;
  }

  FeedStatus withState(State next, String message) {
    return new FeedStatus(next, input, isCamera, message);
  }
}
