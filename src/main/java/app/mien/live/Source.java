package app.mien.live;

import app.mien.error.Messages;
import app.mien.error.MienException;
import app.mien.gallery.NamedSource;
import app.mien.media.VideoInput;
import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;

/**
 * What a session watches.
 *
 * @param id a named source's id; otherwise 0
 * @param name empty if the source is not a named one
 * @param rotation degrees clockwise by which frames are rotated; empty if it is to be detected
 */
public record Source(long id, String name, VideoInput input, OptionalInt rotation) {
  public Source {
    if (!List.of(0, 90, 180, 270).contains(rotation.orElse(0))) {
      throw new MienException(
          "The rotation must be 0, 90, 180 or 270, not " + rotation.orElse(0) + ".");
    }
  }

  public static Source of(VideoInput input) {
    return new Source(0, "", input, OptionalInt.empty());
  }

  public static Source of(NamedSource source) {
    return new Source(source.id(), source.name(), source.toInput(), source.rotation());
  }

  /** A URL, a video file's path, or a camera's number or name, as a user types it. */
  public static VideoInput parseAddress(String text) {
    String address = text.strip();
    if (new File(address).isFile()) {
      return VideoInput.parse(address);
    }
    VideoInput input = VideoInput.camera(address);
    // Stored as a camera's name, a mistyped URL would be listed with its password.
    if (input instanceof VideoInput.Camera camera
        && camera.index() < 0
        && (Messages.isSensitive(address) || address.matches(".*([/\\\\@]|\\.\\w{1,4}).*"))) {
      throw new MienException(
          "That is not a connected camera or an existing video file. A stream's address looks like rtsp://USER:PASSWORD@HOST/PATH.");
    }
    return input;
  }

  /** How long a failed stream is left alone. Some cameras lock after a few wrong passwords. */
  public static final Duration STREAM_RETRY_DELAY = Duration.ofMinutes(15);

  public boolean isNamed() {
    return !name.isEmpty();
  }

  /** What the attendance log calls it. It holds no password. */
  public String getLabel() {
    return isNamed() ? name : input.label();
  }
}
