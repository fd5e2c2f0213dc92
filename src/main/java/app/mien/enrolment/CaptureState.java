package app.mien.enrolment;

import app.mien.vision.FaceCrop;
import java.util.List;
import java.util.Optional;

/**
 * Where a guided enrolment stands.
 *
 * @param targetPose what to ask for now; empty when all is done
 * @param problem why the last frame could not be used
 * @param samples what has been taken so far, in order
 */
public record CaptureState(
    Optional<TargetPose> targetPose,
    Optional<CaptureProblem> problem,
    List<CapturedSample> samples) {
  /** The poses, in the order in which they are asked for. Left and right are the person's own. */
  public enum TargetPose {
    STRAIGHT("Look straight at the camera."),
    LEFT("Turn your head a little to your left."),
    RIGHT("Turn your head a little to your right."),
    UP("Tilt your head up a little."),
    DOWN("Tilt your head down a little.");

    private final String text;

    TargetPose(String text) {
      this.text = text;
    }

    public String text() {
      return text;
    }
  }

  /** What is wrong with a frame. */
  public enum CaptureProblem {
    NO_FACE("No face is in view."),
    SEVERAL_FACES("Two faces are in view. Only one person at a time, please."),
    SMALL("The face is too small. Come closer."),
    DARK("The face is too dark. Turn towards a light."),
    BLURRED("The face is blurred. Hold still."),
    SOMEONE_ELSE("This is not the face that was taken first, or something covers it.");

    private final String text;

    CaptureProblem(String text) {
      this.text = text;
    }

    public String text() {
      return text;
    }
  }

  /** The frame that was taken for one prompt. */
  public record CapturedSample(TargetPose targetPose, FaceCrop crop) {}

  public boolean isComplete() {
    return targetPose.isEmpty();
  }
}
