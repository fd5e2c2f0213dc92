package app.mien.vision;

import java.util.List;

/**
 * A face that the landmark model has confirmed.
 *
 * @param box from forehead to chin; it may reach past the image's edge
 * @param landmarks both eyes, the tip of the nose and both corners of the mouth
 * @param region where to look for this face in the next frame
 * @param presence the landmark model's confidence, from 0 to 1
 */
public record FaceLandmarks(
    Box box, List<Point> landmarks, HeadPose pose, Detection region, double presence) {}
