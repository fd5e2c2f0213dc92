package app.mien.vision;

/**
 * Which way a head points, in degrees.
 *
 * @param yaw positive when the person turns to their own left, the right of an unmirrored image
 * @param pitch positive when they look up
 * @param roll positive when the head leans clockwise in the image
 */
public record HeadPose(double yaw, double pitch, double roll) {
  /** The angle from the camera's axis, in degrees, at which a face has half the weight. */
  private static final double HALF_WEIGHT_ANGLE = 30;

  /** The weight of a face in this pose when several observations are averaged, from 0 to 1. */
  public double computeWeight() {
    return 1 / (1 + Math.pow(Math.hypot(yaw, pitch) / HALF_WEIGHT_ANGLE, 4));
  }

  public boolean isFrontal() {
    return Math.hypot(yaw, pitch) < HALF_WEIGHT_ANGLE;
  }
}
