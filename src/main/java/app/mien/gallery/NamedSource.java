package app.mien.gallery;

import app.mien.media.VideoInput;
import java.nio.file.Path;
import java.util.OptionalInt;

/**
 * A camera, stream or video file that is stored under a name.
 *
 * @param id never reused
 * @param address a camera's selector, a file's absolute path, or a URL, which may hold a password
 * @param certificate the fingerprint of a stream's own certificate, or empty
 * @param rotation degrees clockwise; empty if it is to be detected
 */
public record NamedSource(
    long id, String name, Kind kind, String address, String certificate, OptionalInt rotation) {
  /** How {@code address} is interpreted. The names are stored. */
  public enum Kind {
    CAMERA,
    STREAM,
    FILE
  }

  /** An unsaved source, whose id is 0. */
  public static NamedSource of(String name, VideoInput input, OptionalInt rotation) {
    return switch (input) {
      case VideoInput.Camera camera ->
          new NamedSource(0, name, Kind.CAMERA, camera.selector(), "", rotation);
      case VideoInput.Stream stream ->
          new NamedSource(0, name, Kind.STREAM, stream.url(), stream.certificate(), rotation);
      case VideoInput.VideoFile file ->
          new NamedSource(
              0, name, Kind.FILE, file.path().toAbsolutePath().toString(), "", rotation);
    };
  }

  /** For a camera this queries the system, which can take a second. */
  public VideoInput toInput() {
    return switch (kind) {
      case CAMERA -> VideoInput.camera(address);
      case STREAM -> new VideoInput.Stream(address, certificate);
      case FILE -> new VideoInput.VideoFile(Path.of(address));
    };
  }

  /** The address without its secrets. */
  public String getLabel() {
    return kind == Kind.CAMERA ? "camera " + address : toInput().label();
  }

  @Override
  public String toString() {
    return name + " (" + getLabel() + ")";
  }
}
