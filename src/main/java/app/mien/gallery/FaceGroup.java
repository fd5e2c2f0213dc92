package app.mien.gallery;

import org.jspecify.annotations.Nullable;

/**
 * The faces in the photo library that seem to be one person's.
 *
 * @param number stays with the majority of the group's faces, and is never reused
 * @param name null unless they are an enrolled person's
 * @param coverFace the id of its best face
 */
public record FaceGroup(
    long number, @Nullable String name, boolean ignored, int faceCount, long coverFace) {}
