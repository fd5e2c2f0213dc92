package app.mien.tracking;

import app.mien.identity.Identity;
import app.mien.vision.Box;
import app.mien.vision.FaceLandmarks;
import app.mien.vision.HeadPose;
import java.util.Optional;

/**
 * One face in a frame.
 *
 * @param track the same from frame to frame, and never used for anyone else
 * @param identity from the whole track; empty while it is undecided
 * @param observation the best of the track's recent ones, or the latest while it is undecided
 * @param verified whether the face has moved non-rigidly, or the still-photo check is off
 */
public record TrackedFace(
    int track,
    FaceLandmarks face,
    Optional<Identity> identity,
    FaceObservation observation,
    boolean verified) {
  /** In pixels of the unmirrored frame. It may extend past the edge. */
  public Box box() {
    return face.box();
  }

  public HeadPose pose() {
    return face.pose();
  }
}
