package app.mien.ui.model;

import app.mien.identity.Identity;
import app.mien.vision.Box;
import org.jspecify.annotations.Nullable;

/**
 * A face to outline on an image.
 *
 * @param id its track in a video, or its index among a photo's faces
 * @param identity null while there is too little evidence to say
 */
public record FaceAnnotation(long id, Box box, @Nullable Identity identity) {
  public boolean isKnown() {
    return identity instanceof Identity.Known;
  }

  public String name() {
    return identity == null ? "Looking…" : identity.label();
  }
}
