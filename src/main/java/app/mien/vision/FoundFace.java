package app.mien.vision;

/**
 * A face in a still image.
 *
 * @param box in pixels of the full image as a viewer shows it, and inside it
 * @param score the detector's confidence, from 0 to 1
 */
public record FoundFace(Box box, double score, FaceCrop crop) {}
